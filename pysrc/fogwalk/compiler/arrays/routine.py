"""A function that is compiled once, and run on whichever arrays of a `Memory` it is pointed at.

So the thirty blocks of a model, which differ only in their numbers, share one block's code.
"""

from array import array
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ...engine import Value
from ...engine.arrays import Shape
from .. import wasm
from ..memory import Memory
from ..wasm import INTEGER, assign, integer, plus
from .program import Program
from .rounded import Rounded
from .schedule import Schedule
from .tracing import Graph
from .views import Region, View, dense


class Slot(NamedTuple):
    """An array that is read or written: the first `shape` of one whose whole shape is `within`."""

    shape: Shape
    within: Shape = ()
    slides: bool = False  # it starts further along by however many numbers `run` is told


class Routine:
    """`function` is given an array for each of `reads`, and gives one for each of `writes`.

    Each is written as soon as it is worked out, so that what is read later can include it.
    `weights` are the Values that it uses. Each of the `calls` is a list of addresses: those to be
    read, those to be written, and then those of the weights or of others like them.
    """

    def __init__(
        self,
        memory: Memory,
        function: Callable[..., Sequence[Any]],
        reads: Sequence[Slot],
        writes: Sequence[Slot],
        weights: Sequence[Value],
        calls: Sequence[Sequence[int]],
    ) -> None:
        slots = [*reads, *writes, *(Slot(weight.shape) for weight in weights)]
        views = [view_of(str(number), slot) for number, slot in enumerate(slots)]
        regions: list[Region] = [view.region for view in views]
        graph, knobs = Graph(), {}
        for number, weight in enumerate(weights, len(reads) + len(writes)):
            if isinstance(weight.data, Rounded):
                regions[number] = weight.data.lease
            else:
                knobs[weight] = views[number]
        with graph.watching(knobs):
            outputs = graph.finish(function(*map(graph.given, views[: len(reads)])))
        schedule = Schedule(
            graph.nodes, 1, stores=[*zip(outputs, views[len(reads) :], strict=False)]
        )

        program = Program(memory)
        call, slide = wasm.PARAMETERS
        starts = {}
        for number, (region, slot) in enumerate(zip(regions, slots, strict=True)):
            address = wasm.load_integer(call, 4 * number)
            starts[region] = plus(address, slide) if slot.slides else address
        jobs = program.all_calls(schedule, starts)
        table = array("I", [address for addresses in calls for address in addresses]).tobytes()
        start, run = program.place(table), program.function()
        each = wasm.loop(call, end := run.local(INTEGER), 4 * len(slots), *jobs)
        run.code += [assign(call, integer(start)), assign(end, integer(start + len(table))), each]
        self.instance = program.start()

    def run(self, slide: int = 0) -> None:
        """Makes each of the calls in turn."""
        self.instance.run(0, 4 * slide)


def view_of(region: str, slot: Slot) -> View:
    return dense(region, (1, *(slot.within or slot.shape)))._replace(shape=(1, *slot.shape))
