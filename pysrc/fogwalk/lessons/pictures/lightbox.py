"""Pictures that glow on a dark ground: white for brightness, amber above zero and blue below."""

from array import array
from collections.abc import Sequence
from typing import Any

from ...digits import PIXELS, SIDE
from ...draw.shading import Paint, tile
from ...engine import Value
from ...ui.figure import Palette, Pixels
from ...ui.markup import Html, tag

BRIGHTER = 1.5  # for a picture in which only a few numbers come near the strongest
ROLES = {"white": ("glow", "glow"), "amber": ("above", "above"), "signed": ("below", "above")}


def level(scores: Sequence[Value]) -> Any:
    return scores[0].data


def sheet(
    palette: Palette,
    numbers: "array[float]",
    columns: int = 1,
    side: int = SIDE,
    look: str = "white",
) -> Pixels:
    """`numbers` holds square pictures end to end. A size of 1 is at full strength."""
    paint = Paint(tuple(map(palette, ROLES[look])), strongest=1.0)
    pixels = (paint if look == "signed" else paint._replace(sureness=level))([numbers])
    places = [divmod(index, columns) for index in range(len(numbers) // side**2)]
    corners = [(side * column, side * row) for row, column in places]
    return tile(side * columns, side * (places[-1][0] + 1), side, pixels, corners)


def at_full_strength(pictures: Value) -> Value:
    """Each of a stack of pictures, scaled so that its strongest number has a size of 1."""
    return pictures / (abs(pictures).max((1, 2), keepdims=True) + 1e-9)


def as_stack(maps: Value) -> Value:
    """From height, width and channel to one picture for each channel."""
    return at_full_strength(maps.transpose(2, 0, 1))


def nth(numbers: "array[float]", index: int, size: int = PIXELS) -> "array[float]":
    return numbers[index * size : (index + 1) * size]


def verdicts(read: Sequence[int], wanted: Sequence[int]) -> Html:
    """To go under a row of digits: what each was read as."""
    marks = [
        tag("li", tag("span", str(said), class_=None if said == right else "missed"))
        for said, right in zip(read, wanted, strict=True)
    ]
    return tag("ol", marks, class_="captions")


def bars(chances: Sequence[float], names: Sequence[str]) -> Html:
    items = [
        tag("li", tag("span", tag("i", style=f"height:{chance:.0%}")), name, class_=best)
        for chance, name in zip(chances, names, strict=True)
        for best in ["best" if chance == max(chances) else None]
    ]
    return tag("ol", items, class_="bars", translate="no", aria_hidden="true")


def percent(chance: float) -> str:
    return "over 99%" if chance > 0.99 else f"{chance:.0%}"
