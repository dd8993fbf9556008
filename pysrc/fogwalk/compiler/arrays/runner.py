"""Runs a finished graph on one example after another."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod

from ...engine import Value
from ...engine.arrays import Shape, numbers_of
from ...engine.randomness import keys_for
from ..knobs import count
from ..module import floats
from ..wasm import integer
from .examples import require_all
from .program import Program
from .schedule import Schedule, examples_to_a_pass
from .tracing import Graph, Requirement, count_uses, memory_of, side_by_side
from .views import View


class Runner:
    """The last of the `outputs` are `kept` for the next call. The others are its results.

    `examples` is how many `rows` will usually be given. `numbers` are as for `load`.
    """

    def __init__(
        self,
        graph: Graph,
        outputs: Sequence[int],
        knobs: dict[Value, View],
        kept: Sequence[Shape] = (),
        examples: int = 1,
        numbers: "array[float] | bytes | None" = None,
        checks: bool = True,
    ) -> None:
        self.graph, self.knobs, self.checks = graph, knobs, graph.checks if checks else []
        self.results = [graph.nodes[n].shape for n in outputs[: len(outputs) - len(kept)]]
        self.width, self.result_width = graph.width, sum(map(prod, self.results))
        self.to_a_pass = examples_to_a_pass(graph.nodes, 1 if kept else examples)
        outputs = [*(check.array.index for check in self.checks), *outputs]
        self.reads_knobs = any(
            uses and node.operation == "given" and node.detail.region == "knobs"
            for node, uses in zip(graph.nodes, count_uses(graph.nodes, outputs), strict=True)
        )
        self.ready, self.first_numbers, self.passes = False, numbers, 0
        self.compiling = self._compile(outputs, kept)

    def prepare(self) -> bool:
        """Do the next part of compiling, so a page can stay responsive. True once it is done."""
        next(self.compiling, None)
        return self.ready

    def load(self, numbers: "array[float] | bytes | None" = None) -> None:
        """Take the knobs' own numbers as they are now, or these, from `Trainer.numbers`."""
        if not self.ready:
            self.first_numbers = numbers
            return
        self.instance.write(self.at["kept"], bytes(self.kept_bytes))
        if not self.reads_knobs:
            return
        if numbers is not None:
            content = numbers if isinstance(numbers, bytes) else floats(numbers)
            if len(content) != 4 * count(self.knobs):
                raise ValueError(f"There are {count(self.knobs)} knobs, not {len(content) // 4}.")
            return self.instance.write(self.at["knobs"], content)
        for knob, view in self.knobs.items():  # one by one, as a model may be huge
            self.instance.write(self.at["knobs"] + 4 * view.start, floats(numbers_of(knob.data)))

    def rows(self, content: bytes, examples: int, keys: Sequence[float] = ()) -> "array[float]":
        """All the results of each example in turn, from all its inputs as float32.

        Only indices that are worked out are checked. Without `keys`, each call draws anew.
        """
        for _ in self.compiling:
            pass
        numbers, size, instance = array("f"), 4 * self.width, self.instance
        for done in range(0, examples, self.to_a_pass):
            now = min(self.to_a_pass, examples - done)
            if size:
                instance.write(self.at["examples"], content[done * size : (done + now) * size])
            if self.graph.draws:
                own = keys[done : done + now] or islice(keys_for("scoring", self.passes), now)
                instance.write(self.at["keys"], floats(own))
                self.passes += 1
            instance.run(0, 0)
            if self.checks:
                found = array("f", instance.read(self.at["checked"], 4 * now * self.checked_width))
                require_all(self.requirements, found, self.checked_width)
            numbers.frombytes(instance.read(self.at["results"], 4 * now * self.result_width))
        return numbers

    def _compile(self, outputs: Sequence[int], kept: Sequence[Shape]) -> Iterator[None]:
        many, nodes = self.to_a_pass, self.graph.nodes
        checked = side_by_side("checked", [check.array.shape for check in self.checks])
        self.requirements = [
            Requirement(range(view.start, view.start + prod(view.shape)), check.allowed, check.what)
            for view, check in zip(checked, self.checks, strict=True)
        ]
        views = checked + side_by_side("results", self.results) + side_by_side("kept", kept)
        targets = [view._replace(shape=(many, *view.shape[1:])) for view in views]
        schedule = Schedule(nodes, many, results=list(zip(outputs, targets, strict=True)))
        yield
        self.kept_bytes = 4 * sum(map(prod, kept))
        self.checked_width = sum(prod(view.shape) for view in checked)
        sizes = {
            "examples": 4 * many * self.width,
            "keys": 4 * many,
            "checked": 4 * many * self.checked_width,
            "results": 4 * many * self.result_width,
            "kept": self.kept_bytes,
            "knobs": 4 * count(self.knobs) * self.reads_knobs,
        }
        program = Program(memory_of(nodes))
        self.at = {region: program.reserve(size) for region, size in sizes.items()}
        code = yield from program.calls(schedule, {r: integer(at) for r, at in self.at.items()})
        program.function().code += code
        self.instance, self.ready = program.start(), True
        self.load(self.first_numbers)
