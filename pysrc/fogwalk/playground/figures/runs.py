"""Going back: to an earlier moment of this run, or to earlier work."""

from ...training.history import Moment
from ...ui.controls import slider
from ...ui.figure import action, view
from ...ui.markup import Html, join, tag
from ...ui.work import Card, Files, Label
from ...ui.work_list import work_list
from ..keeping.labels import run_label
from ..keeping.runs import document_in
from ..lab import Lab
from .base import LabFigure
from .explanations import explained

MOST_RUNS, MOST_DATA = 8, 4  # on this page. My work lists them all


def listed_runs(lab: Lab) -> list[Card]:
    return lab.host.work.cards("runs", deleted_too=True)[:MOST_RUNS]


class Runs(LabFigure):
    still = True

    def reachable(self) -> list[Moment]:
        return [moment for moment in self.lab.run.history if moment.knobs]

    def flush(self) -> None:
        if not self.lab.bench.building:
            self.lab.save_run(in_brief=self.lab.transport.training)

    def leave(self) -> None:
        self.lab.save_run()

    def work_label(self) -> Label | None:
        run, is_settled = self.lab.bench.experiment(), not self.lab.bench.building
        return run_label(run) if run.has_work and is_settled and not self.lab.is_passing else None

    async def take_back(self, card: Card, files: Files) -> None:
        if card != self.lab.keeper.draft.card:
            await self.lab.take_up(document_in(files), files, card)

    @action
    def rewind(self, index: float) -> None:
        self.lab.bench.finish_building()
        moments = self.reachable()
        self.lab.rewind(moments[min(int(index), len(moments) - 1)])

    @view
    def scrubber(self) -> Html:
        moments, epoch, training = self.reachable(), self.lab.run.now.age, self.lab.training
        last = max(len(moments) - 1, 1)
        index = last if training else sum(moment.age < epoch for moment in moments)
        shown = "now" if training else f"epoch {epoch}"
        control = slider("Rewind", "runs.rewind", index, shown, "muted", min=0, max=last, step=1)
        return explained("Rewind", control)

    @view
    def earlier(self) -> Html:
        lab, cards = self.lab, self.lab.host.work.cards(deleted_too=True)
        drafts = [lab.keeper.draft, *[lab.supply.table_draft] * (lab.settings.source == "table")]
        in_hand = [draft.card.id for draft in drafts if draft.card]
        runs, data = listed_runs(lab), [card for card in cards if card.figure in ("table", "pen")]
        if all(card.id in in_hand for card in data):
            data = []
        lists = [
            tag("div", tag("h2", title), work_list(shown, in_hand), class_=kind)
            for title, shown, kind in [
                ("Your runs", runs, "numbered"),
                ("Your tables and drawings", data[:MOST_DATA], None),
            ]
            if shown
        ]
        more = tag(
            "p", "Older ones are in ", tag("a", "My work", href="work.html"), ".", class_="hint"
        )
        return join(lists, more if len(runs) == MOST_RUNS or data[MOST_DATA:] else None)
