"""Decides which element-wise results are stored. The rest join the loops that read them."""

from collections import defaultdict
from collections.abc import Sequence

from ...engine.arithmetic import PRIMITIVES
from .tracing import Node

REDUCTIONS = ("sum", "largest")
SLOW = ("cos", "divide", "exp", "log", "power", "scramble", "sin", "tanh")
WORTH_REDOING = 5  # operations, for each loop that reads the result
LONGEST_RUN = 100  # operations in one loop


def is_elementwise(node: Node) -> bool:
    return node.operation in PRIMITIVES or node.operation == "repeat"


def find_stored(nodes: Sequence[Node], whole: set[int], looped: Sequence[int]) -> list[int]:
    """The nodes that need a place in memory, if some are wanted `whole` and some in a loop."""
    needed = set(whole)
    readers: defaultdict[int, set[int]] = defaultdict(set)  # the loops that read each node
    for number, index in enumerate(looped):
        readers[index].add(-1 - number)
    for index in reversed(range(len(nodes))):
        node = nodes[index]
        if index not in needed and index not in readers:
            continue
        if not is_elementwise(node):
            needed.add(index)
        loops = {index} if index in needed or len(readers[index]) > 1 else readers[index]
        for operand in node.operands:
            is_same_size = is_as_large(nodes[operand], node)
            if node.operation in REDUCTIONS or (is_elementwise(node) and is_same_size):
                readers[operand] |= loops
            elif not (is_elementwise(node) and nodes[operand].operation == "constant"):
                needed.add(operand)

    # What several loops read is stored too, unless it comes quickly from one array of its size.
    cost: dict[int, int] = {}
    sources: dict[int, set[int]] = {}
    for index in sorted(readers.keys() - needed):
        node = nodes[index]
        own = WORTH_REDOING + 1 if node.operation in SLOW else 1
        work = own + sum(cost.get(operand, 0) for operand in set(node.operands))
        large = [n for n in node.operands if is_as_large(nodes[n], node)]
        reads = {source for operand in large for source in sources.get(operand, {operand})}
        is_slow_to_redo = work > WORTH_REDOING or len(reads) > 1
        if work > LONGEST_RUN or (len(readers[index]) > 1 and is_slow_to_redo):
            needed.add(index)
        else:
            cost[index], sources[index] = work, reads
    return sorted(needed)


def is_as_large(operand: Node, node: Node) -> bool:
    return (operand.shape, operand.varies) == (node.shape, node.varies)
