"""The back end for models that work on arrays."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...engine.losses import one_number
from ...engine.training import Point
from ..backend import Backend
from ..checks import check_is_point, check_steady
from ..module import floats
from ..symbols import hiding_the_step, slopes_of
from ..turning import rule_of
from ..update import MOST_STEPS
from .cores import Team, count_cores, needs_threads
from .descent import WORK_TO_A_CALL, ArrayDescent, Entry
from .examples import Examples, examples_of
from .forms import form_of
from .tracing import Graph, side_by_side

MOST_BATCH_BYTES = 2**28
MOST_KEPT_BYTES = 2**22  # of batches that come round again: small steps outrun the making of them


class ArrayBackend(Backend):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        check_is_point(self.batches.points[0])
        self.examples = examples_of(self.batches.points)
        if 4 * self.examples.width * self.batches.size > MOST_BATCH_BYTES:
            raise ValueError(
                f"{self.batches.size:,} points to a step is too many. Give a batch_size."
            )
        self.form = form_of(self.model, self.knobs, self.loss)
        self.cores = count_cores()
        self.team: Team | None = None
        self.made: dict[int, bytes] = {}
        self.graph, self.slopes, self.mean = self._trace()
        check_steady(lambda _: self._trace()[0].nodes, [0], self.model, self.loss)
        self.examples.require(self.graph.requirements)

    def compile(self) -> Iterator[None]:
        rule = rule_of(self.optimizer, self.knobs)
        descent = ArrayDescent(self.graph.nodes, self.batches.size, self.examples.width, self.count)
        yield from descent.write(self.slopes, self.mean, rule)
        yield
        self.descent = descent
        self.most_steps = min(MOST_STEPS, descent.queued, WORK_TO_A_CALL // (descent.work + 1) + 1)
        self.start(descent, descent.update)

    def take_steps(self, first_batch: int, steps: int) -> None:
        batches = map(self.batch, range(first_batch, first_batch + steps))
        if not (team := self._team()):
            self.instance.write(self.descent.queue, b"".join(batches))
            return self.instance.run(Entry.STEPS, steps)
        for step, batch in enumerate(batches):
            team.find_slopes(batch)
            self.instance.run(Entry.UPDATE, step)

    def batch(self, step: int) -> bytes:
        """What the module's queue holds for this step."""
        index = step % len(self.batches)
        if index in self.made:
            return self.made[index]
        places = list(self.batches.places(index))
        batch = self._pack(self.examples, places, 1 / len(places))
        if len(self.batches) * len(batch) <= MOST_KEPT_BYTES:
            self.made[index] = batch
        return batch

    def held_back(self, points: Sequence[Point]) -> list[bytes]:
        """Batches for the queue, whose losses add up to the mean loss of these points."""
        examples = examples_of(points)
        if examples.shapes != self.examples.shapes:
            raise ValueError(
                f"Points have the shapes {self.examples.shapes}, not {examples.shapes}."
            )
        examples.require(self.graph.requirements)
        places, size = range(len(points)), self.descent.capacity
        return [
            self._pack(examples, places[at : at + size], 1 / len(points)) for at in places[::size]
        ]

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
        return total

    def _team(self) -> Team | None:
        if not (self.team and self.team.is_alive()) and needs_threads(self.descent, self.cores):
            self.team = Team(self.descent, self.instance, self.cores)
        return self.team

    def _pack(self, examples: Examples, places: Sequence[int], share: float) -> bytes:
        padding = self.descent.capacity - len(places)
        rows = examples.rows([*places, *[places[-1]] * padding])
        return rows + floats([share]) * len(places) + bytes(4 * padding)

    def _trace(self) -> tuple[Graph, list[Any], int]:
        graph, (model, loss, views) = Graph(), self.form
        turned = [knob for knob, view in views.items() if view.start < self.turned]
        with graph.watching(views), hiding_the_step(self.optimizer):
            inputs, answer = graph.example(self.examples.shapes)
            part = one_number(loss(model(inputs), answer))
            part *= graph.given(side_by_side("shares", [()])[0], varies=True)
            slopes = {
                views[knob]._replace(region="slopes"): slope
                for knob, slope in zip(turned, slopes_of(part, turned), strict=True)
                if type(slope) is not float  # as for a knob that the loss does not use
            }
            mean, *nodes = graph.finish([part, *slopes.values()])
            return graph, list(zip(nodes, slopes, strict=True)), mean
