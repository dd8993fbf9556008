"""Train, Pause and Reset, for every figure that has them."""

import math
from collections.abc import Iterator
from time import perf_counter

from ..training.run import BlewUp, Run
from ..training.steppers import InFrame
from ..training.workers import OnWorkers
from .controls import button
from .figure import Figure, Redraw, action, view
from .host import Host
from .markup import Html, join
from .slicing import Job

REDRAW_SECONDS = 0.2  # drawing takes a core from the workers


class TrainingFigure(Figure):
    """A subclass has a `plan`, and a way to `begin`. What its `work_label` names is never lost.

    Give it the page's host if it uses workers, or if its plan has long work.
    """

    on_workers = False  # or else in the frame
    frame_seconds = 0.007  # that its steps may take of each
    train_label = "Train"
    blow_up = "The loss shot up, so it went back to step {age:,}. Try a lower learning rate."

    trouble = ""  # why it stopped, if it did not want to

    def __init__(self, name: str, host: Host | None = None) -> None:
        self.name, self.host = name, host or Host()
        self.job, self.drawn = Job(self.host), 0.0
        hear = self._hear
        self.stepper = OnWorkers(hear, self.host.cores) if self.on_workers else InFrame(hear)

    def plan(self) -> Iterator[object]:
        """What is left to do. It is long work, which yields each run to be trained to its goal.

        Pause drops it, and Train asks for it again.
        """
        raise NotImplementedError

    def begin(self) -> None:
        """Forget what has been trained."""
        raise NotImplementedError

    @property
    def done(self) -> bool:
        """Whether Train has to start again."""
        return False

    def due(self, seconds: float, reduced_motion: bool) -> float:
        """The age to reach in this frame, if it is to go slowly enough to watch."""
        return math.inf

    def moved_on(self) -> None:
        """Another stretch of steps has counted."""

    @action
    def train(self) -> None:
        if self.done:
            self.reset()
        if not self.training:
            self.training, self.trouble = True, ""
            self.resume()

    @action
    def pause(self) -> None:
        self.halt()

    @action
    def reset(self) -> None:
        self.put_aside()
        self.clear()

    def clear(self) -> None:
        """Call `put_aside` first, and before changing any setting that the work is kept with."""
        self.halt()
        self.trouble = ""
        self.begin()

    def halt(self) -> None:
        self.training = False
        self.suspend()

    def suspend(self) -> None:
        """Drop the plan and the steps on their way. `resume` carries on, unless it is paused."""
        self.playing = False
        self.job.drop()
        self.stepper.stop()

    def resume(self) -> None:
        if self.training:
            self.rest_of_plan = self.plan()
            self.job.start(self._to_next_run())

    def tick(self, seconds: float, reduced_motion: bool) -> Redraw:
        self.has_moved = False
        self.stepper.work(self.due(seconds, reduced_motion), self.frame_seconds)
        return Redraw.MOVING if self.has_moved else Redraw.NOTHING

    def _to_next_run(self) -> Iterator[object]:
        try:
            for news in self.rest_of_plan:
                if not isinstance(news, Run):
                    yield news
                elif not news.finished:
                    yield from news.prepare() if self.on_workers else ()
                    self.stepper.start(news)
                    self.playing = not self.on_workers
                    break
            else:
                self.halt()
        except (ValueError, MemoryError) as error:
            self._give_up(error)
        self.touch()

    def _hear(self, error: Exception | None) -> None:
        run, self.has_moved = self.stepper.run, True
        if run is None:
            return
        self.moved_on()
        if error:
            self._give_up(error, run.now.age)
            self.touch()
        elif run.finished:
            self.playing = False
            self.job.start(self._to_next_run())
        elif self.on_workers and (self.stepper.waiting or perf_counter() > self.drawn):
            self.drawn = perf_counter() + REDRAW_SECONDS
            self.touch(Redraw.MOVING)

    def _give_up(self, error: Exception, age: int = 0) -> None:
        self.halt()
        reason = self.blow_up.format(age=age) if isinstance(error, BlewUp) else str(error)
        self.trouble = reason or "There is not enough memory for this model."

    @property
    def hold_up(self) -> str:
        """Why it is not training, if that is not the reader's doing."""
        waiting = self.stepper.waiting
        return "It is waiting while another figure trains." if waiting else self.trouble

    def more_buttons(self) -> Html | None:
        """To go before Reset."""

    @view
    def buttons(self) -> Html:
        """None ever disappears or turns off, so the keyboard keeps its place."""
        train, pause = (None, "primary") if self.training else ("primary", None)
        return join(
            button(self.train_label, f"{self.name}.train", class_=train),
            button("Pause", f"{self.name}.pause", class_=pause),
            self.more_buttons(),
            button("Reset", f"{self.name}.reset"),
        )
