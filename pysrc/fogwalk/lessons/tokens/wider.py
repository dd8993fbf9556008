"""Eight numbers to a letter and six letters of context, against the best table of counts."""

from random import Random

from ...compiler import ArrayEvaluator
from ...draw.tokens import SIGNS
from ...engine import softmax
from ...ui.controls import select
from ...ui.figure import Redraw, action, aside, drawing
from ...ui.markup import Html, tag
from ...ui.numbers import counted, fixed
from .counting import best_table, last, write
from .fan import Fan
from .material import name_list
from .models import MapModel
from .training import ListFigure, Settings

CONTEXT, NUMBERS = 6, 8


class Wider(ListFigure):
    title = "A wider network for names"
    settings = Settings(steps=5000, batch_size=128, rate=0.005, l2=0.03)
    seconds = 3
    numbers_each, chosen = NUMBERS, "a"
    hurried, least_stride = True, 40
    frame_seconds = 0.01

    def new_model(self, tokens: int) -> MapModel:
        return MapModel(tokens, CONTEXT, NUMBERS, neurons=128, seed=self.seed)

    def begin(self) -> None:
        super().begin()
        self.guesser: ArrayEvaluator | None = None

    def names(self, count: int) -> list[bytes]:
        model = self.run.model_now()
        self.guesser = guesser = self.guesser or ArrayEvaluator(
            lambda before: [softmax(model(before))], [(CONTEXT,)], model.parameters()
        )
        guesser.load()
        return [
            write(lambda name: guesser(list(last(name, CONTEXT)))[0].numbers, Random(n))
            for n in range(count)
        ]

    def verdict(self) -> str:
        table = best_table(self.material.corpus)
        return (
            f"Done. It {'beat' if self.loss < table.test_loss else 'did not beat'} the best table, "
            f"which looks back {counted(table.context, 'letter')}: "
            f"{fixed(self.loss, 3)} against {fixed(table.test_loss, 3)}."
        )

    @property
    def letter(self) -> int:
        tokens = self.material.corpus.tokens
        return tokens.index(self.chosen) if self.chosen in tokens[1:] else 1

    @property
    def fan(self) -> Fan:
        tokens, knobs = self.run.corpus.tokens, self.run.now.knobs
        embeddings = [knobs[NUMBERS * n : NUMBERS * (n + 1)] for n in range(len(tokens))]
        return Fan(tokens, embeddings, self.letter)

    @action
    def choose(self, letter: str) -> Redraw:
        self.chosen = letter.strip("\n") or self.chosen
        return Redraw.ITSELF

    @drawing
    def arrows(self) -> Html:
        return self.fan.draw()

    @drawing
    def choice(self) -> Html:
        tokens = self.material.corpus.tokens
        letters = {token: SIGNS.get(token, token) for token in tokens[1:]}
        return select("Compare with", "wider.choose", letters, tokens[self.letter])

    @aside
    def summary(self) -> str:
        return "" if self.playing else self.fan.in_words()

    @aside
    def losses(self) -> Html:
        return self.race(best_table(self.material.corpus).test_loss, "best table", headroom=0.3)

    @drawing
    def sample(self) -> Html:
        if self.playing or not self.steps:
            return tag("p", "When it stops, names that it writes will appear here.", class_="muted")
        return name_list(self.run.corpus.written(self.names(12)), self.run.corpus.known)
