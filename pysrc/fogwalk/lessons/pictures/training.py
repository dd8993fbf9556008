"""What the three networks that train here have in common: workers, and a place in My work."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Any

from ...compiler import Trainer, flat
from ...engine import Adam, WarmThenCool, cross_entropy
from ...engine.losses import Loss
from ...engine.training import Point
from ...training.history import Moment
from ...training.run import Run
from ...ui.host import Host
from ...ui.run_figure import RunFigure
from ...ui.work import Card, Files
from .album import Album
from .models import Denoiser, Filters, Flat


class DigitRun(RunFigure[Run]):
    """Its knobs are too many to store on every change, so they are saved when it stops."""

    on_workers = True
    kind: type[Flat | Filters | Denoiser]
    last_step: int
    rate: float
    l2, batch_size = 0.0, 32
    loss: Loss = staticmethod(cross_entropy)
    slow_start = range(0)  # ages to stop at for a frame, so that the first steps can be watched

    def __init__(self, name: str, host: Host, album: Album) -> None:
        self.album, self.draft = album, host.work.draft(name)
        super().__init__(name, host)

    def point(self, number: int) -> Point:
        raise NotImplementedError

    @cached_property
    def model(self) -> Any:
        """Only its shape matters: the run holds the knobs."""
        return self.kind(None)

    @cached_property
    def trainer(self) -> Trainer:
        """One serves every seed, so that starting again compiles nothing."""
        schedule = WarmThenCool(self.last_step, 30)
        adam = Adam(self.model.parameters(), self.rate, l2=self.l2, schedule=schedule)
        return Trainer(self.model, self.points, adam, self.loss, self.batch_size)

    def new_run(self, past: Sequence[Moment]) -> Run:
        past = past or [Moment(0, knobs=flat(self.kind(Random(self.seed)).parameters()))]
        return Run(self.model, lambda: self.trainer, past=past)

    def plan(self) -> Iterator[object]:
        if "trainer" not in vars(self):
            self.points: list[Point] = []
            for number in self.album.learned:
                self.points.append(self.point(number))
                yield None
        for goal in (*self.slow_start, self.last_step):
            self.run.goal = goal
            yield self.run

    # In My work

    def begin(self) -> None:
        super().begin()
        self.saved: Moment | None = None
        self.item: Card | None = None  # that holds it
        self.draft.take_up(None)

    def files(self) -> Files:
        return {"run": json.dumps(super().keep())}

    def save(self) -> bool:
        """True if there was anything new."""
        if not (label := self.work_label()) or self.saved is self.run.now:
            return False
        self.saved, self.item = self.run.now, self.draft.save(label, self.files())
        return True

    def keep(self) -> Any:
        return self.item and {"version": 1, "item": self.item.id, "changed": self.item.changed}

    def flush(self) -> None:
        if not self.training:
            self.save()

    def leave(self) -> None:
        if self.save():
            self.host.store.put(self.name, json.dumps(self.keep()))

    def work_files(self) -> Files:
        """The item in hand is let go of, and so is itself the copy."""
        self.save()
        self.draft.take_up(None)
        return self.files()

    def restore(self, kept: Any) -> None:
        if self.training:
            return
        self.save()
        if kept and not (card := self.host.work.card(kept["item"])).deleted:
            self.open(card, self.host.work.files(card))
        else:
            self.clear()

    def take_back(self, card: Card, files: Files) -> None:
        self.halt()
        self.put_aside()
        self.open(card, files)

    def open(self, card: Card, files: Files) -> None:
        super().restore(json.loads(files["run"]))
        self.saved, self.item = self.run.now, card
        self.draft.take_up(card)
