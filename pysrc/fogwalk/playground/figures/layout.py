"""Where each input and neuron sits in the diagram. Lengths are pixels of its canvas."""

from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

WIDTH = 300


class Node(NamedTuple):
    column: int
    row: int
    left: int
    top: int
    knobs: range  # its weights and then its bias, as places among all the knobs


class Layout(NamedTuple):
    size: int  # of a thumbnail
    height: int
    lefts: list[int]
    nodes: list[Node]
    links: dict[int, str]  # the path for each weight, by its place among the knobs


@lru_cache(maxsize=1)
def lay_out(sizes: tuple[int, ...]) -> Layout:
    size = 14 if max(sizes) > 12 else 18 if len(sizes) > 6 else 22 if max(sizes) > 5 else 28
    pitch = size + size // 4
    height = max(max(sizes) * pitch, 120)
    margin = 14
    stride = (WIDTH - 2 * margin - size) / (len(sizes) - 1)
    lefts = [margin + round(column * stride) for column in range(len(sizes))]

    nodes, knobs = [], 0
    for column, count in enumerate(sizes):
        first = (height - count * pitch + pitch - size) // 2
        each = sizes[column - 1] + 1 if column else 0
        for row in range(count):
            own = range(knobs, knobs + each)
            nodes.append(Node(column, row, lefts[column], first + row * pitch, own))
            knobs += each

    columns = [nodes[a:b] for a, b in pairwise(accumulate(sizes, initial=0))]
    links: dict[int, str] = {}
    for sources, targets in pairwise(columns):
        middle = (sources[0].left + size + targets[0].left) // 2
        leaving = [
            f"M{n.left + size} {y}C{middle} {y} " for n in sources for y in [n.top + size // 2]
        ]
        for node in targets:
            y = node.top + size // 2
            arriving = f"{middle} {y} {node.left} {y}"
            links.update(zip(node.knobs, [start + arriving for start in leaving], strict=False))
    return Layout(size, height, lefts, nodes, links)
