"""Where a fact travels: one vector from another sentence is put in, after each block in turn."""

from types import MappingProxyType
from typing import Any

from ....draw.chart import Chart, Scale, svg
from ....draw.tokens import spoken
from ....ui.markup import Child, tag
from ..model import Request
from .instrument import Instrument, Texts
from .journey import FACT

LINES = "query", "chance"  # the roles whose colours they take


class Swap(Instrument):
    title = "Two sentences to swap a vector between"
    boxes = "The sentence that it reads", "The one that lends a vector"
    examples = MappingProxyType(
        {
            "A capital": (FACT, FACT.replace("Japan", "France")),
            "A language": (
                "The main language spoken in Italy is",
                "The main language spoken in Germany is",
            ),
        }
    )

    def requests(self, texts: Texts) -> list[Request]:
        return [("swap", *(text.strip() for text in texts))]

    def draw(self, *results: list[Any]) -> Child:
        if not results[0]:
            return None
        about, *chances = results[0]
        own, lent = (spoken(text.strip()) for text in about["answers"])
        chart = Chart(
            Scale(0, about["blocks"], "swapped after block"), Scale(0, 100, f"chance of {lent}, %")
        )
        marks = [chart.axes(6, 4)]
        for line, role in enumerate(LINES):
            places = [(block, 100 * both[line]) for block, both in enumerate(chances)]
            marks += [
                chart.line(places, role + " dashed" * line),
                *(chart.dot(*xy, role, 2.5) for xy in places),
            ]
        where = f"Swapped at {spoken(about['changed'][0].strip())}", "Swapped at the last token"
        key = tag(
            "ul",
            (
                tag("li", tag("i"), words, class_=role)
                for words, role in zip(where, LINES, strict=True)
            ),
            class_="key",
        )
        plot = tag("div", tag("div", svg(marks), class_="plot"), class_="chart")
        return key, plot, tag("p", summary(own, lent, chances), class_="when")


def summary(own: str, lent: str, chances: list[list[float]]) -> str:
    if own == lent:
        return f"Both sentences go on with {own}, so there is no difference to follow."
    half = max(map(max, chances), default=0) / 2
    early, late = ([n for n, both in enumerate(chances) if both[line] > half] for line in (0, 1))
    words = f"Left alone it says {own}."
    if early and late:
        words += f" The first swap has at least half its full effect up to block {early[-1]},"
        words += f" and the second from block {late[0]}."
    return words
