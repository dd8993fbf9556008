"""Letters on a map that is learned, and that the reader can rearrange."""

from array import array
from collections.abc import Sequence
from typing import Any

from ...draw.chart import Place, svg
from ...draw.tokens import chance_bars, chip, spoken, visible
from ...engine import softmax
from ...engine.arrays import numbers_of
from ...training.history import Moment
from ...ui.controls import button
from ...ui.figure import Redraw, action, aside, drawing, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import fixed
from ..question import Experiment, Finding
from .atlas import Atlas, at, islands, kind_of, seats, tethers
from .counting import last, table_of
from .models import MapModel
from .training import ListFigure, Settings

NEURONS = 64
DISC, NUDGE = 8, 4  # percent of the map: the room for a letter, and an arrow key's move


class LetterMap(ListFigure):
    title = "A map of letters"
    settings = Settings(steps=3000, batch_size=128, rate=0.02, l2=0.02)
    seconds = 6
    chosen = "b"
    moved: dict[int, Place]
    moved_loss: float | None
    laid_out: tuple[Moment, Atlas, list[Place]] | None = None

    def new_model(self, tokens: int) -> MapModel:
        return MapModel(tokens, context=3, numbers=2, neurons=NEURONS, seed=self.seed)

    def begin(self) -> None:
        super().begin()
        self.moved, self.moved_loss = {}, None

    @property
    def tokens(self) -> list[str]:
        return self.run.corpus.tokens

    @property
    def letter(self) -> int:
        return self.tokens.index(self.chosen) if self.chosen in self.tokens else 1

    def layout(self) -> tuple[Atlas, list[Place]]:
        """It follows training, but stands still while a letter is dragged."""
        if not self.laid_out or self.laid_out[0] is not self.run.now:
            atlas = Atlas(self.run.now.knobs, len(self.tokens))
            self.laid_out = self.run.now, atlas, seats(atlas.spots, [DISC] * len(self.tokens), DISC)
        return self.laid_out[1:]

    @property
    def knobs(self) -> Sequence[float]:
        knobs = array("f", self.run.now.knobs)
        for token, spot in self.moved.items():
            knobs[2 * token : 2 * token + 2] = array("f", self.layout()[0].place(spot))
        return knobs

    @property
    def loss(self) -> float:
        """A changed map is measured when this is asked for, and not at every move of a drag."""
        if self.moved and self.moved_loss is None:
            self.moved_loss = self.run.grade(self.knobs).test_loss
            self.run.drop_steps()  # the trainer has been shown other knobs
        return super().loss if self.moved_loss is None else self.moved_loss

    def choices_made(self) -> Sequence[str]:
        moved = " ".join(spoken(self.tokens[token]) for token in sorted(self.moved))
        return [*super().choices_made(), *[f"moved by hand: {moved}"] * bool(moved)]

    def keep(self) -> object:
        run = super().keep()
        return run and [run, [*self.moved.items()], self.loss if self.moved else None]

    def restore(self, kept: Any) -> None:
        run, moved, loss = kept or (None, [], None)
        super().restore(run)
        if self.steps and not self.training:
            self.moved, self.moved_loss = {token: (x, y) for token, (x, y) in moved}, loss

    def chances(self, start: bytes) -> Sequence[float]:
        """For the next letter of a name that starts like this."""
        model = self.run.model_at(self.knobs)
        return numbers_of(softmax(model(list(last(start, model.context)))).data)

    def move(self, token: int, left: float, top: float) -> None:
        self.pause()
        self.chosen = self.tokens[token]
        self.moved[token] = min(max(left, 4), 96), min(max(top, 4), 96)
        self.moved_loss = None

    @action
    def train(self) -> None:
        if not self.done:
            self.put_back()
        super().train()

    @action
    def put_back(self) -> None:
        if self.moved:
            self.put_aside()
        self.moved, self.moved_loss = {}, None

    @action
    def choose(self, token: str) -> Redraw:
        self.chosen = self.tokens[int(token) % len(self.tokens)]  # another tab can shorten them
        return Redraw.ITSELF

    @action
    def drag(self, phase: str, left: float, top: float, token: str) -> Redraw:
        if phase == "move" and int(token) < len(self.tokens):
            self.move(int(token), 100 * left, 100 * top)
        return self.choose(token)

    @action
    def press_arrow(self, right: int, up: int, token: str) -> Redraw:
        left, top = self.moved.get(int(token)) or self.layout()[0].spots[int(token)]
        self.move(int(token), left + NUDGE * right, top - NUDGE * up)
        return Redraw.ITSELF

    def verdict(self) -> str:
        if self.moved:
            return f"You have changed the map. As trained, its loss was {fixed(super().loss, 3)}."
        return "Done. Drag a letter, or press Train for a new start."

    @drawing
    def land(self) -> Html:
        atlas, seated = self.layout()
        spots = [self.moved.get(token, spot) for token, spot in enumerate(atlas.spots)]
        ends = [self.moved.get(token, seat) for token, seat in enumerate(seated)]
        kinds = list(map(kind_of, self.tokens))
        return svg(islands(spots, kinds, 7.5), tethers(zip(atlas.spots, ends, strict=True)))

    @drawing
    def letters(self) -> Html:
        def disc(token: int, seat: Place) -> Html:
            letter, is_chosen = self.tokens[token], token == self.letter
            looks = {
                "class_": f"letter {kind_of(letter)}{' chosen' * is_chosen}",
                "style": at(self.moved.get(token, seat)),
            }
            if self.playing:  # buttons are several times slower to redraw
                return tag("span", visible(letter), **looks)
            return button(
                visible(letter),
                f"{self.name}.choose",
                **looks,
                aria_label=None if letter.isalpha() else spoken(letter),
                aria_pressed=is_chosen,
                value=token,
                data_value=token,
                data_drag=f"{self.name}.drag",
                data_keys=f"{self.name}.press_arrow",
            )

        return join(disc(*seated) for seated in enumerate(self.layout()[1]))

    @aside
    def guesses(self) -> Html:
        letter = chip(self.tokens[self.letter], class_="marked")
        asked = (
            join("If a name starts with ", letter) if self.letter else "For a name’s first letter"
        )
        chances = self.chances(bytes([self.letter]))
        bars = chance_bars(chances, self.tokens.__getitem__, most=5, full=0.6)
        return join(tag("p", asked, ", it expects", class_="way"), bars)

    @view
    def undo(self) -> Html:
        return button("Put the letters back", f"{self.name}.put_back", aria_disabled=not self.moved)

    @aside
    def lookup(self) -> Html:
        """One guess, stage by stage, for the commonest start of a name."""
        starts = table_of(self.material.corpus, 3).totals
        start, knobs = max(starts, key=lambda run: (0 not in run, starts[run])), self.knobs
        spots = (
            tag("span", (tag("span", fixed(x, 1)) for x in knobs[2 * n : 2 * n + 2]), class_="spot")
            for n in start
        )
        stages = {
            "context": tag("div", (chip(self.tokens[token]) for token in start)),
            "spots": tag("div", spots),
            "network": tag("div", tag("b", str(NEURONS)), "neurons", class_="network"),
            "softmax": chance_bars(self.chances(start), self.tokens.__getitem__, most=3),
        }
        return join(tag("li", tag("small", name), drawn) for name, drawn in stages.items())

    @aside
    def summary(self) -> str:
        vowels = [n for n, letter in enumerate(self.tokens) if kind_of(letter) == "vowel"]
        return self.layout()[0].in_words(self.tokens, () if self.playing else vowels or [1])

    def nearest_to_a(self) -> Experiment:
        def observe() -> Finding | None:
            if not self.done:
                return None
            if "a" not in self.tokens:
                return Finding(None, "Your list has no “a”, so this cannot be tried on it.")
            letter = self.tokens[self.layout()[0].neighbour(self.tokens.index("a"))]
            kind = "vowel" if kind_of(letter) == "vowel" else letter
            return Finding(kind, f"Its nearest neighbour was {spoken(letter)}.")

        return Experiment(
            "After training, which letter will be nearest to “a”?",
            {
                "b": "“b”, next in the alphabet",
                "n": "“n”, which often follows it",
                "vowel": "Another vowel",
            },
            self.train_afresh,
            observe,
            self.premise,
        )
