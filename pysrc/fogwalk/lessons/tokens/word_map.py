"""The same model as for letters, with words for tokens."""

from unicodedata import east_asian_width

from ...draw.chart import svg
from ...draw.tokens import SIGNS
from ...ui.figure import aside, drawing
from ...ui.markup import Html, join, tag
from ...ui.refusal import shortened
from .atlas import Atlas, at, islands, seats
from .models import MapModel
from .stories import KIND_OF
from .training import ListFigure, Settings

HEIGHT, LONGEST = 5, 10  # of a label: in percent of the map, and in letters


def width_of(label: str) -> int:
    return round(1.5 + sum(3.8 if east_asian_width(x) == "W" else 2.1 for x in label))


class WordMap(ListFigure):
    title = "A map of words"
    settings = Settings(steps=3000, batch_size=128, rate=0.01, l2=0.5)
    seconds = 6

    def new_model(self, tokens: int) -> MapModel:
        return MapModel(tokens, context=3, numbers=2, neurons=32, seed=self.seed)

    @property
    def atlas(self) -> Atlas:
        return Atlas(self.run.now.knobs, len(self.run.corpus.tokens))

    @property
    def kinds(self) -> list[str]:
        ours = self.material.own is None
        return [KIND_OF.get(word, "") if ours else "" for word in self.run.corpus.tokens]

    def among_their_own(self) -> tuple[int, int]:
        """How many coloured words are nearest to one of their own kind, and out of how many."""
        atlas, kinds = self.atlas, self.kinds
        found = [kinds[atlas.neighbour(token)] == kind for token, kind in enumerate(kinds) if kind]
        return sum(found), len(found)

    def verdict(self) -> str:
        right, coloured = self.among_their_own()
        if not coloured:
            return "Done. Press Train for a new start."
        return f"Done. {right} of the {coloured} coloured words are nearest to their own kind."

    @drawing
    def words(self) -> Html:
        spots, kinds = self.atlas.spots, self.kinds
        labels = [shortened(SIGNS.get(word, word), LONGEST) for word in self.run.corpus.tokens]
        seated = seats(spots, list(map(width_of, labels)), HEIGHT)
        return join(
            svg(islands(seated, kinds, 6)),
            (
                tag("bdi", label, class_=f"word {kind or 'plain'}", style=at(seat), translate="no")
                for label, kind, seat in zip(labels, kinds, seated, strict=True)
            ),
        )

    @aside
    def summary(self) -> str:
        words = self.run.corpus.tokens
        return self.atlas.in_words(words, () if self.playing else range(1, len(words), 4))

    @drawing
    def sample(self) -> Html:
        lines = self.run.corpus.as_typed[:4]
        return join(tag("li", shortened(" ".join(line), 70), translate="no") for line in lines)
