"""One model learning, a stretch at a time.

A stretch counts only once it has been checked, and a step depends on nothing but its count. So a
run is the same however its work is cut up, and whoever takes its steps.
"""

import math
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from time import perf_counter
from typing import Any, NamedTuple

from ..compiler.divergence import RUNAWAY, Watch
from ..compiler.knobs import flat, knobs_of, shaped
from ..compiler.trainer import Snapshot, Trainer
from ..engine.training import Model, Point
from .checkpoint import snapshot_of, with_snapshot
from .history import Grade, Moment, extended, next_milestone, with_losses

Measure = Callable[[Sequence[float]], Grade]  # is given every knob's number, in the model's order


class Stretch(NamedTuple):
    """Some steps that have been taken."""

    snapshot: Snapshot  # after them
    losses: Sequence[float]  # before each
    tests: Sequence[float]  # the loss on each held-back batch, after them
    seconds: float  # that the steps took


class BlewUp(Exception):
    """Training has diverged. The run has gone back to a healthy moment."""


class Run:
    """`make_trainer` is called at the first step. Its optimizer must turn all of the model's knobs.

    Where `measure` gives no training loss, the mean over the latest batches stands in. `past` is a
    history to carry on from. With `rewinds`, each moment of the history keeps its knobs.
    """

    now: Moment
    goal: float = math.inf  # the age that a stepper trains it to
    worst_loss = RUNAWAY  # it has diverged if batch after batch does worse than this
    recipe: Any = None  # is noted on each new moment
    seconds = 0.0  # spent on steps, since the run was made or opened
    speed = 0.0  # steps a second, lately

    def __init__(
        self,
        model: Model,
        make_trainer: Callable[[], Trainer],
        measure: Measure = lambda knobs: Grade(),
        past: Sequence[Moment] = (),
        *,
        in_epochs: bool = False,
        rewinds: bool = False,
    ) -> None:
        self.model, self.make_trainer, self.measure = model, make_trainer, measure
        self.in_epochs, self.rewinds = in_epochs, rewinds
        self.parameters = knobs_of(model)
        self.history = list(past) or [Moment(0, knobs=flat(self.parameters))]
        self.in_model = () if past else self.history[0].knobs
        self.history[-1] = self.measured(self.history[-1])
        self.go_to(self.history[-1])

    # Where it stands

    @property
    def finished(self) -> bool:
        return self.now.age >= self.goal

    @property
    def so_far(self) -> list[Moment]:
        """The history up to now, which is all of it unless the run has been rewound."""
        return [*(moment for moment in self.history if moment.age < self.now.age), self.now]

    def model_now(self) -> Any:
        return self.model_at(self.now.knobs)

    def model_at(self, knobs: Sequence[float]) -> Any:
        """The model, with these numbers on its knobs."""
        if knobs is not self.in_model:
            datas = shaped(self.parameters, array("f", knobs))
            for knob, data in zip(self.parameters, datas, strict=True):
                knob.data = data
            self.in_model = knobs
        return self.model

    def go_to(self, moment: Moment) -> None:
        """Set out from here, as with a new rate: divergence goes back no further.

        Later moments stay in the history until training goes on.
        """
        self.now, self.watch = moment, Watch(moment, self.worst_loss)
        self.next_checkpoint = moment.age
        self.drop_steps()

    def replace_now(self, moment: Moment) -> None:
        self.now = moment
        self.history = self.so_far

    def set_knobs(self, knobs: Sequence[float]) -> None:
        """Change the knobs by hand, and keep the age."""
        self.drop_steps()
        edited = self.measured(self.now._replace(knobs=array("f", knobs)))
        if is_beyond_measure(edited) or not math.hypot(*knobs) < RUNAWAY:
            raise BlewUp
        self.replace_now(edited)
        self.go_to(edited)

    # What a subclass may decide

    def next_milestone(self, age: int) -> int:
        """The next age that the history keeps, and that workers stop at to test it."""
        return next_milestone(age)

    def next_stop(self, affordable: int) -> float:
        """The age at which to measure next, in a frame that has time for this many steps."""
        return math.inf

    def tests_at(self, age: int) -> Sequence[bytes]:
        """Batches from `array_backend.held_back`, whose losses add up to the held-back loss."""
        return ()

    def optimizer_state(self) -> "tuple[array[float], ...]":
        """What the optimizer takes up."""
        return self.now.optimizer_state

    def measured(self, moment: Moment) -> Moment:
        train_loss, test_loss, measures = self.measure(moment.knobs)
        if train_loss is not None:
            moment = moment._replace(train_loss=train_loss, recent_losses=())
        test_loss = moment.test_loss if test_loss is None else test_loss
        return moment._replace(test_loss=test_loss, measures=measures)

    # Its trainer

    @cached_property
    def trainer(self) -> Trainer:
        return self.make_trainer()

    def drop_trainer(self) -> None:
        """Have another made, as for a new optimizer or size of batch."""
        vars(self).pop("trainer", None)
        self.drop_steps()

    def prepare(self) -> Iterator[None]:
        """Compile, with pauses. If it is left half done, the next call carries on."""
        while not self.trainer.prepare():
            yield

    def feed(self, points: Iterable[Point]) -> None:
        """Learn from these from now on, with no new compiling. Earlier losses are no guide."""
        self.trainer.feed(points)
        self.go_to(self.now)

    def resume(self) -> None:
        """Put the trainer where the run stands."""
        self.trainer.run(0)
        knobs, blank = self.now.knobs, self.trainer.optimizer.blank_memory
        state = self.optimizer_state() or [array("f", [x]) * len(knobs) for x in blank]
        self.trainer.restore(snapshot_of(knobs, state, self.now.age * self.steps_each))
        self.in_step = True

    def store(self) -> None:
        """Give the model and its optimizer what has been learned."""
        self.drop_steps()
        self.resume()
        self.trainer.store()
        self.in_model = self.now.knobs

    # Steps

    @property
    def steps_each(self) -> int:
        """Steps to one unit of age."""
        return len(self.trainer.batches) if self.in_epochs else 1

    def drop_steps(self) -> None:
        """Forget any that have not yet counted."""
        self.taken: list[float] = []  # their losses
        self.taking = 0.0  # seconds
        self.in_step = False  # whether the trainer has been told where the run stands

    def train(self, goal: int, most_steps: float = math.inf) -> int:
        """Train here until the age `goal`, and measure there. Gives the count of steps taken.

        With `most_steps` it may stop short, and a later call carries on.
        """
        if goal <= self.now.age:
            return 0
        wanted = (goal - self.now.age) * self.steps_each
        if len(self.taken) > wanted:  # the goal has come nearer meanwhile
            self.drop_steps()
        if not self.in_step:
            self.resume()
        count, began = int(min(wanted - len(self.taken), most_steps)), perf_counter()
        self.taken += self.trainer.run(count)
        self.taking += perf_counter() - began
        if len(self.taken) == wanted:
            tests = [self.trainer.array_backend.loss_on([x]) for x in self.tests_at(goal)]
            self.accept(Stretch(self.trainer.snapshot(), self.taken, tests, self.taking))
        return count

    def accept(self, stretch: Stretch) -> None:
        """Every step comes through here, wherever it was taken."""
        before, (snapshot, losses, tests, seconds) = self.now, stretch
        if before.age >= self.next_checkpoint:
            loss = max(losses[0], before.train_loss or -math.inf)
            self.watch.consider(before, loss, before.age * self.steps_each)
            self.next_checkpoint = self.next_milestone(before.age)
        age, test_loss = snapshot.steps // self.steps_each, sum(tests) if tests else None
        moment = Moment(age, test_loss=test_loss, recipe=self.recipe)
        moment = with_losses(moment, [*before.recent_losses, *losses], snapshot.steps)
        moment = self.measured(with_snapshot(moment, snapshot))
        if is_beyond_measure(moment) or self.watch.has_diverged(losses, snapshot):
            self.replace_now(self.watch.healthy)
            self.go_to(self.now)
            raise BlewUp
        past = self.so_far
        past[-1] = before if self.rewinds else before.faded()
        self.history, self.now = extended(past, moment, self.next_milestone), moment
        self.taken, self.taking, self.seconds = [], 0.0, self.seconds + seconds
        speed = len(losses) / max(seconds, 1e-3)
        self.speed = 0.7 * (self.speed or speed) + 0.3 * speed


def is_beyond_measure(moment: Moment) -> bool:
    return not (abs(moment.train_loss or 0.0) < RUNAWAY and math.isfinite(moment.test_loss or 0.0))
