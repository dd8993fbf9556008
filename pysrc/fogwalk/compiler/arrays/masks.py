"""Finds the work that a constant mask makes needless, such as the hidden half of attention.

The last two axes of an array are cut into a grid of blocks. Going forward, a block is *known* if
all its numbers are sure to be 0, 1 or infinite. Going back, it is *wanted* unless each of its
readers can do without it, as a sum can without zeros. A job then covers only the wanted blocks.

A hidden number is taken to be finite. If it is not, plain code gives nan, and this may not.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import ceil, inf, prod
from typing import Any

from ...engine.arrays import Array, Shape
from ..symbols import apply
from .fusing import is_elementwise
from .loops import COMBINE, PIECE
from .tracing import Node

Block = tuple[int, int]  # its row and its column in the grid
Box = tuple[range, ...]  # a stretch of each of a job's last axes
EXACT = (0.0, 1.0, inf, -inf)  # float32 and Python agree on what comes of these
MOST_STRIPS = 8  # each has kernels of its own


class Masks:
    """`boxes` are the rows and columns to work out, for each node that is not wanted whole.

    `product_boxes` are rows, depths and columns, for each product that can skip some.
    """

    def __init__(self, nodes: Sequence[Node], uses: Sequence[int], outputs: Iterable[int]) -> None:
        self.nodes = nodes
        self.known: dict[int, dict[Block, float]] = {}
        self.wanted: defaultdict[int, set[Block]] = defaultdict(set)
        self.boxes: dict[int, list[Box]] = {}
        self.product_boxes: dict[int, list[Box]] = {}
        live = [index for index, count in enumerate(uses) if count]
        for index in live:
            if known := self.find_known(nodes[index]):
                self.known[index] = known
        if self.known:
            self.want_whole(*outputs)
            for index in reversed(live):
                self.pass_back(index)

    def find_known(self, node: Node) -> dict[Block, float]:
        if node.operation == "table":
            return even_blocks(node.detail)
        if not any(operand in self.known for operand in node.operands):
            return {}
        if is_swap(node):
            return {block[::-1]: x for block, x in self.known[node.operands[0]].items()}
        if not is_elementwise(node):
            return {}
        results = {block: self.result_in(block, node) for block in grid(node.shape)}
        return {block: x for block, x in results.items() if x in EXACT}

    def result_in(self, block: Block, node: Node) -> Any:
        numbers = [self.number_in(block, operand) for operand in node.operands]
        match node.operation, numbers:
            case "repeat", [number]:
                return number
            case "choose", [float(test), if_positive, otherwise]:
                return if_positive if test > 0 else otherwise
            case _ if None not in numbers:
                return apply(node.operation, *numbers)
            case ("multiply", [0, _] | [_, 0]) | ("divide", [0, _]):
                return 0.0
            case ("add" | "subtract", [number, None]) | ("add", [None, number]):
                return number if number in (inf, -inf) else None
        return None

    def number_in(self, block: Block, index: int) -> Any:
        node = self.nodes[index]
        return node.detail if node.operation == "constant" else self.known.get(index, {}).get(block)

    def pass_back(self, index: int) -> None:
        node = self.nodes[index]
        covered = in_rows(node.shape, self.wanted[index])
        if covered != grid(node.shape):
            self.boxes[index] = row_boxes(node.shape, covered)
        if is_swap(node):
            self.wanted[node.operands[0]] |= swapped(covered)
        elif is_elementwise(node):
            for operand in node.operands:
                is_alike = self.nodes[operand].shape[-2:] == node.shape[-2:]
                self.wanted[operand] |= covered if is_alike else grid(self.nodes[operand].shape)
        elif node.operation in COMBINE and self.is_along_rows(node):
            _, neutral = COMBINE[node.operation]
            self.wanted[node.operands[0]] |= self.all_but(neutral, node.operands[0])
        elif node.operation == "product" and self.nodes[node.operands[1]].operation != "rounded":
            self.cut_product(index, covered)
        else:
            self.want_whole(*node.operands)

    def cut_product(self, index: int, covered: set[Block]) -> None:
        """It can skip what is not wanted of it, or else the zeros of one of its operands."""
        node = self.nodes[index]
        left, right = node.operands
        a, b = self.nodes[left].shape, self.nodes[right].shape
        height, depth, width = range(a[-2]), range(a[-1]), range(b[-1])
        from_left, from_right = grid(a), grid(b)
        if covered != grid(node.shape):
            columns = column_boxes(node.shape, covered)
            self.product_boxes[index] = [(down, depth, across) for down, across in columns]
        elif (blocks := in_rows(a, self.all_but(0.0, left))) != from_left:
            self.product_boxes[index] = [(*box, width) for box in row_boxes(a, blocks)]
            from_left = blocks
        elif (blocks := in_columns(b, self.all_but(0.0, right))) != from_right:
            self.product_boxes[index] = [(height, *box) for box in column_boxes(b, blocks)]
            from_right = blocks
        self.wanted[left] |= from_left
        self.wanted[right] |= from_right

    def is_along_rows(self, reduction: Node) -> bool:
        return reduction.shape[-2:] == (*self.nodes[reduction.operands[0]].shape[-2:-1], 1)

    def all_but(self, number: float, index: int) -> set[Block]:
        known = self.known.get(index, {})
        return {block for block in grid(self.nodes[index].shape) if known.get(block) != number}

    def want_whole(self, *indices: int) -> None:
        for index in indices:
            self.wanted[index] = grid(self.nodes[index].shape)


def is_swap(node: Node) -> bool:
    """Of the last two axes."""
    count = len(node.shape)
    return node.operation == "transpose" and node.detail[0][-2:] == (count - 1, count - 2)


def strips(size: int) -> list[range]:
    """They start where a loop's pieces do, so a sum is added up in the same order as if uncut."""
    step = PIECE * ceil(size / PIECE / MOST_STRIPS)
    starts = range(0, max(size - step // 2, 1), step)  # a short remainder joins the last
    return [range(*ends) for ends in pairwise([*starts, size])]


@lru_cache(maxsize=256)
def sides(shape: Shape) -> list[list[range]]:
    return [strips(size) for size in (1, 1, *shape)[-2:]]


def grid(shape: Shape) -> set[Block]:
    rows, columns = sides(shape)
    return set(product(range(len(rows)), range(len(columns))))


def even_blocks(table: Array) -> dict[Block, float]:
    """The blocks of a matrix that hold one exact number throughout."""
    rows, columns = sides(table.shape)
    if min(len(rows), len(columns)) < 2 or prod(table.shape[:-2]) > 1:
        return {}
    numbers, width, known = table.numbers, table.shape[-1], {}
    for (i, down), (j, across) in product(enumerate(rows), enumerate(columns)):
        starts = [row * width + across.start for row in down]
        first, count = numbers[starts[0]], len(across)
        if first in EXACT and all(numbers[at : at + count].count(first) == count for at in starts):
            known[i, j] = first
    return known


def spans(shape: Shape, blocks: set[Block]) -> list[range]:
    """In each row of the grid, from the first of these blocks to the last. None is empty."""
    rows, _ = sides(shape)
    found = ([j for i, j in blocks if i == row] or [0] for row in range(len(rows)))
    return [range(min(columns), max(columns) + 1) for columns in found]


def in_rows(shape: Shape, blocks: set[Block]) -> set[Block]:
    """All that is covered if each row of the grid is one job."""
    return {(i, j) for i, span in enumerate(spans(shape, blocks)) for j in span}


def row_boxes(shape: Shape, blocks: set[Block]) -> list[Box]:
    rows, columns = sides(shape)
    ends = [(columns[span[0]].start, columns[span[-1]].stop) for span in spans(shape, blocks)]
    return [(down, range(*across)) for down, across in zip(rows, ends, strict=True)]


def in_columns(shape: Shape, blocks: set[Block]) -> set[Block]:
    return swapped(in_rows((shape[-1], shape[-2]), swapped(blocks)))


def column_boxes(shape: Shape, blocks: set[Block]) -> list[Box]:
    return [box[::-1] for box in row_boxes((shape[-1], shape[-2]), swapped(blocks))]


def swapped(blocks: set[Block]) -> set[Block]:
    return {(j, i) for i, j in blocks}
