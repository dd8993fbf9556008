"""Two models of the cups: one answers at once, and one writes its working first."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ....draw.chart import Chart, Scale, still_axes
from ....draw.tokens import chip, chips
from ....ui.controls import radios, readout
from ....ui.figure import action, drawing, view
from ....ui.markup import Html, join, tag
from ....ui.numbers import NOTHING
from ....ui.refusal import Refusal
from ...question import Experiment, Finding
from ...school import END, School, Stage
from .. import cups
from .parts import curves, guessing
from .schooled import Schooled
from .shells import table_of_cups

WAYS = {cups.AT_ONCE.name: "Answer at once", cups.WORKING.name: "Show the working"}
STYLES = {cups.AT_ONCE.name: "loss", cups.WORKING.name: "yes bold"}
TEST_EVERY = 100  # steps
CHART = Chart(Scale(0, cups.WORKING.steps, "steps"), Scale(0, 100, "% right"))


class Working(Schooled):
    title = "Models of the cups"
    remembered = ("way", "puzzle")
    way = cups.AT_ONCE.name
    puzzle: Sequence[str] = cups.FIRST_PUZZLE

    def new_school(self) -> School:
        return School(cups.WORDS, cups.CONTEXT, self.seed)

    def stages(self) -> dict[str, Stage]:
        stage = cups.WORKING if self.way == cups.WORKING.name else cups.AT_ONCE
        return {"Learning from solved puzzles": stage}

    def marks(self, way: str) -> list[float]:
        """Percent right, at every test so far."""
        return list(self.results.get(way, ()))

    @property
    def reply(self) -> list[str]:
        return list(self.results.get("reply", ()))

    @property
    def written(self) -> list[str]:
        """The ball's place on each line of the working, as far as that makes sense."""
        lines = zip(self.reply[::2], self.reply[1::2], strict=False)
        sound = takewhile(lambda line: line[0] in cups.SWAPS and line[1] in cups.CUPS, lines)
        return [ball for _, ball in sound][: cups.SWAP_COUNT]

    def plan(self) -> Iterator[object]:
        stage, marks = self.last, self.results.setdefault(self.way, [])
        while (goal := TEST_EVERY * len(marks)) <= stage.steps:
            yield from self.school.teach(stage, goal)
            right = yield from cups.mark((yield from self.school.ready_writer(stage)))
            marks.append(round(100 * right, 1))
            self.answer()
        self.mark_done()

    def answer(self, given: Sequence[str] = ()) -> None:
        """Have the model solve the reader's puzzle, going on from any `given` words."""
        rest = []
        if self.school.age(self.last):
            start = cups.prompt_for(tuple(self.puzzle)) + cups.tokens_of(given)
            rest = [
                cups.WORDS.show(x)
                for x in self.school.writer(self.last).likeliest(start)
                if x != END
            ]
        self.results |= {"reply": [*given, *rest], "edited": len(given) // 2}

    @action
    def choose(self, way: str) -> None:
        with self.changing():
            self.way = way
        self.answer()

    @action
    def set_swap(self, line: str, word: str) -> None:
        self.puzzle = [word if at == int(line) else x for at, x in enumerate(self.puzzle)]
        self.answer()

    @action
    def point(self, line: str, cup: str) -> None:
        """Move the ball at the start, or write over a line of the working."""
        if not (number := int(line)):
            return self.set_swap(line, cup)
        if number > len(self.written):
            raise Refusal("There is no working to change here. Train it to show its working first.")
        self.answer([*self.reply[: 2 * number - 1], cup])

    def verdict(self) -> str:
        return (
            f"It gets {self.marks(self.way)[-1]:.0f}% of {cups.HELD_BACK} puzzles "
            "that it has never seen."
        )

    def at_once(self) -> Experiment:
        def run() -> None:
            self.choose(cups.AT_ONCE.name)
            self.train_unless_done()

        def observe() -> Finding | None:
            if cups.AT_ONCE.name not in self.results.get("done", ()):
                return None
            right = self.marks(cups.AT_ONCE.name)[-1]
            option = "third" if right < 50 else "most" if right < 90 else "all"
            return Finding(option, f"It got {right:.0f}% right, where a guess gets 33%.")

        prompt = "It studies two thousand solved puzzles. How many new ones will it get right?"
        options = {"third": "A third", "most": "Most", "all": "Nearly all"}
        return Experiment(prompt, options, run, observe)

    @view
    def ways(self) -> Html:
        return radios("It is taught to", "working.choose", WAYS, self.way)

    @view
    def readouts(self) -> Html:
        marks = self.marks(self.way)
        right = f"{marks[-1]:.0f}" if marks else NOTHING
        accuracy = readout("Right, on new puzzles", "accuracy", right, "yes", "%" * bool(marks))
        return join(self.steps_readout(), accuracy)

    @view
    def table(self) -> Html:
        return table_of_cups(tuple(self.puzzle), self.written, self.results.get("edited", 0))

    @view
    def text(self) -> Html:
        ball, said = cups.places(self.puzzle)[-1], self.reply[-1:]
        note = f"The ball ends under {ball}."
        if said:
            note += f" It says {said[0]}, which is {'right' if said == [ball] else 'wrong'}."
        asked = (chip(word) for word in (*self.puzzle, "?"))
        return join(chips([asked, (chip(word, tint=0.6) for word in self.reply)]), tag("p", note))

    @drawing
    def curve(self) -> Html:
        lines = {
            STYLES[way]: [(TEST_EVERY * n, mark) for n, mark in enumerate(self.marks(way))]
            for way in WAYS
        }
        return join(still_axes(CHART, 4, 2), curves(CHART, {**lines}, guessing(CHART)))
