"""What a run ends with, drawn from the worker's reports."""

from collections.abc import Callable
from typing import Any

from ..draw import portraits
from ..ui.markup import Html, join, tag
from ..ui.numbers import brief
from . import boxes, graph


def words(text: str) -> Html:
    """A sentence in which `this` is code."""
    parts = text.split("`")
    return join(tag("code", part) if index % 2 else part for index, part in enumerate(parts))


def note(text: str) -> Html:
    return tag("p", words(text))


def hint(text: str) -> Html:
    return tag("p", tag("b", "Not yet."), " ", words(text), class_="hint", role="alert")


def praise(text: str) -> Html:
    return tag("p", tag("b", "Correct."), " ", words(text), class_="praise")


def kept(names: list[str]) -> Html:
    listed = [join(", " * bool(n), tag("code", name)) for n, name in enumerate(names)]
    link = tag("a", "My work", href="work.html")
    return tag("p", "Kept in ", link, ", for any cell to open: ", listed, ".", class_="caption")


def problem(text: str) -> Html:
    return tag("p", text, class_="error", role="alert")


def error(told: str, advice: str) -> Html:
    return tag("div", tag("pre", told), advice and note(advice), class_="error", role="alert")


def value_graph(listed: list[Any], total: int) -> Html:
    nodes = [graph.Node(*node) for node in listed]
    caption = f"The result is {brief(nodes[-1].number)}. "
    caption += "Each slope says how fast it moves when that box’s number does."
    if total > len(nodes):
        caption += f" These are the nearest {len(nodes)} of {total:,} values."
    scrolling = {"tabindex": 0, "role": "group", "aria_label": "How the result was made"}
    drawn = tag("div", boxes.draw(nodes), class_="graph", **scrolling)
    return tag("div", drawn, tag("p", caption, class_="caption"))


DRAWINGS: dict[str, Callable[..., Html]] = {
    "note": note,
    "hint": hint,
    "error": error,
    "graph": value_graph,
    **portraits.DRAWINGS,
}
