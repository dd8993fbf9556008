"""Parts for pictures, which are height × width × channels. They have no slopes of their own."""

from random import Random
from typing import Any

from .indexing import Move, Window, placing
from .layers import filled, noise
from .module import Module
from .network import Weight
from .value import Value, as_value


class Conv(Module):
    """Small filters, each slid over the whole picture. Each makes one channel of a new picture."""

    def __init__(self, channels: int, filters: int, size: int, random: Random | None) -> None:
        require_sizes(channels=channels, filters=filters, size=size)
        spread = (size * size * channels) ** -0.5
        self.weights = Weight(noise((size, size, channels, filters), spread, random))
        self.bias = Value(filled((filters,)))

    def __call__(self, picture: Any) -> Value:
        size, _, channels, filters = self.weights.shape
        picture = as_picture(picture)
        if picture.shape[2] != channels:
            raise ValueError(
                f"These filters read height × width × {channels}, not the shape {picture.shape}."
            )
        return patches(picture, size) @ self.weights.reshape(-1, filters) + self.bias


def patches(picture: Value, size: int) -> Value:
    """For each pixel, the square around it as one row. Beyond the edge there are zeros."""
    (height, width, channels), margin = picture.shape, (size - 1) // 2
    framed = placing((height + size - 1, width + size - 1, channels), (margin, margin, 0))
    down, across, through = (0, 1), (1, 1), (2, 1)
    sliding = Window((0, 0, 0), (down, across, down, across, through))
    squares = Move("window", (height, width, size, size, channels), sliding)
    return picture.moved(framed).moved(squares).reshape(height, width, -1)


def max_pool(picture: Any, size: int) -> Value:
    """The largest in each square, channel by channel. Rows and columns left over are dropped."""
    require_sizes(size=size)
    grid = as_picture(picture)
    down, across = grid.shape[0] // size, grid.shape[1] // size
    if not down or not across:
        raise ValueError(f"A square of {size} does not fit in the shape {grid.shape}.")
    squares = grid[: down * size, : across * size].reshape(down, size, across, size, -1)
    return squares.max((1, 3)).reshape(down, across, *as_value(picture).shape[2:])


def as_picture(picture: Any) -> Value:
    """A grid with no third axis has one channel."""
    grid = as_value(picture)
    if grid.ndim not in (2, 3):
        raise ValueError(
            f"A picture is height × width × channels, not the shape {grid.shape}. "
            "For a row of 784 pixels, write Value(x).reshape(28, 28, 1)."
        )
    return grid.reshape(*grid.shape[:2], -1)


def require_sizes(**sizes: int) -> None:
    for name, size in sizes.items():
        if not isinstance(size, int) or size < 1:
            raise ValueError(f"`{name}` is a whole number of at least 1, not {size!r}.")
