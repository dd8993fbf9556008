"""Training that a crew carries out, a short stretch at a time.

Each stretch comes back whole and is checked before it counts. So pausing, a failed worker and a run
that blows up all cost the same thing: the steps that were still on their way.
"""

import math
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field
from time import perf_counter

from ...compiler.trainer import Snapshot, Trainer, is_finite
from ...training.crew import Crew, Report
from ...training.history import Moment
from ...ui.figure import Redraw
from ...ui.host import Host
from ...ui.slicing import Job

STRETCH_SECONDS = 0.25  # and a second more for each million knobs, which all come back each time
LONGEST_STRETCH = 40  # steps: cutting their batches has to fit in a frame
ORDERS_AHEAD = 2  # so that the crew never waits for the page
REDRAW_SECONDS = 0.2  # drawing takes a core from the crew
RECENT_STEPS = 50
RETRIES = 2


@dataclass
class Log:
    steps: int = 0
    history: list[Moment] = field(default_factory=list)  # of the steps at which it was tested
    recent: list[float] = field(default_factory=list)  # the latest batches' losses

    @property
    def train_loss(self) -> float | None:
        """Early on it falls so fast that a long average would be out of date."""
        latest = self.recent[-(self.steps // 10 + 1) :]
        return sum(latest) / len(latest) if latest else None

    @property
    def test_loss(self) -> float | None:
        return self.history[-1].test_loss if self.history else None


class Cores:
    """One relay has them at a time: the one that asked last. Then the one before carries on."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.queue: list[Relay] = []

    def ask(self, relay: "Relay") -> None:
        self.rearrange([*(other for other in self.queue if other is not relay), relay])

    def leave(self, relay: "Relay") -> None:
        self.rearrange([other for other in self.queue if other is not relay])

    def rearrange(self, queue: "list[Relay]") -> None:
        before, self.queue = self.queue[-1:], queue
        if before != queue[-1:]:
            for relay in before:
                relay.suspend()
            for relay in queue[-1:]:
                relay.resume()


class Relay:
    """A subclass says how to `prepare` its trainer, and what to test it on."""

    trainer: Trainer
    worst_loss = math.inf  # anything above this has blown up

    def __init__(self, cores: Cores, goal: int, log: Log | None = None) -> None:
        self.cores, self.goal, self.log = cores, goal, log or Log()
        self.touch: Callable[[Redraw], None] = lambda redraw: None
        self.preparing, self.job = self.prepare(), Job(cores.host)
        self.crew: Crew | None = None
        self.now: Snapshot | None = None  # the last that passed its check
        self.speed = 0.0  # steps a second
        self.trouble = ""
        self.failures, self.drawn = 0, 0.0

    def prepare(self) -> Iterator[None]:
        """Make `trainer`, and compile it."""
        raise NotImplementedError

    def next_test(self, step: int) -> int:
        return self.goal

    def tests_at(self, step: int) -> Sequence[bytes]:
        return ()

    def accept(self, report: Report) -> None:
        """A stretch has passed its check, and is in the log."""

    def rest(self) -> None:
        """It has paused, finished or given up."""

    @property
    def running(self) -> bool:
        return self in self.cores.queue

    @property
    def waiting(self) -> bool:
        return self in self.cores.queue[:-1]

    @property
    def finished(self) -> bool:
        return self.log.steps >= self.goal

    def start(self) -> None:
        if not self.finished:
            self.trouble, self.failures = "", 0
            self.cores.ask(self)

    def stop(self, trouble: str = "") -> None:
        if self.running:
            self.trouble = trouble
            self.cores.leave(self)
            self.rest()
            self.touch(Redraw.GROUP)

    def reconsider(self) -> None:
        """The rate or the goal has changed, so the orders on their way are out of date."""
        if self.crew:
            self.suspend()
            self.resume()

    def hand_back(self) -> None:
        """Give the model what it has learned."""
        if self.now:
            self.trainer.restore(self.now)
            self.trainer.store()

    def suspend(self) -> None:
        self.job.drop()
        if self.crew:
            self.crew.end()
        self.crew = None
        self.touch(Redraw.MOVING)

    def resume(self) -> None:
        self.job.start(self._hire())

    def compile(self) -> Generator[None, None, bool]:
        """Go on with `prepare` from wherever it was left. False if it has failed."""
        try:
            for _ in self.preparing:  # not `yield from`, which would close it on a pause
                yield
        except (ValueError, MemoryError) as error:
            self.preparing = self.prepare()
            self.stop(str(error) or "There is not enough memory for this model.")
            return False
        return True

    def _hire(self) -> Iterator[None]:
        if not (yield from self.compile()):
            return
        self.now = self.now or self.trainer.snapshot()
        self.trainer.restore(self.now)
        self.crew = self.cores.host.start_crew(self.trainer, self._hear)
        self.ordered, self.orders = self.log.steps, 0
        if not self.log.history and (tests := self.tests_at(self.ordered)):
            self.orders += 1
            self.crew.order(range(0), tests)
        self._order(self.crew)
        self.touch(Redraw.MOVING)

    def _order(self, crew: Crew) -> None:
        seconds = STRETCH_SECONDS + crew.backend.count / 1e6
        length = min(int(self.speed * seconds) + 2, LONGEST_STRETCH)
        while self.orders < ORDERS_AHEAD and self.ordered < self.goal:
            test = min(self.next_test(self.ordered), self.goal)
            steps = range(self.ordered, min(self.ordered + length, test))
            self.ordered, self.orders = steps.stop, self.orders + 1
            crew.order(steps, self.tests_at(test) if steps.stop == test else ())

    def _hear(self, report: Report | None) -> None:
        if report is None:
            self.failures += 1
            if self.failures <= RETRIES:
                return self.reconsider()
            return self.stop("The browser keeps stopping the training. Close some other tabs.")
        mean = sum(report.losses) / max(len(report.losses), 1)
        if not (max(mean, sum(report.tests)) < self.worst_loss and is_sound(report)):
            return self.stop("The loss shot up, so training stopped. Try a lower learning rate.")
        self.now, self.failures, self.orders = report.snapshot, 0, self.orders - 1
        self._note(report)
        self.accept(report)
        if self.finished:
            return self.stop()
        if self.crew:
            self._order(self.crew)
        if report.tests or perf_counter() > self.drawn + REDRAW_SECONDS:
            self.drawn = perf_counter()
            self.touch(Redraw.MOVING)

    def _note(self, report: Report) -> None:
        log = self.log
        log.steps, log.recent = report.snapshot.steps, [*log.recent, *report.losses][-RECENT_STEPS:]
        if report.tests:
            log.history.append(Moment(log.steps, log.train_loss, sum(report.tests)))
        if report.losses:
            speed = len(report.losses) / max(report.seconds, 1e-3)
            self.speed = 0.7 * (self.speed or speed) + 0.3 * speed


def is_sound(report: Report) -> bool:
    return math.isfinite(sum(report.losses) + sum(report.tests)) and is_finite(
        report.snapshot.arrays[0]
    )
