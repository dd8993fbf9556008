"""Two networks that learn to read digits, and sit the same test: the digits, moved."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property

from ...digits import SIDE, ink_of
from ...engine import Array, Value
from ...engine.training import Point
from ...training.history import Moment
from ...ui.controls import readout, slider
from ...ui.figure import Palette, Pixels, action, aside, picture, view
from ...ui.host import Host
from ...ui.markup import Html, join
from ...ui.numbers import NOTHING, counted, fixed
from ...ui.slicing import Job, in_slices
from ..question import Experiment, Finding
from .album import HELD_BACK, Album
from .lightbox import BRIGHTER, as_stack, at_full_strength, sheet, verdicts
from .models import Filters, Flat
from .probe import Probe
from .training import DigitRun

PICTURE = (SIDE, SIDE)
USUAL_MOVE, LONGEST_MOVE = 4, 6  # pixels
MARKED_AT_ONCE, STEPS_BETWEEN_MARKS = 40, 200


def digit_reader(model: Flat | Filters) -> Probe:
    return Probe(lambda picture: [model(picture).argmax()], PICTURE, model=model, examples=10)


class Reader(DigitRun):
    last_step, rate, l2, slow_start = 1500, 0.01, 0.35, range(3, 150, 3)
    move = USUAL_MOVE

    def __init__(self, name: str, host: Host, album: Album) -> None:
        self.marking = Job(host)
        super().__init__(name, host, album)

    def point(self, number: int) -> Point:
        return Array(ink_of(self.album.image(number)), PICTURE), self.album.labels[number]

    def look(self, picture: Value) -> list[Value]:
        """The stacks of pictures that show what it has learned."""
        raise NotImplementedError

    @cached_property
    def reader(self) -> Probe:
        return digit_reader(self.model)

    @cached_property
    def looker(self) -> Probe:
        return Probe(self.look, PICTURE, model=self.model)

    async def get_ready(self) -> None:
        for probe in self.reader, self.looker:
            await in_slices(self.host, probe.prepare())

    def read(self, ink: "array[float]", knobs: Sequence[float]) -> list[int]:
        return list(map(int, self.reader(ink, knobs)[0]))

    # The test

    def begin(self) -> None:
        super().begin()
        self.marking.drop()
        self.marked: Moment | None = None
        self.marks: dict[int, float] = {}  # percent right, by how far the digits were moved

    @property
    def is_marked(self) -> bool:
        return bool(self.made and self.marked is self.made.now and self.move in self.marks)

    def follow(self) -> None:
        """Marking takes a while, so in training it lags a little behind."""
        now = self.made and self.made.now
        if not now or not now.age or self.is_marked or self.marking.work:
            return
        if not (self.training and self.marked and now.age < self.marked.age + STEPS_BETWEEN_MARKS):
            self.marking.start(self.mark(now))

    def mark(self, moment: Moment) -> Iterator[object]:
        marks = self.marks.copy() if moment is self.marked else {}
        for move in {0, self.move} - marks.keys():
            right = 0
            for start in range(0, HELD_BACK, MARKED_AT_ONCE):
                numbers = self.album.held_back[start : start + MARKED_AT_ONCE]
                read = self.read(self.album.ink(numbers, move), moment.knobs)
                right += sum(self.album.labels[n] == x for n, x in zip(numbers, read, strict=True))
                yield self.training  # the workers need the cores more
            marks[move] = 100 * right / HELD_BACK
        self.marked, self.marks = moment, marks
        self.marking.drop()
        self.touch()

    @action
    def set_move(self, pixels: float) -> None:
        self.move = min(max(round(pixels), 0), LONGEST_MOVE)

    def moving_them(self, prompt: str) -> Experiment:
        def run() -> None:
            self.move = USUAL_MOVE
            if not self.done:
                self.train()

        def observe() -> Finding | None:
            if not (self.done and self.is_marked and self.move == USUAL_MOVE):
                return None
            moved = self.marks[self.move]
            option = "most" if moved > 85 else "half" if moved >= 40 else "few"
            return Finding(option, self.verdict())

        options = {"most": "Over 85%", "half": "40% to 85%", "few": "Under 40%"}
        return Experiment(prompt, options, run, observe)

    # Views

    def verdict(self) -> str:
        if not self.is_marked:
            return "Training is over. It is sitting the test."
        moved = f", and {fixed(self.marks[self.move], 1)}% when they were moved"
        ending = f"{moved} {counted(self.move, 'pixel')}" if self.move else ""
        return f"It read {fixed(self.marks[0], 1)}% of the held-back digits rightly{ending}."

    @view
    def readouts(self) -> Html:
        def mark(label: str, name: str, move: int) -> Html:
            if move not in self.marks:
                return readout(label, name, NOTHING)
            return readout(label, name, fixed(self.marks[move], 1), "yes", "%")

        return join(
            readout("steps", "steps", str(self.steps)),
            mark("right", "accuracy", 0),
            mark("when moved", "moved-accuracy", self.move),
        )

    @view
    def mover(self) -> Html:
        shown = counted(self.move, "pixel")
        action = f"{self.name}.set_move"
        return slider("Move them right", action, self.move, shown, min=0, max=LONGEST_MOVE, step=1)

    def row(self, move: int) -> "array[float]":
        return self.album.ink(map(self.album.example, range(10)), move)

    @picture
    def upright(self, palette: Palette) -> Pixels:
        return sheet(palette, self.row(0), 10)

    @picture
    def moved(self, palette: Palette) -> Pixels:
        return sheet(palette, self.row(self.move), 10)

    @aside
    def upright_read(self) -> Html:
        return verdicts(self.read(self.row(0), self.run.now.knobs), range(10))

    @aside
    def moved_read(self) -> Html:
        return verdicts(self.read(self.row(self.move), self.run.now.knobs), range(10))

    def stack(self, index: int) -> "array[float]":
        ink = self.album.ink([self.album.example(3)], self.move)
        return self.looker(ink, self.run.now.knobs)[index]

    @view
    def summary(self) -> str:
        if not self.steps or self.training:
            return f"Ten held-back digits, as they are and moved {counted(self.move, 'pixel')}."
        upright, moved = (self.read(self.row(x), self.run.now.knobs) for x in (0, self.move))
        return f"It reads the digits 0 to 9 as {upright}, and once they are moved as {moved}."


class FlatReader(Reader):
    kind, title, rate = Flat, "A plain network that reads digits", 0.006

    def look(self, picture: Value) -> list[Value]:
        weights = self.model.hidden.weights[:, :16].T.reshape(16, SIDE, SIDE)
        return [BRIGHTER * at_full_strength(weights)]

    @picture
    def weights(self, palette: Palette) -> Pixels:
        return sheet(palette, self.stack(0), 8, look="signed")


class FilterReader(Reader):
    kind, title = Filters, "Filters that read digits"

    def look(self, picture: Value) -> list[Value]:
        first, second, _ = (BRIGHTER * as_stack(maps) for maps in self.model.maps(picture))
        return [as_stack(self.model.first.weights.reshape(5, 5, 8)), first, second]

    @property
    def best_knobs(self) -> Sequence[float]:
        """For the figures that need trained filters."""
        return self.run.now.knobs if self.done else self.album.our_filters

    @view
    def whose(self) -> str:
        if self.done:
            return "These are the filters that you trained."
        return (
            "These filters are from a run that we recorded. Yours take over once they are trained."
        )

    @picture
    def weights(self, palette: Palette) -> Pixels:
        return sheet(palette, self.stack(0), 8, 5, "signed")

    @picture
    def first_maps(self, palette: Palette) -> Pixels:
        return sheet(palette, self.stack(1), 8, look="amber")

    @picture
    def second_maps(self, palette: Palette) -> Pixels:
        return sheet(palette, self.stack(2), 16, SIDE // 2, "amber")
