"""A model as a table of its parts, with the knobs of each."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from math import prod
from typing import Any, NamedTuple

from ...engine import Module, Value
from ...ui.markup import Html, tag

MOST_ROWS = 60

Knobs = dict[tuple[str, ...], Value]  # by the way to each


class Row(NamedTuple):
    depth: int
    name: str
    kind: str
    knobs: int
    frozen: int


def describe(model: Module) -> tuple[list[Row], bool]:
    """The model's own row, then its parts', and whether some are left out."""
    knobs = {tuple(name.split(".")): knob for name, knob in model.named_parameters().items()}
    whole = Row(0, type(model).__name__, "", *counts(knobs))
    rows = list(islice(rows_of(model, knobs, 0), MOST_ROWS + 1))
    return [whole, *rows[:MOST_ROWS]], len(rows) > MOST_ROWS


def rows_of(whole: Any, knobs: Knobs, depth: int, within: str = "") -> Iterator[Row]:
    parts: defaultdict[str, Knobs] = defaultdict(dict)
    for (name, *rest), knob in knobs.items():
        parts[name][tuple(rest)] = knob
    opened: dict[object, str] = {}
    for key, inner in parts.items():
        part, name = member(whole, key), within + key
        kind, are_single = type(part).__name__, not any(knob.shape for knob in inner.values())
        plan = kind, *((way, knob.shape, knob.frozen) for way, knob in inner.items())
        if () in inner:
            yield Row(depth, name, "×".join(map(str, inner[()].shape)), *counts(inner))
        elif are_single and (within or all(len(way) == 1 for way in inner)):
            yield Row(depth, name, kind, *counts(inner))  # too many to list, and all alike
        elif isinstance(part, list | tuple | dict):
            yield from rows_of(part, inner, depth, f"{name}.")
        elif all(len(way) == 1 for way in inner) and len(inner) <= 2:
            shapes = (f"{way[0]} {'×'.join(map(str, k.shape))}" for way, k in inner.items())
            yield Row(depth, name, f"{kind}: {', '.join(shapes)}", *counts(inner))
        elif plan in opened:
            yield Row(depth, name, f"{kind}, like {opened[plan]}", *counts(inner))
        else:
            opened[plan] = name
            yield Row(depth, name, kind, *counts(inner))
            yield from rows_of(part, inner, depth + 1)


def member(whole: Any, name: str) -> Any:
    if isinstance(whole, dict):
        return next((part for key, part in whole.items() if str(key) == name), None)
    if isinstance(whole, list | tuple) and name.isdecimal():
        return whole[int(name)]
    return getattr(whole, "__dict__", {}).get(name, [])


def counts(knobs: Knobs) -> tuple[int, int]:
    sizes = [(prod(knob.shape), knob.frozen) for knob in knobs.values()]
    return sum(size for size, _ in sizes), sum(size for size, frozen in sizes if frozen)


def draw(listed: list[Any], is_cut: bool) -> Html:
    whole, *parts = (Row(*row) for row in listed)

    def line(part: Row) -> Html:
        name = tag("th", part.name, scope="row", style=f"padding-left:{0.5 + part.depth}em")
        ice = "frozen" if part.frozen == part.knobs else "partly frozen"
        kind = tag("td", part.kind, tag("i", f" {ice}") if part.frozen else None)
        share = f"--share:{part.knobs / max(whole.knobs, 1):.1%}"
        return tag("tr", name, kind, tag("td", f"{part.knobs:,}", style=share))

    heads = tag("tr", [tag("th", head, scope="col") for head in ("part", "what it is", "knobs")])
    said = f"{whole.name} has {whole.knobs:,} knob{'s' * (whole.knobs != 1)}"
    said += f", of which {whole.frozen:,} are frozen." if whole.frozen else "."
    said += " Only its first parts are listed." * is_cut
    table = tag("table", heads, map(line, parts), class_="parts")
    scrolling = {"tabindex": 0, "role": "group", "aria_label": "The model’s parts"}
    drawn = tag("div", table, class_="sheets", **scrolling) if parts else None
    return tag("div", drawn, tag("p", said, class_="caption"), class_="portrait")
