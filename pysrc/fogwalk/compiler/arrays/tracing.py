"""Traced arrays have a shape and no numbers, and write down what is done to them."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from math import prod
from typing import Any, NamedTuple, NoReturn

from ...engine import Value
from ...engine.arithmetic import is_positive
from ...engine.arrays import Array, Shape, Shaped, make, numbers_of, repeat
from ...engine.hints import HINTS
from ...engine.randomness import drawing
from ..chances import find_chances, opened
from ..memory import Memory
from ..symbols import Formula, Operand, TraceError, standing_in
from .rounded import Rounded
from .views import View, dense

MOVES = ("reshape", "transpose", "window", "repeat", "gather")  # these change no number
MOST_ROWS = 2**24  # a float32 holds every whole number up to here
# What a model may ask of its inputs, as it could of a NumPy array or of a Value.
METHODS = {*dir(Value), *HINTS} - {*Value.__slots__, "backward", "frozen", "history"}


class Node(NamedTuple):
    operation: str  # "given", "constant" (one number), "table" (a plain array), "rounded", or other
    shape: Shape
    operands: tuple[int, ...]
    detail: (
        Any  # the View of what is given, the constant, the table, or what else the operation takes
    )
    varies: bool  # from one example to the next


class Requirement(NamedTuple):
    """These numbers of each example are indices or labels, and must be among those allowed."""

    columns: Collection[int]
    allowed: range
    what: str


class Check(NamedTuple):
    """The same, for numbers that are worked out, and so can be checked only as the code runs."""

    array: Any  # which is traced
    allowed: range
    what: str


class Traced(Shaped, Operand):
    """It holds an index, so long traces free without recursion.

    While it is only some of an example's own numbers, `columns` says which, so they can be checked.
    """

    __slots__ = ("columns", "graph", "index")

    def __init__(self, graph: "Graph", node: Node, columns: Any = None) -> None:
        self.graph, self.shape, self.columns = graph, node.shape, columns
        self.index, self.is_mask = len(graph.nodes), False
        graph.nodes.append(node)

    def make(self, operation: str, shape: Shape, operands: Sequence[Any], *detail: Any) -> Any:
        first, *rest = operands
        for place, x in enumerate(operands):
            if isinstance(x, Rounded) and not (
                (operation, place) == ("product", 1) or (operation == "gather" and not x.is_turned)
            ):
                raise TraceError(
                    "Compiled code can use a rounded matrix only in x @ it or it[rows]."
                )
        if operation == "choose" and type(first) is float:
            return repeat(rest[0] if first > 0 else rest[1], shape)
        if operation == "gather" and len(first) > MOST_ROWS:
            raise TraceError(f"Compiled code picks among at most {MOST_ROWS:,} places at once.")
        # Half of backpropagation is "+ 0" and "× 1".
        if operation in ("add", "multiply") and not self.is_mask:
            neutral = float(operation == "multiply")
            if any(type(x) is float and x == neutral for x in operands):
                return self
        columns = None
        is_moved = operation in MOVES and first is self and self.columns is not None
        if is_moved and not any(isinstance(x, Traced) for x in rest):
            columns = make(operation, shape, [self.columns, *rest], *detail)
        indices = tuple(map(self.graph.index, operands))
        varies = any(self.graph.nodes[index].varies for index in indices)
        return Traced(self.graph, Node(operation, shape, indices, detail, varies), columns)

    def require(self, allowed: range, what: str) -> None:
        if self.columns is not None:
            columns = frozenset(map(int, numbers_of(self.columns)))
            self.graph.requirements.append(Requirement(columns, allowed, what))
        else:
            self.graph.checks.append(Check(self, allowed, what))

    def __getattr__(self, name: str) -> Any:
        if name not in METHODS or name.startswith("_"):
            raise AttributeError(f"A compiled model's inputs have no `{name}`.")

        def call(*arguments: Any, **named: Any) -> Any:
            result = found(*arguments, **named)
            has_slope = any(isinstance(x, Value) for x in (*arguments, *named.values()))
            return result if has_slope else bare(result)

        found = getattr(Value(self), name)
        return call if callable(found) else bare(found)

    def __matmul__(self, other: Any) -> Any:
        return NotImplemented if isinstance(other, Value) else (Value(self) @ other).data

    def __rmatmul__(self, other: Any) -> Any:
        return (other @ Value(self)).data

    def __array__(self, *arguments: Any, **named: Any) -> NoReturn:
        raise TraceError(
            "NumPy cannot work on a compiled model's inputs. For numpy.array(x) write Value(x)."
        )

    def __hash__(self) -> NoReturn:
        raise TraceError("Compiled code cannot look a number up in a dict. Index an array with it.")

    def tolist(self) -> Any:
        return [row.tolist() for row in self] if self.shape else self

    def __repr__(self) -> str:
        return f"Traced(shape={self.shape})"


def bare(x: Any) -> Any:
    return x.data if isinstance(x, Value) else x


class Graph:
    """The record being written: a flat list, with each node after its operands."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.requirements: list[Requirement] = []
        self.checks: list[Check] = []
        self.width = 0  # of an example, in numbers
        self.draws = False  # whether each example needs a key for its random numbers

    def given(self, view: View, varies: bool = False, columns: Any = None) -> Any:
        return Traced(self, Node("given", view.shape[1:], (), view, varies), columns)

    def example(self, shapes: Sequence[Shape]) -> list[Any]:
        """An example's arrays. They lie one after another, and then come the next example's."""
        arrays, self.width = [], sum(map(prod, shapes))
        for view in side_by_side("examples", shapes):
            shape = view.shape[1:]
            columns = array("d", range(view.start, view.start + prod(shape)))
            arrays.append(self.given(view, True, Array(columns, shape) if shape else columns[0]))
        return arrays

    def watching(self, knobs: dict[Value, View]) -> AbstractContextManager[None]:
        return standing_in(list(knobs), [self.given(view) for view in knobs.values()])

    @contextmanager
    def drawing(self, may_train: bool = False) -> Iterator[None]:
        """An example is being trained on if its key is positive."""
        key = self.given(side_by_side("keys", [()])[0], varies=True)
        with drawing(abs(key), is_positive(key) if may_train else 0.0) as draws:
            yield
        self.draws = draws.count > 0

    def finish(self, results: Sequence[Any]) -> list[int]:
        """The results' nodes, with any chance under a log kept open, as `chances.py` explains."""
        outputs, nodes = list(map(self.index, results)), self.nodes
        steps = tuple(
            (n.operation, n.detail) if n.operation == "constant" else (n.operation, *n.operands)
            for n in nodes
        )
        chances = find_chances(Formula(steps, ()), count_uses(nodes, outputs))
        if not chances:
            return outputs
        self.nodes, moved = [], list[int]()
        for index, node in enumerate(nodes):
            copy = Traced(self, node._replace(operands=tuple(moved[n] for n in node.operands)))
            moved.append(self.index(opened(copy) if index in chances else copy))
        for checked in {id(check.array): check.array for check in self.checks}.values():
            checked.index = moved[checked.index]
        return [moved[output] for output in outputs]

    def index(self, x: Any) -> int:
        x = bare(x)
        if isinstance(x, Array):
            x = Traced(self, Node("table", x.shape, (), x, False))
        elif isinstance(x, Rounded):
            x = Traced(self, Node("rounded", x.shape, (), x, False))
        elif not isinstance(x, Traced):
            x = Traced(self, Node("constant", (), (), float(x), False))
        if x.graph is not self:
            raise TraceError("Compiled code cannot keep an array for later. Use train_step for it.")
        return int(x.index)


def memory_of(nodes: Sequence[Node]) -> Memory | None:
    """Code that reads rounded matrices runs in the memory where they are."""
    memories = {node.detail.memory for node in nodes if node.operation == "rounded"}
    if len(memories) > 1:
        raise TraceError("Compiled code can use the rounded matrices of only one model.")
    return next(iter(memories), None)


def count_uses(nodes: Sequence[Node], outputs: Iterable[int]) -> list[int]:
    """How often each node is read on the way to the outputs. Dead nodes get 0."""
    uses = [0] * len(nodes)
    for output in outputs:
        uses[output] += 1
    for index in reversed(range(len(nodes))):
        for operand in nodes[index].operands if uses[index] else ():
            uses[operand] += 1
    return uses


def side_by_side(region: str, shapes: Sequence[Shape]) -> list[View]:
    """Views of arrays that follow each other in a region, as all of them do in the next example."""
    views, start, width = [], 0, sum(map(prod, shapes))
    for shape in shapes:
        view = dense(region, (1, *shape), start)
        views.append(view._replace(strides=(width, *view.strides[1:])))
        start += prod(shape)
    return views
