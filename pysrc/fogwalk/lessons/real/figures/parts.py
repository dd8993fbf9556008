"""Pieces that several figures draw."""

from collections.abc import Sequence
from typing import Any

from ....draw.tokens import chance_bars
from ....ui.controls import button
from ....ui.markup import Child, Html, join, tag

Message = dict[str, str]


def said(role: str, content: str) -> Message:
    return {"role": role, "content": content}


def text_of(reply: Sequence[Any]) -> str:
    """From the items of `Lab.reply`."""
    return "".join(text for text, _ in reply[1:])


def go_and_stop(label: str, action: str, is_busy: bool) -> Html:
    """Two buttons, since a double click on one that changed its job would undo itself."""
    stop = button("Stop", f"{action.partition('.')[0]}.stop", aria_disabled=not is_busy)
    return join(button(label, action, class_="primary"), stop)


def speech(*text: Child, class_: str = "", **attributes: object) -> Html:
    return tag("div", text, class_=f"speech {class_}", dir="auto", translate="no", **attributes)


def replies(results: Sequence[Sequence[Any]], length: int, *headings: str) -> Html:
    """Side by side. One that ran to the full `length` trails off."""
    cut = tag("span", " …", class_="muted")
    drawn = (speech(text_of(reply), cut if len(reply) > length else None) for reply in results)
    pairs = zip(headings, drawn, strict=False)
    return side_by_side(tag("div", tag("p", name, class_="when"), reply) for name, reply in pairs)


def side_by_side(*columns: Child) -> Html:
    return tag("div", columns, class_="abreast")


def die(faces: Sequence[Sequence[Any]], marked: int | None = None) -> Html:
    """The likeliest few, and one bar for the tens of thousands of others."""
    texts, chances = zip(*faces, strict=True)
    with_rest = [*chances, max(1 - sum(chances), 0)]
    return chance_bars(with_rest, texts.__getitem__, len(faces), marked, ranking=chances)
