"""What becomes of the experiment at each of the reader's changes. Figures ask, and never write."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..training.history import Moment
from ..ui.host import Host
from ..ui.refusal import Refusal
from .data.dataset import Data, Dot, drawn
from .keeping.logbook import Logbook
from .keeping.shelf import Shelf
from .learning.bench import Bench, Experiment
from .learning.coach import Coach
from .learning.run import TaskRun
from .messages import Messages, Notice
from .settings.links import read_link
from .settings.schema import (
    DATA,
    DEFAULTS,
    NETWORK,
    ROOMY_SHAPE,
    TRAINING,
    Settings,
    depth_of_change,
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


class Lab:
    brought_back = ""  # the item of the shelf that was asked for last

    def __init__(self, host: Host) -> None:
        self.host, self.messages, self.shelf = host, Messages(), Shelf(host.store)
        self.supply = Supply(host, self.shelf)
        self.logbook = Logbook(self.shelf, self.supply)
        if host.store.names("files/"):
            from .keeping.migration import take_in

            take_in(self.supply, self.logbook)
        plan, notice = self.read(host.link)
        self.bench = Bench(plan)
        self.coach = Coach(self.bench, self.messages)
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

    def read(self, link: str) -> tuple[Experiment, Notice | None]:
        settings, notices = read_link(link)
        plan = self.supply.plan_for(settings)
        if settings.source in NEVER_IN_A_LINK and not plan.data.size:
            notices.append(NEVER_IN_A_LINK[settings.source])
        return plan, Notice(notices) if notices else None

    def start(self, plan: Experiment, carry_on: bool = True, evicting: bool = True) -> None:
        """Put the run in hand on the shelf, and set up another."""
        if not self.coach.is_passing:
            self.logbook.write(self.bench.experiment(), evicting=evicting)
        self.logbook.turn_to("")
        self.bench.set_up(plan)
        self.coach.meet_new_run(carry_on and plan.data.size > 0)
        self.messages.warn(None)

    def flush(self) -> None:
        if not self.coach.is_passing:
            self.logbook.write(self.bench.experiment(), self.coach.busy)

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
        self.start(self.bench.plan._replace(history=(), scalings=()), carry_on=False)
        self.messages.say("Back at the same starting weights.")

    def train(self, epochs: float = math.inf) -> None:
        if self.settings.source in EMPTY:  # other data is on its way
            self.require_points()
        self.messages.warn(None)
        self.coach.train(epochs)

    def require_points(self) -> None:
        if not self.data.size:
            advice = EMPTY.get(self.settings.source, "The data is on its way.")
            raise Refusal(f"There is nothing to learn from yet. {advice}")

    def rewind(self, moment: Moment) -> None:
        self.run.go_to(moment)
        self.coach.pause()
        self.messages.warn(None)

    def set_knob(self, index: int, number: float) -> None:
        self.run.set_knob(index, number)
        self.messages.warn(None)

    # Data

    async def fetch_data(self, source: str) -> None:
        await self.supply.fetch(source)
        if self.settings.source == source and not self.data.size:
            self.bench.set_up(self.supply.plan_for(self.settings))

    def use_table(self, table: "Selection") -> None:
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
            self.supply.set_table(table)
        if (old.source, settings.source, is_new) == ("penguins", "table", False):
            self.messages.warn(Notice([OWN_PENGUINS]))

    def draw(self, added: Sequence[Dot], removed: Sequence[Dot]) -> None:
        """Change the drawing in hand, which from then on is the reader's own."""
        self.supply.adopt_drawing(dots := self.data.dots())
        self.supply.set_drawing([*(Counter(dots) - Counter(removed)).elements(), *added])
        self.follow_drawing()

    def follow_drawing(self) -> None:
        """The network carries on learning as points come and go, unless it needs a new shape."""
        plan = self.supply.plan_for(self.settings)
        self.messages.warn(None)
        if plan.data.size and plan.data.classes == self.data.classes:
            self.bench.set_up(self.bench.up_to_now()._replace(data=plan.data))
        else:
            self.start(plan)

    # Earlier work

    async def take_up(self, document: dict[str, Any], name: str = "") -> None:
        """A run from a file, or the one of this name on the shelf."""
        from .keeping.run_reader import needs_digits, read_run

        if needs_digits(document):
            await self.supply.fetch("digits")
        run = read_run(document, self.supply.digits)
        settings = run.settings._replace(question=self.settings.question)
        if settings.source == "penguins":
            await self.supply.fetch("penguins")
            run = run._replace(table=self.supply.plan_for(settings).table)
        elif settings.source == "table":
            packed = name and document.get("table")
            supply = self.supply
            table = supply.unpack_table(packed) if packed else supply.table_holding(run.data)
            chosen = settings.problem if table.problem() != settings.problem else ""
            run, settings = run._replace(table=table), settings._replace(chosen_problem=chosen)
            supply.set_table(table, evicting=not name)
        run = run._replace(settings=settings)
        self.start(run, carry_on=False, evicting=not name)
        if name:
            self.logbook.turn_to(name, run)

    async def bring_back(self, name: str) -> None:
        self.brought_back = name
        if name.startswith("run/") and name != self.logbook.name:
            await self.take_up(self.logbook.document(name), name)
        elif name.startswith("table/") and not self.is_in_hand(name):
            self.use_table(self.supply.shelved_table(name))
        elif name.startswith("drawing/"):
            self.supply.adopt_drawing(self.supply.shelved_drawing(name))
            self.pick_data("drawn")

    def is_in_hand(self, name: str) -> bool:
        table = self.supply.table_name if self.settings.source == "table" else None
        return name in (self.logbook.name, table)


def suited_to(table: Data, settings: Settings) -> Settings:
    """A new table shows all its points, and gets a wider network unless one has been chosen."""
    crowded = len(table.columns) > 2 or len(table.classes) > 3
    chosen = settings.shape != DEFAULTS.shape or "numHiddenLayers" in settings.hidden
    shape = ROOMY_SHAPE if crowded and not chosen else settings.shape
    return settings._replace(shape=shape, shows_test_data=True)
