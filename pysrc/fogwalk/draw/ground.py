"""Rolling ground, as contour lines, to lie behind the map of the course."""

from math import cos, sin

from ..ui.markup import Html, tag
from .contours import outline

SIZE, LEVELS = 140, 30


def height(east: float, south: float) -> float:
    """It falls away southward, since the whole course goes downhill."""
    hills = sin(7 * east + 3 * sin(9 * south)) * cos(13 * south - 2 * east)
    return 0.5 * hills + 0.25 * sin(15 * east + 21 * south) + 5 * (east - 0.5) ** 2 - 2.5 * south


def contour_map() -> Html:
    heights = [height(x / SIZE, y / SIZE) for y in range(SIZE) for x in range(SIZE)]
    low, high, lines = min(heights), max(heights), []
    for share in ((level + 0.5) / LEVELS for level in range(LEVELS)):
        colour = f"stroke:color-mix(in oklab,var(--low-ground),var(--high-ground) {share:.0%})"
        lines.append(
            tag("path", d=outline(heights, SIZE, low + share * (high - low)), style=colour)
        )
    return tag("svg", lines, viewBox="0 0 100 100", preserveAspectRatio="none")
