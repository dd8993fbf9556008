"""What several figures show alike."""

from collections.abc import Sequence

from ....draw.chart import Chart, Place, svg
from ....language.rewards import advantages
from ....ui.controls import slider
from ....ui.markup import Child, Html, join, tag
from ....ui.numbers import fixed
from ..rounds import Round

LEVEL = 0.005  # a try this near the mean is not pushed either way
PUSHES = {"up": "▲", "down": "▼", "level": "·"}


def direction(advantage: float) -> str:
    return "level" if abs(advantage) < LEVEL else "up" if advantage > 0 else "down"


def push(advantage: float) -> Html:
    way = direction(advantage)
    spoken = "not pushed" if way == "level" else f"pushed {way}"
    return tag("span", PUSHES[way], class_=f"push {way}", role="img", aria_label=spoken)


def tries_list(tries: Sequence[tuple[str, float]], class_: str) -> Html:
    """Best first. The tint is as strong as the push."""
    ranked = sorted(tries, key=lambda each: -each[1])
    weights = advantages([reward for _, reward in ranked])
    strongest = max(*map(abs, weights), 0.5)
    items = (
        tag(
            "li",
            push(weight),
            tag("span", text or "(nothing)", class_="text", translate="no"),
            tag("span", fixed(reward, 1), class_="number"),
            class_=direction(weight),
            style=f"--strength:{abs(weight) / strongest:.2f}",
        )
        for (text, reward), weight in zip(ranked, weights, strict=True)
    )
    return tag("ol", items, class_=f"tries {class_}")


def empty(words: str, class_: str = "") -> Html:
    return tag("p", words, class_=f"empty {class_}")


def round_shown(log: Sequence[Round], wanted: int | None) -> int:
    """Counting from 1. With none `wanted`, it is the latest."""
    return min(wanted or len(log), len(log))


def round_slider(action: str, log: Sequence[Round], wanted: int | None) -> Html:
    shown, last = round_shown(log, wanted), max(len(log), 1)
    return slider("Round", action, max(shown, 1), str(shown), min=1, max=last, step=1)


def curves(chart: Chart, lines: dict[str, Sequence[Place]], *more: Child) -> Html:
    """Each line, under its CSS classes, ends in a dot."""
    drawn = (
        join(chart.line(places, style), chart.dot(*places[-1], style, 3.5))
        for style, places in lines.items()
        if places
    )
    return svg(more, drawn)


def guessing(chart: Chart) -> Html:
    """The line of one right answer in three."""
    end = chart.across.high
    words = chart.text(end, 100 / 3, "guessing", dy="1.5em", text_anchor="end", class_="muted")
    return join(chart.line([(0, 100 / 3), (end, 100 / 3)], "muted dashed"), words)
