"""Steps that workers take, away from the page, a short stretch at a time.

So a pause, a failed worker and divergence all cost the same: the steps that were on their way.
"""

from collections import deque
from collections.abc import Callable, Sequence
from time import perf_counter

from ..compiler.trainer import Trainer
from .history import Moment
from .run import BlewUp, Run, Stretch
from .steppers import Hear, Stepper

STRETCH_SECONDS = 0.25  # and a second more for each million knobs, which all come back each time
LONGEST_STRETCH = 40  # steps: cutting their batches has to fit in a frame
ORDERS_AHEAD = 2  # so that the workers never wait for the page
RETRIES = 2

# None if the pool has failed and ended, and an error if another would fare no better.
Report = Callable[[Stretch | Exception | None], None]


class WorkerPool:
    """Carries on from where a compiled trainer of arrays stands. Orders are met in turn.

    A browser's pool is web workers. This one does nothing until it is told to `work`.
    """

    def __init__(self, trainer: Trainer, report: Report) -> None:
        self.trainer, self.report = trainer, report
        self.backend = trainer.array_backend
        self.begin()

    def begin(self) -> None:
        self.snapshot = self.trainer.snapshot()
        self.orders: deque[tuple[range, Sequence[bytes]]] = deque()

    def order(self, steps: range, tests: Sequence[bytes] = ()) -> None:
        """Take these steps, and then find the loss on each batch of `tests`."""
        self.orders.append((steps, tests))

    def end(self) -> None:
        """At once. Nothing more is reported."""
        self.orders.clear()

    def work(self, clock: Callable[[], float] = perf_counter) -> None:
        steps, tests = self.orders.popleft()
        self.trainer.restore(self.snapshot)
        began = clock()
        losses, seconds = self.trainer.run(len(steps)), clock() - began
        self.snapshot, tested = self.trainer.snapshot(), [self.backend.loss_on([x]) for x in tests]
        self.report(Stretch(self.snapshot, losses, tested, seconds))


class Cores:
    """One stepper has them at a time: the one that asked last. Then the one before carries on."""

    def __init__(self, start_pool: Callable[[Trainer, Report], WorkerPool]) -> None:
        self.start_pool = start_pool
        self.queue: list[OnWorkers] = []

    def ask(self, stepper: "OnWorkers") -> None:
        self.rearrange([*(other for other in self.queue if other is not stepper), stepper])

    def leave(self, stepper: "OnWorkers") -> None:
        self.rearrange([other for other in self.queue if other is not stepper])

    def rearrange(self, queue: "list[OnWorkers]") -> None:
        before, self.queue = self.queue[-1:], queue
        if before != queue[-1:]:
            for stepper in before:
                stepper.end_pool()
            for stepper in queue[-1:]:
                stepper.start_pool()
            for stepper in queue[-2:]:
                if stepper.run and not stepper.run.finished:
                    stepper.hear(None)  # so that it can say whether it is waiting


class OnWorkers(Stepper):
    """For a compiled run of arrays. Only messages drive it, so it goes on in a hidden tab."""

    pool: WorkerPool | None = None
    reached: Moment | None = None  # by the pool

    def __init__(self, hear: Hear, cores: Cores) -> None:
        super().__init__(hear)
        self.cores, self.failures = cores, 0
        self.ordered = self.orders = 0  # the age that the orders reach, and how many are unmet

    @property
    def waiting(self) -> bool:  # type: ignore[override]
        return self in self.cores.queue[:-1]

    def start(self, run: Run) -> None:
        """Workers that stand where the run does are kept, as between two rounds of fresh points."""
        is_same, self.run = run is self.run and run.now is self.reached, run
        if self not in self.cores.queue:
            self.cores.ask(self)
        elif self.pool and is_same:
            self.order()
        elif self.pool:
            self.start_pool()

    def stop(self) -> None:
        self.run, self.failures = None, 0
        self.cores.leave(self)

    def start_pool(self) -> None:
        self.end_pool()
        if run := self.run:
            run.drop_steps()
            run.resume()
            self.pool, self.reached = self.cores.start_pool(run.trainer, self.receive), run.now
            self.ordered, self.orders = run.now.age, 0
            self.order()

    def end_pool(self) -> None:
        if self.pool:
            self.pool.end()
        self.pool = None

    def order(self) -> None:
        while (run := self.run) and self.pool and self.orders < ORDERS_AHEAD:
            if self.ordered >= run.goal:
                return
            each, seconds = run.steps_each, STRETCH_SECONDS + self.pool.backend.count / 1e6
            length = max(min(int(run.speed * seconds) + 2, LONGEST_STRETCH) // each, 1)
            test = min(run.next_milestone(self.ordered), run.goal)
            start, self.ordered = self.ordered, int(min(self.ordered + length, test))
            self.orders += 1
            tests = run.tests_at(self.ordered) if self.ordered == test else ()
            self.pool.order(range(start * each, self.ordered * each), tests)

    def receive(self, stretch: Stretch | Exception | None) -> None:
        if isinstance(stretch, Exception):
            return self.hear(stretch)
        if stretch is None or self.run is None:
            self.failures += 1
            if self.failures <= RETRIES:
                return self.start_pool()
            reason = "The browser keeps stopping the training. Close some other tabs."
            return self.hear(RuntimeError(reason))
        self.run.in_step = False  # the page's own trainer has been left behind
        try:
            self.run.accept(stretch)
        except BlewUp as error:
            return self.hear(error)
        self.reached, self.failures, self.orders = self.run.now, 0, self.orders - 1
        self.hear(None)  # first, since it may move the goal
        self.order()
