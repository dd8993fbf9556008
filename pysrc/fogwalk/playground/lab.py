"""What becomes of the experiment at each of the reader's changes. Figures ask, and never write."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..training.history import Moment
from ..ui.host import Host
from ..ui.numbers import counted
from ..ui.refusal import Refusal
from ..ui.training_figure import TrainingFigure
from ..ui.work import Card, Files
from .data.dataset import Data, Dot, drawn
from .keeping.runs import RunKeeper
from .learning.bench import Bench, Experiment
from .learning.run import TaskRun
from .messages import Messages, Notice
from .settings.links import read_link, write_link
from .settings.schema import (
    DATA,
    DEFAULTS,
    NETWORK,
    ROOMY_SHAPE,
    TRAINING,
    Settings,
    depth_of_change,
    hidden_differences,
    moved_to,
    with_source,
)
from .supply import Supply

if TYPE_CHECKING:
    from .tables.selection import Selection

EMPTY = {
    "drawn": "Draw some points on the picture.",
    "table": "Open a data file.",
}
NEVER_IN_A_LINK = {
    "drawn": "A drawing never travels in a link: draw your own points on the picture.",
    "table": "A table never travels in a link: open the data file here.",
}
OWN_PENGUINS = "With that change the penguins are a table of your own, which a link does not carry."
PASSING_FRAMES = 120


class Lab:
    transport: TrainingFigure  # which trains the run in hand
    goal = math.inf  # the epoch to train it to
    passing_frames = 0

    def __init__(self, host: Host) -> None:
        self.host, self.messages = host, Messages()
        self.supply, self.keeper = Supply(host), RunKeeper(host.work)
        if host.store.names("files/") or host.store.names("runs/"):
            from .migration import Migration

            migration = Migration(host.work, self.supply, self.keeper)
            migration.take_data()
            host.spawn(migration.take_runs())
        plan, notice = self.read(host.link)
        self.bench = Bench(plan)
        self.messages.warn(notice)

    @property
    def settings(self) -> Settings:
        return self.bench.plan.settings

    @property
    def data(self) -> Data:
        return self.bench.plan.data

    @property
    def run(self) -> TaskRun:
        return self.bench.run

    @property
    def training(self) -> bool:
        """Until it is paused, as opposed to for a step."""
        return self.transport.training and self.goal == math.inf

    @property
    def is_passing(self) -> bool:
        """Whether the run has only just begun by itself, as one does at each notch of a slider."""
        return self.passing_frames > 0

    def read(self, link: str) -> tuple[Experiment, Notice | None]:
        settings, notices = read_link(link)
        self.asked, plan = settings, self.supply.plan_for(settings)
        if settings.source in NEVER_IN_A_LINK and not plan.data.size:
            notices.append(NEVER_IN_A_LINK[settings.source])
        return plan, Notice(notices) if notices else None

    def start(self, plan: Experiment, carry_on: bool = True) -> None:
        self.put_run_aside()
        self.bench.set_up(plan)
        if not (carry_on and plan.data.size and self.training):
            self.transport.halt()
        self.passing_frames = PASSING_FRAMES if self.training else 0
        self.messages.say("")
        self.messages.warn(None)

    def save_run(self, in_brief: bool = False) -> None:
        if self.bench.plan.has_work:
            self.bench.finish_building()  # which measures it on the points that it has now
        if not self.is_passing:
            self.keeper.save(self.bench.experiment(), in_brief)

    def put_run_aside(self) -> None:
        """It stays in My work as it is now. What becomes of it from here is another item."""
        self.save_run()
        self.keeper.part_ways()

    def leave_later_epochs(self) -> None:
        """A run that has been rewound is about to take another way."""
        if not self.bench.building and self.run.now.age < self.run.history[-1].age:
            self.put_run_aside()
            self.bench.plan = self.bench.plan._replace(redrawn=self.bench.up_to_now().redrawn)

    # Settings

    def open_link(self, link: str) -> None:
        plan, notice = self.read(link)
        self.start(plan, carry_on=False)
        self.messages.warn(notice)

    def change(self, settings: Settings) -> None:
        if not settings.features:
            raise Refusal("A network needs at least one input. Tick another one first.")
        old, plan = self.settings, self.bench.plan
        depth = depth_of_change(settings, old)
        if settings.source != old.source:
            self.start(self.supply.plan_for(moved_to(settings, old.source)))
        elif depth == DATA and settings.source != "drawn":
            self.start(self.supply.plan_for(settings, plan.table))
        elif depth >= NETWORK:
            self.start(Experiment(settings, plan.data, plan.table))
        else:
            self.bench.adjust(settings, retuning=depth == TRAINING)
            if depth == TRAINING:  # what it said of the old settings no longer holds
                self.messages.warn(None)

    def choose_problem(self, problem: str) -> None:
        """For made-up data this is a choice of data, which says nothing of any later table."""
        table = self.bench.plan.table
        if table:
            table.data(problem)  # refuses what the target cannot be
        self.change(
            self.settings._replace(problem=problem, chosen_problem=problem if table else "")
        )

    def pick_data(self, source: str) -> None:
        settings = self.settings
        if source == "table":
            if settings.source != source and (table := self.supply.table):
                self.use_table(table)
        elif source == "drawn" == settings.source:
            if self.data != drawn(self.supply.drawing):  # back from some run's drawing
                self.start(self.supply.plan_for(settings))
        else:
            self.change(with_source(settings, source))

    def reset(self) -> None:
        self.start(self.bench.plan._replace(history=(), scalings=(), redrawn=0), carry_on=False)
        self.messages.say("Back at the same starting weights.")

    def get_ready_to_train(self) -> None:
        if self.settings.source in EMPTY:  # other data is on its way
            self.require_points()
        self.messages.warn(None)
        self.leave_later_epochs()
        self.passing_frames = 0

    def pause(self, reason: str = "Paused") -> None:
        self.bench.finish_building()
        self.transport.halt()
        self.passing_frames = 0
        self.messages.say(f"{reason} after {counted(self.run.now.age, 'epoch')}.")

    def require_points(self) -> None:
        if not self.data.size:
            advice = EMPTY.get(self.settings.source, "The data is on its way.")
            raise Refusal(f"There is nothing to learn from yet. {advice}")

    def rewind(self, moment: Moment) -> None:
        self.run.go_to(moment if moment.measures else self.run.measured(moment))
        self.pause()
        self.messages.warn(None)

    def set_knob(self, index: int, number: float) -> None:
        self.leave_later_epochs()
        if not (self.run.now.recipe and self.run.now.recipe.then_edited):
            self.put_run_aside()
        self.run.set_knob(index, number)
        self.passing_frames = 0
        self.messages.warn(None)

    # Data

    async def fetch_data(self, source: str) -> None:
        await self.supply.fetch(source)
        if self.settings.source == source and not self.data.size:
            self.bench.set_up(self.supply.plan_for(self.settings))

    def use_table(self, table: "Selection", is_earlier: bool = False) -> None:
        """The run carries on if only the picture's axes have changed."""
        old, before = self.settings, self.bench.plan.table
        is_new = not (before and before.sheet is table.sheet)
        settings = self.supply.link_to_penguins(table, old) or with_source(old, "table")
        plan = self.supply.plan_for(moved_to(settings, old.source) if is_new else settings, table)
        if is_new:
            self.start(plan._replace(settings=suited_to(plan.data, plan.settings)))
        elif not self.bench.look_again(plan):
            self.start(plan)
        if settings.source == "table":
            is_same = before is not None and before.table is table.table
            self.supply.set_table(table, is_same and old.source == "table" and not is_earlier)
        if (old.source, settings.source, is_new) == ("penguins", "table", False):
            self.messages.warn(Notice([OWN_PENGUINS]))

    def draw(self, added: Sequence[Dot], removed: Sequence[Dot]) -> None:
        """Change the drawing in hand, which from then on is the reader's own."""
        dots = Counter(self.data.dots()) - Counter(removed)
        self.supply.set_drawing([*dots.elements(), *added])
        self.follow_drawing()

    def follow_drawing(self) -> None:
        """The network carries on learning as points come and go, unless it needs a new shape."""
        plan = self.supply.plan_for(self.settings)
        if not plan.data.size or plan.data.classes != self.data.classes:
            return self.start(plan)
        self.messages.warn(None)
        self.leave_later_epochs()
        run = self.bench.up_to_now()
        is_finished = not self.training and run.history[-1].age > run.redrawn
        self.save_run()
        if is_finished:
            self.keeper.part_ways()
        self.bench.set_up(run._replace(data=plan.data, redrawn=run.history[-1].age))

    # Earlier work

    async def take_up(self, document: dict[str, Any], files: Files, card: Card | None) -> None:
        """A run from a file, or an item of My work. What the link hides stays hidden."""
        run, now = await self.supply.run_in(document, files), self.settings
        settings = run.settings._replace(
            question=now.question, hidden=now.hidden, hides_text=now.hides_text
        )
        if run.table and settings.source == "table":
            self.supply.set_table(run.table)
        self.start(run := run._replace(settings=settings), carry_on=False)
        self.keeper.take_up(card, run if card else None)
        self.bench.finish_building()
        self.mind_the_link()

    def mind_the_link(self) -> None:
        """Earlier work may have other values for the settings that a link has fixed."""
        if labels := hidden_differences(self.settings, self.asked):
            words = f"This differs from the link in what the link has fixed: {', '.join(labels)}."
            self.messages.warn(Notice([words], link=write_link(self.asked)))


def suited_to(table: Data, settings: Settings) -> Settings:
    """A new table shows all its points, and gets a wider network unless one has been chosen."""
    crowded = len(table.columns) > 2 or len(table.classes) > 3
    chosen = settings.shape != DEFAULTS.shape or "numHiddenLayers" in settings.hidden
    shape = ROOMY_SHAPE if crowded and not chosen else settings.shape
    return settings._replace(shape=shape, shows_test_data=True)
