"""The reader's own classes, learned by one new layer on filters that have only seen digits."""

from array import array
from base64 import b64decode, b64encode
from functools import cached_property
from typing import Any, NamedTuple

from ...compiler import Trainer
from ...digits import PIXELS, as_image, ink_of
from ...draw.chalk import Chalk
from ...engine import Adam, Dense, softmax
from ...ui.controls import button, field
from ...ui.figure import Figure, Palette, Pixels, Redraw, action, picture, view
from ...ui.host import Host
from ...ui.markup import Html, join, tag
from ...ui.numbers import counted
from ...ui.refusal import Refusal, quoted
from ...ui.slicing import Job, Work, in_slices, until
from ...ui.work import Label
from .album import Album
from .lightbox import bars, nth, percent, sheet
from .models import Filters
from .probe import Probe, place_of_largest
from .readers import PICTURE
from .scribbles import SHAPES, scribble

OURS, MOST, LONGEST_NAME = 4, 8, 20  # drawings to a pile, and letters
FEATURES, STEPS, RATE = 32, 200, 0.01


class Pile(NamedTuple):
    name: str
    images: bytes = b""

    @property
    def size(self) -> int:
        return len(self.images) // PIXELS


class Pad(Chalk):
    still, title, prompt = True, "A doodle", "Draw here"

    @action
    def drag(self, phase: str, left: float, top: float, _value: str) -> Redraw:
        """Another figure reads it, so must hear when a stroke ends."""
        redraw = super().drag(phase, left, top, _value)
        return Redraw.GROUP if phase in ("end", "cancel") else redraw


class Doodles(Figure):
    """The layer is learned afresh after each change, so the drawings are all that is kept."""

    still = True

    def __init__(self, host: Host, album: Album, pad: Pad) -> None:
        self.host, self.album, self.pad, self.job = host, album, pad, Job(host)
        self.filters, self.layer = Filters(None), Dense(FEATURES, len(SHAPES), None)
        self.features = Probe(lambda ink: [self.filters.features(ink)], PICTURE, model=self.filters)
        self.reader = Probe(lambda x: [softmax(self.layer(x))], (FEATURES,), model=self.layer)
        self.piles: list[Pile] = []
        self.learned_from: list[bytes] = []
        self.knobs = array("f")

    async def get_ready(self) -> None:
        await in_slices(self.host, self.begin())

    def begin(self) -> Work[None]:
        self.ours = []
        for name in SHAPES:
            images = b""
            for seed in range(OURS):
                images += scribble(name, seed)
                yield None
            self.ours.append(Pile(name, images))
        self.piles = self.ours.copy()
        yield from self.features.prepare()
        yield from self.reader.prepare()
        yield from self.learn()

    def features_of(self, ink: "array[float]") -> "array[float]":
        return self.features(ink, self.album.our_filters)[0]

    @cached_property
    def trainer(self) -> Trainer:
        points = [([0.0] * FEATURES, 0)] * MOST * len(SHAPES)
        return Trainer(self.layer, points, Adam(self.layer.parameters(), RATE))

    def learn(self) -> Work[None]:
        images, points = [pile.images for pile in self.piles], []
        for label, pile in enumerate(self.piles):
            features = self.features_of(ink_of(pile.images))
            points += [(nth(features, n, FEATURES), label) for n in range(pile.size)]
            yield None
        yield from until(self.trainer.prepare)
        if points:
            self.trainer.feed(points)
            self.trainer.load()  # the layer's own knobs stay at zero
            self.trainer.run(STEPS)
        self.knobs, self.learned_from = array("f", self.trainer.numbers()), images

    def learn_again(self) -> None:
        def work() -> Work[None]:
            yield from self.learn()
            self.touch()

        self.job.start(work())

    def chances_for(self, ink: "array[float]") -> "array[float]":
        return self.reader(self.features_of(ink), self.knobs)[0]

    # The reader's work

    def keep(self) -> object:
        return [[name, b64encode(images).decode()] for name, images in self.piles]

    def restore(self, kept: Any) -> None:
        piles = [Pile(str(name)[:LONGEST_NAME], b64decode(images)) for name, images in kept]
        sizes = range(0, MOST * PIXELS + 1, PIXELS)
        if len(piles) == len(SHAPES) and all(len(pile.images) in sizes for pile in piles):
            self.piles = piles
            self.learn_again()

    def work_label(self) -> Label | None:
        if self.piles == self.ours:
            return None
        details = [f"{pile.size} of {quoted(pile.name)}" for pile in self.piles]
        return Label("Your doodles", details, effort=5 * sum(pile.size for pile in self.piles))

    def change(self, index: int, images: bytes) -> None:
        self.piles[index] = Pile(self.piles[index].name, images)
        self.learn_again()

    @action
    def add(self, index: str) -> None:
        pile = self.piles[int(index)]
        if not self.pad.strokes:
            raise Refusal("Draw something first.")
        if pile.size >= MOST:
            raise Refusal(f"A pile holds {MOST} drawings. Take one off to make room.")
        self.change(int(index), pile.images + as_image(self.pad.strokes))
        self.pad.pen_down = False
        self.pad.restore([])

    @action
    def take_off(self, index: str) -> None:
        self.put_aside()
        self.change(int(index), self.piles[int(index)].images[:-PIXELS])

    @action
    def empty(self) -> None:
        self.put_aside()
        self.piles = [Pile(name) for name in "ABC"]
        self.learn_again()

    @action
    def rename(self, index: str, name: str) -> None:
        self.piles[int(index)] = Pile(name[:LONGEST_NAME], self.piles[int(index)].images)

    # Views

    @property
    def piles_in_use(self) -> int:
        return sum(bool(pile.images) for pile in self.piles)

    @property
    def names(self) -> list[str]:
        return [pile.name.strip() or f"pile {n + 1}" for n, pile in enumerate(self.piles)]

    @property
    def guess(self) -> "array[float] | None":
        is_learned = self.learned_from == [pile.images for pile in self.piles]
        has_choice = self.piles_in_use > 1
        return (
            self.chances_for(self.pad.ink)
            if is_learned and has_choice and any(self.pad.ink)
            else None
        )

    @picture
    def drawings(self, palette: Palette) -> Pixels:
        images = b"".join(pile.images.ljust(MOST * PIXELS, b"\0") for pile in self.piles)
        return sheet(palette, ink_of(images), MOST)

    @view
    def rows(self) -> Html:
        def row(index: int, pile: Pile) -> Html:
            which = f"pile {index + 1}"
            return tag(
                "div",
                field(
                    "text",
                    f"doodles.rename:{index}",
                    value=pile.name,
                    maxlength=LONGEST_NAME,
                    aria_label=f"Name of {which}",
                ),
                button("Add", f"doodles.add:{index}", aria_label=f"Add to {which}"),
                button(
                    "Take one off", f"doodles.take_off:{index}", aria_label=f"Take one off {which}"
                ),
                class_="row",
            )

        return join(row(*each) for each in enumerate(self.piles))

    @view
    def chances(self) -> Html:
        return bars(self.guess or [0.0] * len(self.piles), self.names)

    @view
    def reading(self) -> Html:
        if chances := self.guess:
            name = tag("b", self.names[place_of_largest(chances)], translate="no")
            return join("It says ", name, f", and is {percent(max(chances))} sure.")
        if self.piles_in_use < 2:
            return join("Add drawings to at least two piles.")
        return join("Draw something, and it will say which pile that belongs to.")

    @view
    def summary(self) -> str:
        piles = zip(self.piles, self.names, strict=True)
        return " ".join(f"{counted(pile.size, 'drawing')} of {name}." for pile, name in piles)
