"""What people expect who come from micrograd or work in a notebook. None of it is calculus."""

import sys
from typing import Any, NoReturn

from .freeing import free_without_recursion
from .hints import HINTS, missing
from .showing import Shown


class Habits(Shown):
    """The manners of a `Value`."""

    __slots__ = ("_frozen",)

    @property
    def frozen(self) -> bool:
        """No optimizer turns a knob while it is frozen."""
        return getattr(self, "_frozen", False)

    @frozen.setter
    def frozen(self, frozen: bool) -> None:
        self._frozen = frozen

    def _repr_svg_(self: Any) -> str:
        from .picture import draw  # only a notebook asks

        return draw(self)

    @property
    def _prev(self: Any) -> set[Any]:
        return {source for source, _ in self.inputs}

    @property
    def _op(self: Any) -> Any:
        return self.operation

    def _no_closure(self, *closure: object) -> NoReturn:
        raise AttributeError(
            "A Value has no `_backward`. Pair each input with its local slope instead, as in "
            "Value(x.data**3, [(x, 3 * x.data**2)], 'cube'), and call `backward()` on the result."
        )

    _backward = property(_no_closure, _no_closure)

    def __setitem__(self, key: object, numbers: object) -> NoReturn:
        raise TypeError(
            "A Value never changes. Make a new one: where(mask, new, x), or stack(rows)."
        )

    def __dir__(self) -> list[str]:
        return [name for name in super().__dir__() if name not in HINTS]

    vars().update({name: missing(name) for name in HINTS})  # a __getattr__ would slow every Value

    if sys.platform == "emscripten":
        __del__ = free_without_recursion
