"""What a notebook draws. The drawings are the site's, so the package hands them down to us."""

from collections.abc import Callable
from typing import ClassVar


class Shown:
    __slots__ = ()
    as_html: ClassVar[Callable[[object], str | None]] = staticmethod(lambda thing: None)

    def _repr_html_(self) -> str | None:
        return Shown.as_html(self)


class Losses(list[float], Shown):
    """A list with the loss before each step, which shows as a curve."""
