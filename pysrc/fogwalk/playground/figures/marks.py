"""Points on the picture. Each class has a colour, and one of six shapes."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from ...draw.chart import Chart
from ...ui.markup import Html, join, tag
from ..data.dataset import Dot

# Paths that start from a point's centre, with lengths in radii.
SHAPES = (
    ("m{} {}l{} {}h{}z", (0, -1.3, 1.25, 2.15, -2.5)),
    ("m{} 0a{} {} 0 1 0 {} 0a{} {} 0 1 0 {} 0z", (-1, 1, 1, 2, 1, 1, -2)),
    ("m{} {}h{}v{}h{}z", (-0.9, -0.9, 1.8, 1.8, -1.8)),
    ("m0 {}l{} {} {} {} {} {}z", (-1.35, 1.1, 1.35, -1.1, 1.35, -1.1, -1.35)),
    ("m{} {}l{} {}h{}z", (0, 1.3, 1.25, -2.15, -2.5)),
    (
        "m{} {}h{}v{}h{}v{}h{}v{}h{}v{}h{}v{}h{}z",
        (-0.45, -1.25, 0.9, 0.8, 0.8, 0.9, -0.8, 0.8, -0.9, -0.8, -0.8, -0.9, 0.8),
    ),
)
SHADES = 5  # for answers that are numbers: from zero to one, either side


@cache
def outline(kind: int, radius: float) -> str:
    path, lengths = SHAPES[(kind + kind // len(SHAPES)) % len(SHAPES)]
    return path.format(*(round(radius * length, 2) for length in lengths))


def scatter(chart: Chart, rows: Iterable[Dot], radius: float, classes: bool, style: str) -> Html:
    """One path for each look, since ten thousand elements would be slow. Units are percent."""
    groups = defaultdict(list)
    (left, right, _), (bottom, top, _) = chart
    wide, tall = 100 / (right - left), 100 / (top - bottom)
    for x, y, answer in rows:
        if left <= x <= right and bottom <= y <= top:
            shade = SHADES if classes else min(round(abs(answer) * SHADES), SHADES)
            look = int(answer if classes else answer > 0 or not shade), shade
            groups[look].append(f"M{(x - left) * wide:.1f} {(top - y) * tall:.1f}")
    return join(
        tag(
            "path",
            d=outline(kind, radius).join([*places, ""]),
            class_=f"mark class-{kind} {style}" + ("" if shade else " muted"),
            style=None if classes else f"--strength:{25 + 75 * shade // SHADES}%",
        )
        for (kind, shade), places in sorted(groups.items())
    )


def swatch(kind: int, style: str = "") -> Html:
    mark = tag("path", d=f"M0 0{outline(kind, 4.5)}", class_=f"mark class-{kind} {style}")
    return tag("svg", mark, viewBox="-7 -7 14 14", class_="swatch", aria_hidden="true")
