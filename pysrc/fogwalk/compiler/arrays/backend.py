"""The back end for models that work on arrays."""

import math
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from ...engine.batches import Batches
from ...engine.randomness import keys_for
from ...engine.training import Point
from ..backend import Backend
from ..checks import check_is_point, check_steady
from ..leftovers import leaving_no_symbols
from ..module import floats
from ..turning import rule_of
from ..update import MOST_STEPS
from .agreement import check_agreement
from .cores import Team, count_cores, needs_threads
from .descent import WORK_TO_A_CALL, ArrayDescent, Entry
from .examples import Examples, examples_of
from .forms import form_of
from .objective import Objective
from .schedule import work_of

MOST_PLAIN_WORK = 3_000_000  # operations: about a second of train_step
HUGE = 2**26  # knobs: each core would need a copy and its slopes, and each halving more slopes
MOST_BATCH_BYTES = 2**28
MOST_KEPT_BYTES = 2**22  # of batches that come round again: small steps outrun the making of them


class ArrayBackend(Backend):
    def __init__(self, *arguments: Any, seed: int = 0) -> None:
        super().__init__(*arguments)
        check_is_point(self.batches.points[0])
        self.examples = examples_of(self.batches.points)
        if 4 * self.examples.width * self.batches.size > MOST_BATCH_BYTES:
            raise ValueError(
                f"{self.batches.size:,} points to a step is too many. Give a batch_size."
            )
        self.form = form_of(self.model, self.knobs, self.loss, self.turned_knobs)
        self.seed, self.cores = seed, count_cores()
        self.team: Team | None = None
        self.made: dict[int, bytes] = {}
        with leaving_no_symbols(self.model, self.loss):
            self.objective = self._trace()
            self.graph = self.objective.graph
            check_steady(lambda _: self._trace().graph.nodes, [0], self.model, self.loss)
            self.examples.require(self.graph.requirements)
            has_plain_meaning = check_agreement(
                self.form, self.model, self.batches.points, self.loss
            )
        work = (work_of(self.graph.nodes) + self.count) * self.batches.size
        self.can_run_plain = has_plain_meaning and work <= MOST_PLAIN_WORK

    def compile(self) -> Iterator[None]:
        rule = rule_of(self.optimizer, self.knobs)
        descent = ArrayDescent(
            self.graph.nodes, self.batches.size, self.examples.width, self.count, self.graph.draws
        )
        if self.is_sparing and self.count > HUGE:
            descent.parts = 1
        yield from descent.write(self.objective.slopes, self.objective.loss, rule)
        yield
        self.descent = descent
        self.most_steps = min(MOST_STEPS, descent.queued, WORK_TO_A_CALL // (descent.work + 1) + 1)
        self.start(descent, descent.update)

    def feed(self, batches: Batches[Point]) -> None:
        self.examples, self.made = self._like_the_first(batches.points), {}

    def run(self, first_step: int, paces: "array[float]") -> Sequence[float]:
        losses = super().run(first_step, paces)
        if self.graph.checks and math.isnan(sum(losses)):
            self._check(self.batch(first_step + list(map(math.isnan, losses)).index(True)))
        return losses

    def take_steps(self, first_step: int, steps: int) -> None:
        batches = map(self.batch, range(first_step, first_step + steps))
        if not (team := self._team()):
            self.instance.write(self.descent.queue, b"".join(batches))
            return self.instance.run(Entry.STEPS, steps)
        for step, batch in enumerate(batches):
            team.find_slopes(batch)
            self.instance.run(Entry.UPDATE, step)

    def batch(self, step: int) -> bytes:
        """What the module's queue holds for this step."""
        index = step % len(self.batches)
        keys = self._keys(self.seed, step, self.descent.capacity)
        if not (batch := self.made.get(index)):
            places = list(self.batches.places(index))
            shares = self.objective.shares(self.examples, places, keys)
            batch = self._pack(self.examples, places, shares)
            # Labels that are hidden at random give other shares at each step.
            is_steady = not keys or self.objective.labels is None
            if is_steady and len(self.batches) * len(batch) <= MOST_KEPT_BYTES:
                self.made[index] = batch
        return batch + floats(keys)

    def held_back(self, points: Sequence[Point]) -> list[bytes]:
        """Batches for the queue, whose losses add up to the mean loss of these points."""
        examples = self._like_the_first(points)
        places, size = range(len(points)), self.descent.capacity
        # A negative key turns dropout off.
        keys = [-key for key in self._keys("scoring", 0, len(points) + size)]
        shares = self.objective.shares(examples, places, keys)
        parts = (slice(start, start + size) for start in places[::size])
        return [self._pack(examples, places[at], shares[at]) + floats(keys[at]) for at in parts]

    def loss_on(self, batches: Iterable[bytes]) -> float:
        """With the knobs as they stand now. Nothing is compiled."""
        total = 0.0
        for batch in batches:
            if self.descent.is_long and (team := self._team()):
                team.find_loss(batch)
            else:
                self.instance.write(self.descent.queue, batch)
                self.instance.run(Entry.LOSS, 0)
            total += array("f", self.instance.read(self.descent.loss, 4))[0]
            if self.graph.checks and math.isnan(total):
                self._check(batch)
                break
        return total

    def _team(self) -> Team | None:
        if not (self.team and self.team.is_alive()) and needs_threads(self.descent, self.cores):
            self.team = Team(self.descent, self.instance, self.cores)
        return self.team

    def _like_the_first(self, points: Sequence[Point]) -> Examples:
        examples = examples_of(points)
        if examples.shapes != self.examples.shapes:
            raise ValueError(
                f"Points have the shapes {self.examples.shapes}, not {examples.shapes}."
            )
        examples.require(self.graph.requirements)
        return examples

    def _pack(self, examples: Examples, places: Sequence[int], shares: list[float]) -> bytes:
        padding = self.descent.capacity - len(places)
        rows = examples.rows([*places, *[places[-1]] * padding])
        return rows + floats(shares) + bytes(4 * padding)

    def _keys(self, seed: int | str, step: int, count: int) -> list[float]:
        return list(islice(keys_for(seed, step), count)) if self.graph.draws else []

    def _check(self, batch: bytes) -> None:
        keys = array("f", batch[-4 * self.descent.capacity :])  # unread, if the model draws none
        self.objective.name_the_bad_index(batch, keys, self.numbers())

    def _trace(self) -> Objective:
        point = self.batches.points[0]
        return Objective(self.form, self.optimizer, self.turned, self.examples, point)
