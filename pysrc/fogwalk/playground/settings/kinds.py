"""The kinds of value that a setting can have, and how a link spells each."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

MOST_LAYERS, MOST_NEURONS = 8, 32
LONGEST_SEED = 100


class Kind(NamedTuple):
    read: Callable[[str], object]  # raises ValueError or KeyError for text that it does not allow
    allows: str
    menu: Mapping[str, str] = {}  # what a control offers; a link may ask for more


def choice(menu: Mapping[str, str]) -> Kind:
    keys = {key.lower(): key for key in menu}
    return Kind(lambda text: keys[text.lower()], f"one of {', '.join(menu)}", menu)


def number(low: float, high: float, menu: str = "", whole: bool = False, word: str = "") -> Kind:
    def read(text: str) -> float | str:
        if word and text.lower() == word:
            return word
        value = float(text.replace(",", ".") if not whole else text)
        if not low <= value <= high or (whole and value % 1):
            raise ValueError(text)
        return int(value) if value.is_integer() else value

    allows = f"a {'whole number' if whole else 'number'} from {as_text(low)} to {high:,}"
    return Kind(read, f"{allows}, or {word}" if word else allows, {x: x for x in menu.split()})


def several(kind: Kind) -> Kind:
    def read(text: str) -> tuple[object, ...]:
        return tuple(dict.fromkeys(kind.read(part.strip()) for part in text.split(",") if text))

    return Kind(read, f"names with commas between, each {kind.allows}")


def read_shape(text: str) -> tuple[int, ...]:
    sizes = tuple(map(int, text.split(","))) if text else ()
    if len(sizes) > MOST_LAYERS or not all(1 <= size <= MOST_NEURONS for size in sizes):
        raise ValueError(text)
    return sizes


def read_seed(text: str) -> str:
    if len(text) > LONGEST_SEED or not text.isprintable():
        raise ValueError(text)
    return text


def as_text(value: object) -> str:
    """A value as a link spells it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    if isinstance(value, float) and float(f"{value:.12f}") == value:
        return f"{value:.12f}".rstrip("0").rstrip(".")
    return str(value)


FLAG = Kind(lambda text: {"true": True, "false": False}[text.lower()], "true or false")
SHAPE = Kind(read_shape, f"at most {MOST_LAYERS} layers of 1 to {MOST_NEURONS} neurons, like 4,2")
SEED = Kind(read_seed, f"any text of up to {LONGEST_SEED} characters")
