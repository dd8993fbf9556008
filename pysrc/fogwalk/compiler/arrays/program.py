"""Gives a schedule's arrays their memory, and writes the calls that do its jobs."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Mapping
from typing import Any

from ..memory import Memory
from ..module import Module, floats
from ..wasm import Function, integer
from .kernel import Kernel, Pointer
from .schedule import Job, Schedule
from .views import Region

KERNELS_TO_A_PAUSE = 4  # a few milliseconds of writing


class Program(Module):
    def __init__(self, shared: Memory | None = None) -> None:
        super().__init__(shared)
        self.kernels: dict[tuple[Any, ...], Function] = {}
        self.tables: dict[bytes, int] = {}
        self.scratches: dict[int, int] = {}
        self.free: defaultdict[int, list[int]] = defaultdict(list)  # addresses, by size

    def scratch(self, size: int) -> int:
        """Memory for a kernel to use while it runs."""
        if size not in self.scratches:
            self.scratches[size] = self.reserve(size)
        return self.scratches[size]

    def calls(
        self, schedule: Schedule, given: Mapping[Any, bytes]
    ) -> Generator[None, None, list[bytes]]:
        """Code for all the jobs, with the named regions at the `given` addresses. It pauses often.

        An array's memory is used again after its last reader, while it is still in the cache.
        """
        matrices = (node.detail for node in schedule.nodes if node.operation == "rounded")
        starts: dict[Region, bytes] = {x.lease: integer(x.address) for x in matrices} | {**given}
        for table, numbers in schedule.tables.items():
            if (content := floats(numbers)) not in self.tables:
                self.tables[content] = self.place(content)
            starts[table] = integer(self.tables[content])
        last_job = {view.region: job for job in schedule.jobs for view in job.views}
        taken: dict[int, int] = {}
        code = []
        for job in schedule.jobs:
            regions = dict.fromkeys(view.region for view in job.views)
            own = [r for r in regions if isinstance(r, int) and r in schedule.sizes]
            for region in own:
                if region not in taken:
                    free = self.free[size := schedule.sizes[region]]
                    taken[region] = free.pop() if free else self.reserve(4 * size)
                    starts[region] = integer(taken[region])
            written = len(self.kernels)
            code.append(self.call(job, starts))
            for region in own:
                if last_job[region] is job:
                    self.free[schedule.sizes[region]].append(taken[region])
            if len(self.kernels) > written and written % KERNELS_TO_A_PAUSE == 0:
                yield
        return code

    def all_calls(self, schedule: Schedule, given: Mapping[Any, bytes]) -> list[bytes]:
        """The same, with no pause."""
        code: list[bytes] = []

        def write() -> Iterator[None]:
            code.extend((yield from self.calls(schedule, given)))

        list(write())
        return code

    def call(self, job: Job, starts: Mapping[Region, bytes]) -> bytes:
        key = (type(job.kernel), len(job.views), job.kernel)
        if key not in self.kernels:
            kernel = Kernel(self.function(len(job.views)), self.constant, self.scratch)
            job.kernel.write(kernel, kernel.pointers)
            self.kernels[key] = kernel.function
        pointers = (Pointer(starts[view.region]).moved(view.start) for view in job.views)
        return self.kernels[key].call(*(pointer.address() for pointer in pointers))
