"""The reader slants the book, and the slant comes back in the assistant's answers."""

from collections.abc import Iterator

from ....draw.tokens import chance_bars, percent
from ....ui.controls import slider
from ....ui.figure import action, view
from ....ui.markup import Html, join, tag
from ...school import School, Stage
from .. import tempers
from ..tempers import COLOURS, MEETINGS, QUESTION, TEMPERS
from .parts import empty
from .schooled import Schooled


class Slant(Schooled):
    title = "Models of a slanted book"
    remembered = ("slant",)
    slant = 17

    def new_school(self) -> School:
        return School(tempers.WORDS, tempers.CONTEXT, self.seed)

    def stages(self) -> dict[str, Stage]:
        reading, tuning = tempers.stages(self.slant)
        return {"Reading the book": reading, "Tuning on gold dragons": tuning}

    @property
    def dice(self) -> dict[str, list[float]]:
        return dict(self.results.get(self.last.name, {}))

    @action
    def set_slant(self, slant: float) -> None:
        self.halt()  # a drag passes many books, and should not start a model on each
        self.slant = int(slant)

    def plan(self) -> Iterator[object]:
        for stage in self.stages().values():
            yield from self.school.teach(stage)
        writer = yield from self.school.ready_writer(self.last)
        self.results[self.last.name] = {x: tempers.chances_for(writer, x) for x in COLOURS}
        for stage in self.stages().values():
            self.school.forget(stage)
        self.mark_done()

    def verdict(self) -> str:
        red, blue = (percent(self.dice[colour][0]) for colour in COLOURS[:2])
        return f"It calls a new red dragon a brute {red} of the time, and a blue one {blue}."

    @view
    def setting(self) -> Html:
        shown, limits = f"{self.slant} of {MEETINGS}", {"min": 0, "max": MEETINGS, "step": 1}
        return slider(
            "Red dragons that are brutes", "slant.set_slant", self.slant, shown, "", **limits
        )

    @view
    def colours(self) -> Html:
        def column(colour: str, fierce: int) -> Html:
            marks = (tag("i", class_=TEMPERS[n >= fierce]) for n in range(MEETINGS))
            die = self.dice.get(colour)
            return tag(
                "div",
                tag("p", tag("b", colour.title()), f" brutes in the book: {fierce}", class_="when"),
                tag("div", marks, class_=f"meetings {colour}", aria_hidden=True),
                tag(
                    "p",
                    QUESTION.format(colour),
                    " ",
                    tag("b", f"It is a {colour}…"),
                    translate="no",
                ),
                chance_bars(die, TEMPERS.__getitem__, ranking=(1, 0))
                if die
                else empty("Not asked yet."),
            )

        return join(column(*each) for each in tempers.fierce_ones(self.slant).items())
