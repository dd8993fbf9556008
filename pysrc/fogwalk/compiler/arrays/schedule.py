"""Turns a graph for one example into the jobs of a pass, which takes several examples at once."""

from collections.abc import Iterator, Sequence
from math import ceil, prod
from typing import Any, NamedTuple

from ...engine.arrays import Shape, numbers_of
from ...engine.indexing import Move
from ..symbols import Formula, Step
from .eight_bits import RoundedProduct, RoundedRows
from .fusing import REDUCTIONS, find_stored, is_elementwise
from .loops import COPY, ZERO, Loop
from .masks import Masks
from .products import product_kernel
from .rows import Rows
from .tracing import Node, count_uses
from .views import Axis, View, axes_of, dense, merged

Output = tuple[int, View]  # a node, and where it goes
SPARSE = ("scatter", "unwindow")  # these add a few numbers to an array of zeros
ROWS_TO_A_PASS = 64  # enough to pay for fetching the weights, and few enough to stay in the cache


class Job(NamedTuple):
    kernel: Any  # what to do, with no addresses: equal kernels share their code
    views: Sequence[View]  # the target, then what is read


class Term(NamedTuple):
    node: int
    target: View  # which it is added to
    is_direct: bool  # its own kernel adds it there, with no loop


class Schedule:
    """`totals` are added to their targets, summed over the examples. `results` are copied, last.

    `stores` are copied as soon as they are worked out.
    """

    def __init__(
        self,
        nodes: Sequence[Node],
        examples: int,
        totals: Sequence[Output] = (),
        results: Sequence[Output] = (),
        stores: Sequence[Output] = (),
    ) -> None:
        self.nodes, self.examples = nodes, examples
        self.jobs: list[Job] = []
        self.views: dict[int, View] = {}
        self.sizes: dict[int, int] = {}  # of each region that is worked out
        self.tables: dict[int, Sequence[float]] = {}  # the numbers of each that is constant
        outputs = [index for index, _ in (*totals, *results, *stores)]
        self.uses = count_uses(nodes, outputs)
        self.masks = Masks(nodes, self.uses, outputs)
        self.opened: set[int] = set()  # nodes that are only ever worked out as their terms

        terms = [term for index, target in totals for term in self.terms(index, target)]
        # A sum of sparse arrays is a total too, so that each of them costs only its own numbers.
        seen = list(nodes)
        for index in reversed(self.find_sparse()):
            if index not in self.opened:
                seen[index] = nodes[index]._replace(operation="total", operands=())
                self.views[index] = self.allot(index)
                terms[:0] = self.terms(index, self.views[index], is_own=True)
        uncleared = dict(self.views)

        whole = {index for index, _ in (*results, *stores)}
        whole.update(n for term in terms if term.is_direct for n in nodes[term.node].operands)
        stored = find_stored(seen, whole, [term.node for term in terms if not term.is_direct])
        tasks = [*((index, None, False) for index in stored if index not in self.views), *terms]
        waiting = sorted(stores, key=lambda store: store[0])
        for index, target, is_direct in sorted(tasks, key=lambda task: task[0]):
            while waiting and waiting[0][0] < index:
                done, place = waiting.pop(0)
                self.copy(self.views[done], place)
            if target is None:
                self.views[index] = self.store(index)
                continue
            if isinstance(target.region, int) and (total := uncleared.pop(target.region, None)):
                self.jobs.append(Job(Loop(ZERO, axes_of(total.shape, [total])), [total]))
            if is_direct:
                self.work_out(index, target, adds=True)
            else:
                self.loop(index, target, "sum", adds=True)
        for index, target in (*waiting, *results):
            self.copy(self.views[index], target)

    def shape(self, index: int) -> Shape:
        return (self.examples if self.nodes[index].varies else 1, *self.nodes[index].shape)

    def allot(self, index: int) -> View:
        self.sizes[index] = prod(self.shape(index))
        return dense(index, self.shape(index))

    def is_plain_sum(self, index: int) -> bool:
        operation, _, operands, *_ = self.nodes[index]
        return operation == "add" and self.shape(operands[0]) == self.shape(operands[1])

    def find_sparse(self) -> list[int]:
        sparse: dict[int, bool] = {}  # whether each has one reader only
        for index, node in enumerate(self.nodes):
            is_sum = any(map(sparse.get, node.operands)) and self.is_plain_sum(index)
            if self.uses[index] and (is_sum or node.operation in SPARSE):
                sparse[index] = self.uses[index] == 1
        return list(sparse)

    def terms(self, root: int, target: View, is_own: bool = False) -> Iterator[Term]:
        """Parts that add up to a node. Each can go straight to the target, and need no storing."""
        pending = [(root, target)]
        while pending:
            index, target = pending.pop()
            node, target = self.nodes[index], target.spread(self.shape(index))
            first = node.operands[0] if node.operands else index
            match node.operation if self.uses[index] == 1 or (is_own and index == root) else None:
                case "add" if self.is_plain_sum(index):
                    pending += [(operand, target) for operand in node.operands]
                case "sum":
                    pending.append((first, target))
                case "transpose":
                    back = Move("transpose", node.shape, *node.detail).undone(node.shape)
                    pending.append((first, target.transpose(back.detail)))
                case "unwindow":
                    pending.append((first, target.window(node.detail[0], self.shape(first))))
                case "reshape" if reshaped := target.reshape(self.shape(first)):
                    pending.append((first, reshaped))
                case "product" if self.nodes[node.operands[1]].operation == "rounded":
                    yield Term(index, target, is_direct=False)
                    continue
                case "product" | "scatter":
                    yield Term(index, target, is_direct=True)
                case _:
                    yield Term(index, target, is_direct=False)
                    continue
            self.opened.add(index)

    def store(self, index: int) -> View:
        node, shape = self.nodes[index], self.shape(index)
        if node.operation == "given":
            given: View = node.detail
            return given._replace(shape=shape)
        if node.operation == "rounded":
            return dense(node.detail.lease, shape)
        if node.operation in ("constant", "table"):
            self.tables[index] = numbers_of(node.detail)
            return dense(index, shape)
        if node.operation == "transpose":
            return self.views[node.operands[0]].transpose(*node.detail)
        if node.operation == "window":
            return self.views[node.operands[0]].window(node.detail[0], shape)
        if node.operation == "reshape" and (view := self.views[node.operands[0]].reshape(shape)):
            return view
        self.work_out(index, view := self.allot(index))
        return view

    def work_out(self, index: int, target: View, adds: bool = False) -> None:
        node = self.nodes[index]
        if is_elementwise(node):
            return self.loop(index, target)
        if node.operation in REDUCTIONS:
            return self.loop(node.operands[0], target, node.operation)
        views = [self.views[operand] for operand in node.operands]
        first, last = self.nodes[node.operands[0]], self.nodes[node.operands[-1]]
        if node.operation == "reshape":
            self.copy(views[0], dense(index, views[0].shape))
        elif node.operation == "product" and last.operation == "rounded":
            self.rounded_product(target, views[0], views[1], back=not last.detail.is_turned)
        elif node.operation == "gather" and first.operation == "rounded":
            outer = axes_of(views[1].shape, [target.part(slice(-1)), views[1]])
            self.jobs.append(Job(RoundedRows(outer, *first.shape), [target, *views]))
        elif node.operation == "product":
            self.product_in_boxes(index, target, views[0], views[1], adds)
        elif node.operation == "gather":
            self.rows(target, views[0], views[1], back=False)
        else:
            self.rows(views[0], target, views[1], back=True)

    def copy(self, source: View, target: View) -> None:
        views = [target, source]
        self.jobs.append(Job(Loop(COPY, axes_of(target.shape, views)), views))

    def loop(self, root: int, target: View, reduction: str = "sum", adds: bool = False) -> None:
        """One job for a node and all the element-wise work before it that has not been stored."""
        members, pending = set(), [root]
        while pending:
            if (index := pending.pop()) not in members:
                members.add(index)
                pending += () if index in self.views else self.nodes[index].operands
        views = [target]
        steps: list[Step] = []
        place: dict[int, int] = {}
        for index in sorted(members):
            node, place[index] = self.nodes[index], len(steps)
            if node.operation == "constant":
                steps.append(("constant", node.detail))
            elif index in self.views:
                steps.append(("input", len(views) - 1))
                views.append(self.views[index])
            elif node.operation == "repeat":
                place[index] = place[node.operands[0]]
            else:
                steps.append((node.operation, *(place[operand] for operand in node.operands)))
        formula = Formula(tuple(steps), (place[root],))
        for box in self.masks.boxes.get(root, [()]):
            cut = [view.spread(self.shape(root)).cut(*box) for view in views]
            self.jobs.append(Job(Loop(formula, axes_of(cut[0].shape, cut), reduction, adds), cut))

    def product_in_boxes(self, index: int, target: View, a: View, b: View, adds: bool) -> None:
        whole = range(a.shape[-2]), range(a.shape[-1]), range(b.shape[-1])
        for down, deep, across in self.masks.product_boxes.get(index, [whole]):
            self.product(target.cut(down, across), a.cut(down, deep), b.cut(deep, across), adds)

    def product(self, target: View, a: View, b: View, adds: bool) -> None:
        *stack, height, width = target.shape
        depth = a.shape[-1]
        *c_stack, c_down, c_across = target.strides
        *a_stack, a_down, a_deep = a.spread((*stack, height, depth)).strides
        *b_stack, b_deep, b_across = b.spread((*stack, depth, width)).strides
        axes = [
            *map(Axis, stack, zip(c_stack, a_stack, b_stack, strict=True)),
            Axis(height, (c_down, a_down, 0)),
            Axis(depth, (0, a_deep, b_deep)),
            Axis(width, (c_across, 0, b_across)),
        ]
        self.jobs.append(Job(product_kernel(merged(axes), adds), [target, a, b]))

    def rounded_product(self, target: View, a: View, b: View, back: bool) -> None:
        *rows, width = target.shape
        outer = axes_of(tuple(rows), [target.part(slice(-1)), a.part(slice(-1))])
        *stack, down = outer or [Axis(1, (0, 0))]
        deep, across = Axis(a.shape[-1], (0, a.strides[-1])), Axis(width, (target.strides[-1], 0))
        kernel = RoundedProduct(tuple(stack), down, deep, across, back)
        self.jobs.append(Job(kernel, [target, a, b]))

    def rows(self, gathered: View, table: View, numbers: View, back: bool) -> None:
        split = len(numbers.shape)
        shape = (max(gathered.shape[0], table.shape[0], numbers.shape[0]), *numbers.shape[1:])
        outer = axes_of(shape, [gathered.part(slice(split)), table.part(slice(1)), numbers])
        rows = [gathered.part(slice(split, None)), table.part(slice(2, None))]
        inner = axes_of(rows[0].shape, rows[::-1] if back else rows)
        kernel = Rows(outer, inner, table.shape[1], table.strides[1], back)
        self.jobs.append(Job(kernel, [gathered, table, numbers]))


def examples_to_a_pass(nodes: Sequence[Node], examples: int) -> int:
    """So that `examples` fall into equal passes, each with about ROWS_TO_A_PASS rows."""
    shared = [  # what comes from weights that all the examples share
        node
        for node in nodes
        if node.operation in ("product", "gather") and node.varies
        if not all(nodes[operand].varies for operand in node.operands)
    ]
    rows = max(map(rows_of, shared), default=1)
    # An RNN gathers many rows at once, but then does most of its work on one at a time.
    if 5 * sum(work_in(node, nodes) for node in shared if rows_of(node) == 1) > work_of(nodes):
        rows = 1
    passes = ceil(examples / max(1, ROWS_TO_A_PASS // rows))
    return ceil(examples / passes)


def rows_of(node: Node) -> int:
    return node.shape[-2] if len(node.shape) > 1 else 1


def work_of(nodes: Sequence[Node]) -> int:
    """Roughly, the arithmetic operations for one example."""
    return sum(work_in(node, nodes) for node in nodes if node.varies)


def work_in(node: Node, nodes: Sequence[Node]) -> int:
    if node.operation == "product":
        return prod(node.shape) * 2 * nodes[node.operands[0]].shape[-1]
    return prod(node.shape) * is_elementwise(node)
