"""What the playground's figures have in common."""

import re
from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from zlib import crc32

from ...ui import controls
from ...ui.figure import Figure, Pixels
from ...ui.markup import Child, Html, tag
from ...ui.numbers import brief
from ...ui.refusal import Refusal, quoted
from ..lab import Lab
from ..settings.kinds import FLAG, as_text
from ..settings.schema import SETTINGS
from .explanations import explained

NO_PIXELS = Pixels(1, 1, bytes(4))


class LabFigure(Figure):
    def __init__(self, lab: Lab) -> None:
        self.lab = lab

    @property
    def problem(self) -> str:
        """The page has one place for refusals, whichever figure made them."""
        return self.lab.messages.refusal

    @problem.setter
    def problem(self, reason: str) -> None:
        self.lab.messages.refuse(reason)

    @property
    def has_images(self) -> bool:
        """Images have no plane to be drawn on, and get figures of their own."""
        return bool(self.lab.run.task.data.pixels)

    def subject(self) -> object:
        """Whatever gives meaning to the numbers in its controls, such as a column's place."""

    def stamp(self) -> str:
        return str(crc32(ascii(self.subject()).encode()))

    def shows(self, name: str) -> bool:
        return name not in self.lab.settings.hidden

    def control(self, key: str) -> Html | None:
        """The control for a setting, with a link to its explanation, unless it is hidden."""
        return explained(key, self.bare_control(key)) if self.shows(key) else None

    def bare_control(self, key: str) -> Html:
        setting, value, action = SETTINGS[key], self.lab.settings.at(key), f"controls.set:{key}"
        if setting.kind is FLAG:
            return controls.checkbox(setting.label, action, bool(value))
        text = as_text(value)
        if setting.kind.menu:
            menu = {**setting.kind.menu, text: setting.kind.menu.get(text, text)}
            return controls.select(setting.label, action, menu, text)
        return typed(setting.label, action, text)


def typed(label: Child, action: str, text: str, **attributes: object) -> Html:
    """A text field that reports when the reader has finished, not on every key."""
    field = tag(
        "input", type="text", data_commit=action, autocomplete="off", **attributes, value=text
    )
    return tag("label", label, field, class_="field")


def read_typed(text: str, name: str, largest: float, near: float = 0.0, unit: str = "") -> float:
    """A comma can be read two ways in "1,500", so the reading closer to `near` is taken."""
    from ..tables.numerals import has_percent_sign, read_number

    decimal_marks = [".", ","] if "," in text else ["."]
    readings = [read_number(text.strip().removesuffix(unit).rstrip(), m) for m in decimal_marks]
    allowed = [number for number in readings if number is not None and abs(number) <= largest]
    if not allowed:
        limits = f"between {brief(-largest)} and {brief(largest)}"
        wanted = f"a number in {unit}" if unit else f"a number {limits}"
        raise Refusal(f"{name} must be {wanted}, not {quoted(text)}.")
    share = 100 if has_percent_sign(text) and unit != "%" else 1
    return min((number / share for number in allowed), key=lambda number: abs(number - near))


Stamping = TypeVar("Stamping", bound=LabFigure)


def stamped(view: Callable[[Stamping], Html]) -> Callable[[Stamping], Html]:
    """Each action in this view ends in its figure's stamp, which `LabPage` checks."""

    @wraps(view)
    def with_stamps(figure: Stamping) -> Html:
        stamp = figure.stamp()
        return Html(re.sub(r'( data-(?:action|commit)="[^"]*)', rf"\1:@{stamp}", view(figure)))

    return with_stamps


def scroller(label: str, *content: Child) -> Html:
    """Lets something wide scroll by itself, so that the page does not have to."""
    return tag("div", content, class_="scroller", role="group", aria_label=label, tabindex=0)
