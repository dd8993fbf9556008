"""What every figure of this part shares: a GPT of its own, taught in stages, and kept."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ....ui.controls import readout
from ....ui.figure import action, view
from ....ui.host import Host
from ....ui.markup import Html
from ....ui.training_figure import TrainingFigure
from ....ui.work import Label
from ...school import School, Stage

STEPS_A_SECOND = 200  # roughly, for weighing one piece of work against another
SAVE_EVERY = 10  # changes, while it trains


class Schooled(TrainingFigure):
    """Views read only `results`, so they cost no compiling. Each setting has stages of its own."""

    on_workers = True
    blow_up = "Its numbers ran away, so it went back to step {age:,}. Reset gives it another start."

    title: str  # for My work
    remembered: tuple[str, ...] = ()  # the reader's settings, which are plain data
    seed = 0
    unsaved = 0  # changes
    results: dict[str, Any]

    def __init__(self, name: str, host: Host) -> None:
        super().__init__(name, host)
        self.begin()

    def new_school(self) -> School:
        raise NotImplementedError

    def stages(self) -> dict[str, Stage]:
        """Those that the present settings call for, each under what the model does in it."""
        raise NotImplementedError

    def verdict(self) -> str:
        """What there is to say once it is done."""
        raise NotImplementedError

    def made_by_hand(self) -> Sequence[str]:
        """What the reader has put in, in a few words each."""
        return ()

    def begin(self) -> None:
        self.school, self.results = self.new_school(), {}

    @property
    def last(self) -> Stage:
        return [*self.stages().values()][-1]

    @property
    def done(self) -> bool:
        return self.last.name in self.results.get("done", ())

    def mark_done(self) -> None:
        self.results["done"] = sorted({*self.results.get("done", ()), self.last.name})

    @contextmanager
    def changing(self) -> Iterator[None]:
        """If it is training, it goes on with the new settings. The old ones keep their place."""
        self.suspend()
        self.trouble = ""
        yield
        self.resume()

    def train_unless_done(self) -> None:
        if not self.done:
            self.train()

    @action
    def reset(self) -> None:
        self.put_aside()
        self.seed += bool(self.school.moments)
        self.clear()

    def follow(self) -> None:
        self.unsaved += 1

    def is_worth_saving(self) -> bool:
        if is_due := self.unsaved >= (SAVE_EVERY if self.training else 1):
            self.unsaved = 0
        return is_due

    def keep(self) -> object:
        settings = {name: getattr(self, name) for name in ("seed", *self.remembered)}
        return {"version": 1, **settings, "results": self.results, "stages": self.school.pack()}

    @action  # for paper, which shows a recorded run
    def restore(self, kept: Any) -> None:
        if self.training or kept["version"] != 1:  # another tab does not interrupt training
            return
        settings = {name: kept[name] for name in ("seed", *self.remembered)}
        vars(self).update(settings)
        self.clear()
        self.school.unpack(kept["stages"])
        self.results = kept["results"]

    def work_label(self) -> Label | None:
        steps = sum(moment.age for moment in self.school.moments.values())
        if not (steps or self.made_by_hand()):
            return None
        details = [*self.made_by_hand(), f"start {self.seed + 1}", f"{steps:,} steps"]
        return Label(self.title, details, steps / STEPS_A_SECOND + 30 * len(self.made_by_hand()))

    def steps_readout(self) -> Html:
        steps = sum(map(self.school.age, self.stages().values()))
        return readout("Steps", "steps", f"{steps:,}")

    @view
    def readouts(self) -> Html:
        return self.steps_readout()

    @view
    def status(self) -> str:
        if self.hold_up:
            return self.hold_up
        if self.done:
            return self.verdict()
        left = (job for job, stage in self.stages().items() if self.school.age(stage) < stage.steps)
        if self.training:
            return f"{next(left, 'Testing it')}…"
        if any(0 < self.school.age(stage) < stage.steps for stage in self.stages().values()):
            return "Paused. Train carries on."
        return "Not trained at these settings yet." if self.results else "Not trained yet."
