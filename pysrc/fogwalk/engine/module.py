"""What every model and every part of one can do, given only the knobs that it keeps."""

from collections.abc import Iterable, Iterator
from math import prod
from os import PathLike
from types import FunctionType, ModuleType
from typing import Any, Self

from .showing import Shown
from .slopes import HasKnobs
from .value import Value

PLAIN = {int, float, bool, str, bytes, type(None)}


class Module(HasKnobs, Shown):
    """Its knobs are the Values in its attributes, and in their lists, dicts and attributes."""

    no_knobs_in: tuple[str, ...] = ()  # attributes that are not to be looked into

    def __call__(self, *inputs: Any, **options: Any) -> Any:
        return self.forward(*inputs, **options)

    def forward(self, *inputs: Any, **options: Any) -> Any:
        """PyTorch's name for `__call__`."""
        raise NotImplementedError(f"{type(self).__name__} needs a `__call__`, to give its scores.")

    def parameters(self) -> list[Value]:
        return tidied(names_in(self, set()))

    def named_parameters(self) -> dict[str, Value]:
        """Each knob by the way to it, such as "blocks.0.attention.query.weights"."""
        names = knobs_of(self, set())
        return {names[knob]: knob for knob in tidied(names)}

    def freeze(self, *names: str) -> Self:
        """No optimizer will turn the knobs of these parts, or any knob if none is named."""
        for knob in named(self, names):
            knob.frozen = True
        return self

    def unfreeze(self, *names: str) -> Self:
        for knob in named(self, names):
            knob.frozen = False
        return self

    def save_knobs(self, path: str | PathLike[str]) -> None:
        """By name, as a safetensors file."""
        from . import knobs_file  # few pages save a model, and all pay for an import

        knobs_file.save(self.named_parameters(), path)

    def load_knobs(self, path: str | PathLike[str]) -> Self:
        """Set every knob from a file with the same names and shapes, or refuse and set none."""
        from . import knobs_file

        knobs_file.load(self.named_parameters(), path)
        return self

    def __repr__(self) -> str:
        count = sum(prod(knob.shape) for knob in set(self.parameters()))
        return f"<{type(self).__name__} with {count:,} knob{'s' * (count != 1)}>"


def tidied(knobs: Iterable[Value]) -> list[Value]:
    """Each once, and each holding a float or an Array, whatever was put in its `data`."""
    knobs = list(dict.fromkeys(knobs))
    for knob in knobs:
        if type(knob.data) is not float:
            knob._tidied()
    return knobs


def named(module: Module, names: tuple[str, ...]) -> Iterable[Value]:
    knobs, chosen = module.named_parameters(), []
    for name in names:
        if not (found := [knobs[way] for way in knobs if f"{way}.".startswith(f"{name}.")]):
            parts = ", ".join(dict.fromkeys(way.partition(".")[0] for way in knobs))
            raise ValueError(f"This model has no part called {name!r}. It has {parts}.")
        chosen += found
    return chosen if names else knobs.values()


def knobs_of(part: Any, seen: set[int]) -> dict[Value, str]:
    """A part that lists its own `parameters` has those, and no others."""
    names = names_in(part, seen)
    lists = getattr(type(part), "parameters", None)
    if not callable(lists) or lists is Module.parameters:
        return names
    knobs = (knob for knob in part.parameters() if isinstance(knob, Value))
    return {knob: names.get(knob, f"parameters.{n}") for n, knob in enumerate(knobs)}


def names_in(part: Any, seen: set[int]) -> dict[Value, str]:
    """A knob that is shared goes by the first way to it."""
    names: dict[Value, str] = {}
    seen.add(id(part))
    for name, member in members_of(part):
        if isinstance(member, Value):
            is_result = member.inputs or getattr(member.data, "is_mask", False)
            if not is_result and not getattr(member.data, "is_fixed", False):
                names.setdefault(member, name)
        elif type(member) not in PLAIN and id(member) not in seen and not is_optimizer(member):
            for knob, way in knobs_of(member, seen).items():
                names.setdefault(knob, f"{name}.{way}")
    return names


def is_optimizer(thing: object) -> bool:
    return isinstance(thing, HasKnobs) and not isinstance(thing, Module)


def members_of(part: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(part, type | ModuleType | FunctionType):
        return
    if isinstance(part, set | frozenset) and any(isinstance(x, Value | Module) for x in part):
        raise TypeError("A set has no order, so its knobs would have no names. Use a list.")
    if isinstance(part, list | tuple) and not set(map(type, part)) <= PLAIN:
        yield from ((str(place), member) for place, member in enumerate(part))
    if isinstance(part, dict) and not set(map(type, part.values())) <= PLAIN:
        yield from ((str(key), member) for key, member in part.items())
    skipped = part.no_knobs_in if isinstance(part, Module) else ()
    yield from (pair for pair in getattr(part, "__dict__", {}).items() if pair[0] not in skipped)
