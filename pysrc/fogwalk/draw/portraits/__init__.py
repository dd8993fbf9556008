"""Arrays, models and losses, as a cell or a notebook shows them.

Each is first described as plain data, which a cell's worker can send to the page, and then drawn.
"""

from collections.abc import Callable

from ...engine import Array, Module, Value
from ...engine.showing import Losses
from ...ui.markup import Html
from . import arrays, grids, models, series

DRAWINGS: dict[str, Callable[..., Html]] = {
    "array": arrays.draw,
    "grid": grids.draw,
    "model": models.draw,
    "series": series.draw,
}


def describe(thing: object) -> list[object] | None:
    """The name of its drawing, then what that is to be given."""
    data = thing.data if isinstance(thing, Value) else thing
    if isinstance(data, Array):
        return ["array", *arrays.describe(data)]
    if isinstance(thing, Module):
        return ["model", *models.describe(thing)]
    if isinstance(thing, Losses) and len(thing) > 1:
        return ["series", True, *series.describe(thing)]
    return None
