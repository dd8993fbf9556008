"""What several figures show alike."""

import math
from collections.abc import Iterable, Mapping, Sequence

from ....draw.chart import Chart, Scale
from ....draw.curves import Line
from ....draw.tokens import spoken
from ....ui.markup import Child, Html, join, tag
from ....ui.numbers import fixed
from ..samples import Sample


def loss_frame(lines: Iterable[Line], across: Scale, *levels: float) -> Chart:
    """From a whole number below every loss, since the part near zero is mostly empty."""
    losses = [*levels, *(loss for places, _ in lines for _, loss in places)]
    lowest = max(math.floor(min(losses) - 0.3), 0)
    return Chart(across, Scale(lowest, math.ceil(2 * max(losses) + 0.3) / 2, "loss"))


def level(chart: Chart, loss: float, name: str, role: str, on_left: bool = False) -> Html:
    """A line to pass."""
    low, high = chart.across.low, chart.across.high
    x, anchor = (low, "start") if on_left else (high, "end")
    label = f"{name} {fixed(loss)}"
    return join(
        chart.line([(low, loss), (high, loss)], f"level {role}"),
        chart.text(x, loss, label, dy=-6, text_anchor=anchor, class_=f"halo {role}"),
    )


def key(entries: Mapping[str, str]) -> Html:
    """What each kind of line stands for, by its CSS classes."""
    items = (tag("li", tag("i", class_=style), words) for style, words in entries.items())
    return tag("ul", items, class_="key")


def manuscript(*text: Child, **attributes: object) -> Html:
    return tag("div", text, class_="manuscript", dir="auto", translate="no", **attributes)


def sample_box(label: Html, text: Child) -> Html:
    box = manuscript(text, tabindex=0, role="group", aria_label="The sample")
    return join(tag("p", label, class_="when"), box)


def with_copies(sample: Sample) -> Html:
    parts: list[Child] = []
    done = 0
    for start, end in sample.copies:
        parts += sample.text[done:start], tag("mark", sample.text[start:end])
        done = end
    return join(parts, sample.text[done:])


def token(text: str, class_: str = "", **attributes: object) -> Html:
    """A token in running text. Styles give a line end something to show and to press."""
    classes = f"{class_} line-end".strip() if text.startswith("\n") else class_
    return tag("span", text, class_=classes or None, **attributes)


def left_out(letters: Sequence[str]) -> str:
    if not letters:
        return ""
    named = ", ".join(map(spoken, letters[:6])) + " and more" * (len(letters) > 6)
    return f"Left out, since this model’s text never had them: {named}."
