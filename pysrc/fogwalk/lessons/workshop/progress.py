"""How each step stands."""

import json

from ...ui.figure import Figure, action, view
from ...ui.host import Host
from ...ui.markup import Html, tag
from ...ui.refusal import Refusal
from .record import ANSWERS, BORROWED, NOT_TRIED, PAGE, PASSED, Record
from .step import Step
from .steps import MARKED, STEPS

STALE, NOT_YET = "check again", "not yet"
SIGNS = {PASSED: "✓", BORROWED: "↓", STALE: "?", NOT_YET: "", NOT_TRIED: ""}


class Progress(Figure):
    needs = (ANSWERS,)

    def __init__(self, host: Host) -> None:
        self.host, self.record = host, Record(host.store, {})
        self.states: dict[str, str] = {}  # worked out once after each change

    def receive(self, name: str, content: bytes) -> None:
        self.record.ours = json.loads(content)

    def follow(self) -> None:
        self.states.clear()

    def state(self, step: Step) -> str:
        if step.key not in self.states:
            self.states[step.key] = self.work_out(step)
        return self.states[step.key]

    def work_out(self, step: Step) -> str:
        if self.record.is_borrowed(step):
            return BORROWED
        if not self.record.is_tried(step):
            return NOT_TRIED
        if passed := self.record.notes(step).get("passed"):
            return PASSED if passed == self.record.fingerprint(step) else STALE
        return NOT_YET

    @action
    def save_starter(self) -> None:
        from ...ui.work_file import packed  # few visits need it

        if not (records := self.record.as_starter(STEPS)):
            raise Refusal("Every step has the code that it starts with. Change one first.")
        self.host.download("fogwalk-starter-code.zip", packed({PAGE: records}))

    @view
    def passed(self) -> str:
        return str(sum(self.state(step) == PASSED for step in MARKED))

    @view
    def trail(self) -> Html:
        stones = []
        for number, step in enumerate(MARKED, 1):
            state = self.state(step)
            name = f"Step {number}, {step.title}: {state}"
            marks = tag("b", str(number)), tag("i", SIGNS[state])
            link = tag("a", marks, href=f"#{step.key}", aria_label=name, title=name)
            stones.append(tag("li", link, data_state=state))
        return tag("ol", stones)
