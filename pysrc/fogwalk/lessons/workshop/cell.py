"""A step's cell, which runs on top of the steps that it needs."""

from ...cells.cell import Cell
from ...ui.controls import button
from ...ui.figure import action, view
from ...ui.host import Host
from ...ui.markup import Html, join, tag
from ...ui.script import Script
from .progress import Progress
from .record import BORROWED, PASSED
from .step import Step
from .steps import MARKED, built_on, name_of


class StepCell(Cell):
    def __init__(self, host: Host, step: Step, progress: Progress) -> None:
        super().__init__(host, f"{step.key}_cell", step.example)
        self.step, self.progress, self.record = step, progress, progress.record
        self.fingerprint = ""  # of all the code of its last run

    @property
    def edited(self) -> bool:
        return self.ran is not None and self.fingerprint != self.record.fingerprint(self.step)

    def script(self) -> Script:
        self.fingerprint = self.record.fingerprint(self.step)
        earlier = [
            (name_of(step), self.record.code_in_use(step), step.example.check)
            for step in built_on(self.step)
        ]
        return super().script()._replace(earlier=earlier)

    def ended(self, ending: str) -> None:
        if ending == "right":
            self.record.note(self.step, passed=self.fingerprint, borrowed=False)
        elif self.step in MARKED:
            self.record.note(self.step, passed="")

    @action
    def borrow(self) -> None:
        if self.step.key in self.record.ours:
            self.record.note(self.step, borrowed=True, seen=True)

    @action
    def give_back(self) -> None:
        self.record.note(self.step, borrowed=False)

    @view
    def status(self) -> str:
        if self.edited and not self.running and self.ran == self.versions.code:
            return "An earlier step has changed. Press Run again."
        return super().status()

    @view
    def badge(self) -> Html:
        state = self.progress.state(self.step)
        return tag("span", state, data_state=state)

    @view
    def borrowing(self) -> Html:
        ours = self.record.ours.get(self.step.key)
        if self.record.notes(self.step).get("borrowed"):
            words = "Later steps use our version, below, until yours passes. "
            shown = tag("pre", ours, tabindex=0, translate="no", aria_label="Our version")
            undo = button("Go back to mine", f"{self.name}.give_back", class_="plain")
            return join(tag("p", words, undo), shown) if ours else tag("p", undo)
        if (state := self.progress.state(self.step)) == BORROWED:
            return tag("p", "This is our version, copied out, so it counts as borrowed.")
        borrow = button("Borrow ours", f"{self.name}.borrow", class_="plain")
        words = " to go on. Yours is kept, and the step is marked as borrowed."
        return tag("p", "Stuck? ", borrow, words) if ours and state != PASSED else Html()
