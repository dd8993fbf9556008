"""A whole run in one call: in short stretches, so that it can be watched, stopped and saved."""

import math
import sys
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from time import perf_counter

from ..engine import SGD, cross_entropy, train_step
from ..engine.interrupts import uninterrupted
from ..engine.losses import Loss
from ..engine.optimizers import Diverged
from ..engine.pacing import ENDED, has_ended
from ..engine.showing import Losses
from ..engine.training import Model, Point
from .checks import LARGEST_FLOAT32
from .divergence import Watch, is_sound
from .trainer import Trainer

STRETCH_SECONDS = 0.1  # compiled code is deaf to Ctrl+C until it returns
QUIET_SECONDS = 1.0  # a run that is over by then needs no progress bar

# Each is shown a run's losses so far, in place of a progress bar. A cell draws them as they come.
onlookers: list[Callable[[list[float]], None]] = []


class WentBack(Diverged):
    def __str__(self) -> str:
        return f"Training diverged, so it went back to step {self.args[0]:,}. Try a smaller rate."


def fit(
    model: Model,
    points: Iterable[Point],
    optimizer: SGD,
    steps: int = 1000,
    loss: Loss = cross_entropy,
    batch_size: int | None = None,
    *,
    shuffle: bool = True,
    seed: int = 0,
    progress: bool = True,
    all_cores: bool = False,
) -> list[float]:
    """Take `steps` steps like `train_step`, compiled, and return the loss before each.

    With a `batch_size`, the points are shuffled and each step takes the next that many, round and
    round. The optimizer counts the steps, so the next call carries on where this one ends.
    A huge model gets `all_cores` only if asked, since each needs its own copy of the knobs.
    """
    if steps < 0 or steps % 1:
        raise ValueError(f"Cannot take {steps} steps.")
    steps = int(steps)
    trainer = Trainer(model, points, optimizer, loss, batch_size, seed, shuffle)
    trainer.backend.is_sparing = not all_cores
    if steps and has_ended(optimizer.schedule, optimizer.steps):
        raise ValueError(ENDED)
    if steps and has_ended(optimizer.schedule, optimizer.steps + steps - 2):
        early = "The schedule reaches a rate of zero before this run ends."
        warnings.warn(early, RuntimeWarning, stacklevel=2)
    losses = Losses()
    try:
        with closing(stretches(trainer, steps, last=True)) as run:
            for stretch in with_progress_bar(run, steps) if progress else run:
                losses += stretch
                for onlooker in onlookers if progress else ():
                    onlooker(losses)
    except Diverged as warning:
        warnings.warn(warning, stacklevel=2)
        losses += [math.nan] * (steps - len(losses))
    return losses


def stretches(
    trainer: Trainer, steps: int, last: bool = False, worst_loss: float | None = None
) -> Generator[list[float], None, None]:
    """Yields the losses of a few steps at a time, and raises `Diverged` at a step that blows up.

    However it ends, the model and the optimizer are left at the last good step. If this is the
    `last` use of the trainer, it may be left empty. With a `worst_loss` it is watched as the pages'
    runs are, and goes back to a healthy step, whatever memory that takes.
    """
    if steps and trainer.backend.is_large and worst_loss is None:
        yield from checked_steps(trainer, steps, last)
    elif steps:
        yield from checkpointed_steps(trainer, steps, worst_loss)


def checked_steps(trainer: Trainer, steps: int, last: bool) -> Generator[list[float], None, None]:
    """A large model has no room for a checkpoint, so each step is checked before it is taken."""
    backend = trainer.backend
    for knob in backend.turned_knobs:
        knob.grad = 0.0
    trainer.run(0)
    earlier = trainer.steps - backend.steps_passed()
    try:
        backend.take_over()
        for step in range(trainer.steps, trainer.steps + steps):
            losses = trainer.run(1)
            if earlier + backend.steps_passed() == step:
                raise Diverged(step + 1)
            yield losses
    finally:
        with uninterrupted():
            trainer.steps = trainer.optimizer.steps = earlier + backend.steps_passed()
            backend.store(last)


def checkpointed_steps(
    trainer: Trainer, steps: int, worst_loss: float | None
) -> Generator[list[float], None, None]:
    trainer.run(0)
    good, end, length = trainer.snapshot(), trainer.steps + steps, 1
    watch = None if worst_loss is None else Watch(good, worst_loss)
    try:
        while good.steps < end:
            count, began = min(length, end - good.steps), perf_counter()
            losses = trainer.run(count)
            pace = count / max(perf_counter() - began, 1e-4)  # a browser's clock is coarse
            length = max(1, min(16 * count, int(pace * STRETCH_SECONDS)))
            now = trainer.snapshot()
            if watch:
                watch.consider(good, losses[0], good.steps)
                if watch.has_diverged(losses, now):
                    good = watch.healthy
                    raise WentBack(good.steps)
            elif not is_sound(losses, now):
                trainer.restore(good)
                length = max(1, count // 16)
                if count > 1:
                    continue  # over the same ground in shorter stretches, to find the step
                losses, now = [plain_step(trainer)], trainer.snapshot()
                if not (abs(losses[0]) < LARGEST_FLOAT32 and now.is_finite()):
                    raise Diverged(good.steps + 1)
            good = now
            yield losses
    finally:
        with uninterrupted():
            trainer.restore(good)
            trainer.store()


def plain_step(trainer: Trainer) -> float:
    """Python's floats reach farther than float32, and may get past a step that it cannot."""
    if not trainer.backend.can_run_plain:
        return math.nan
    trainer.store()
    before = trainer.steps
    batch = trainer.batches[before % len(trainer.batches)]
    with warnings.catch_warnings(action="ignore", category=Diverged):
        loss = train_step(trainer.model, batch, trainer.optimizer, trainer.loss, trainer.seed)
    trainer.load()
    return loss if trainer.steps > before else math.nan


def with_progress_bar(run: Iterator[list[float]], steps: int) -> Generator[list[float], None, None]:
    began, done = perf_counter(), 0
    for losses in run:
        yield losses
        done += len(losses)
        if perf_counter() - began > QUIET_SECONDS and sys.platform != "emscripten":
            break
    if done == steps:
        return
    from tqdm import tqdm  # not in the browser, and slow to import

    every = 0.1 if sys.stderr.isatty() else 2.0  # seconds: a log keeps each one
    with tqdm(total=steps, initial=done, unit=" steps", mininterval=every) as bar:
        for losses in run:
            bar.set_postfix_str(f"loss {sum(losses) / len(losses):.4g}", refresh=False)
            bar.update(len(losses))
            yield losses
