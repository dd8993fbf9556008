"""The values that led to a result: listed in the worker, and drawn as boxes on the page."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..draw.markup import Html, tag
from ..draw.numbers import brief
from ..engine import Value

MOST_NODES = 30
LONGEST_NAME = 11
WIDTH, HEIGHT, GAP, DROP = 94, 62, 8, 40  # pixels: a box, and the space beside and below it
WIRE = 10  # the width of a row's place for a line that only passes through


class Node(NamedTuple):
    name: str
    operation: str
    number: float
    slope: float
    sources: list[int]  # places earlier in the list


def describe(result: Value, names: Mapping[str, object]) -> tuple[list[Node], int]:
    """The values nearest to the result, oldest first, and how many there are in all."""
    result.backward()
    nearest = [result]
    for value in nearest:  # the list grows as we read it
        for source, _ in value.inputs:
            if len(nearest) < MOST_NODES and source not in nearest:
                nearest.append(source)
    nearest.sort(key=lambda value: value.serial)
    called = {value: name for name, value in reversed([*names.items()]) if isinstance(value, Value)}
    nodes = [
        Node(
            shortened(called.get(value, "")),
            shortened(str(value.operation)),
            plain(value),
            plain(value.grad),
            [nearest.index(source) for source, _ in value.inputs if source in nearest][:MOST_NODES],
        )
        for value in nearest
    ]
    return nodes, len(result.history())


def plain(number: Value | float) -> float:
    return float(number.data if isinstance(number, Value) else number)


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def arrange(nodes: Sequence[Node]) -> tuple[list[int], list[dict[int, float]]]:
    """Each node's level above the result, and for each level, how far across its things lie.

    A node also has a place on each level that its line must cross, so no line runs behind a box.
    """
    levels = [0] * len(nodes)
    for index in reversed(range(len(nodes))):
        for source in nodes[index].sources:
            levels[source] = max(levels[source], levels[index] + 1)
    rows, row = [], [len(nodes) - 1]
    for level in range(max(levels) + 1):
        widths = [GAP + (WIDTH if levels[index] == level else WIRE) for index in row]
        places = zip(row, widths, accumulate(widths), strict=True)
        rows.append({index: right - (width + sum(widths)) / 2 for index, width, right in places})
        above = (nodes[index].sources if levels[index] == level else [index] for index in row)
        row = list(dict.fromkeys(source for sources in above for source in sources))
    return levels, rows


def draw(nodes: Sequence[Node]) -> Html:
    if len(nodes) > MOST_NODES:
        raise ValueError("Too many values to draw.")
    levels, rows = arrange(nodes)
    tops = [(len(rows) - 1 - level) * (HEIGHT + DROP) for level in range(len(rows))]

    def wires() -> Iterator[str]:
        for level, row in enumerate(rows):
            for index, x in row.items():
                top, passing = tops[level], levels[index] != level
                if passing:
                    yield f"M{x} {top}v{HEIGHT}"
                sources = [index] if passing else nodes[index].sources
                for turn, source in enumerate(sources):
                    # A value that is used twice gets two lines.
                    apart = 40 * (turn / (len(sources) - 1) - 0.5) if twice(sources, source) else 0
                    start = rows[level + 1][source] + apart * (levels[source] == level + 1)
                    middle = top - DROP / 2
                    yield f"M{start} {top - DROP}C{start} {middle} {x + apart} {middle} {x} {top}"

    boxes = [box(node, rows[level][index], tops[level]) for index, (node, level) in
             enumerate(zip(nodes, levels, strict=True))]
    width = 2 * max(abs(x) for row in rows for x in row.values()) + WIDTH + 2
    above = 12 if any(node.operation and not tops[at] for node, at in zip(nodes, levels, strict=True)) else 1
    height = tops[0] + HEIGHT + above + 1
    return tag(
        "svg",
        tag("path", d="".join(wires())),
        boxes,
        viewBox=f"{-width / 2} {-above} {width} {height}",
        width=width,
        height=height,
        role="img",
        aria_label=" ".join(sentence(node, nodes) for node in nodes),
    )


def twice(sources: list[int], source: int) -> bool:
    return sources.count(source) > 1


def box(node: Node, x: float, top: float) -> Html:
    lines = [(node.name, "name"), (brief(node.number, 4), "amount")] if node.name else [(brief(node.number, 4), "amount")]
    lines.append((f"slope {brief(node.slope, 3)}", "slope"))
    first = HEIGHT / 2 + 6 - 8 * (len(lines) - 1) + (2 if node.operation else -1)
    marks = [tag("rect", x=-WIDTH / 2, width=WIDTH, height=HEIGHT, rx=7)]
    marks += [tag("text", words, y=first + 16 * line, class_=style) for line, (words, style) in enumerate(lines)]
    if node.operation:
        across = 13 + 7 * len(node.operation)
        badge = tag("rect", x=-across / 2, y=-11, width=across, height=20, rx=10)
        marks.append(tag("g", badge, tag("text", node.operation, y=3.5), class_="operation"))
    return tag("g", marks, transform=f"translate({x} {top})", class_="node")


def sentence(node: Node, nodes: Sequence[Node]) -> str:
    parts = [nodes[source].name or brief(nodes[source].number, 4) for source in node.sources]
    recipe = f" {node.operation} ".join(parts) if len(parts) > 1 else f"{node.operation} of {''.join(parts)}"
    subject = " = ".join(filter(None, [node.name, parts and recipe, brief(node.number, 4)]))
    return f"{subject}, with slope {brief(node.slope, 3)}."
