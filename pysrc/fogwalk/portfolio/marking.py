"""Marks one student's file. Only their code is taken from it, and never a verdict."""

import json
from collections.abc import Callable, Mapping

from ..lessons.workshop.record import BORROWED, FAILED, NAME, NOT_TRIED, PAGE, PASSED, Record
from ..lessons.workshop.steps import MARKED, STEPS, name_of
from ..ui import work_file
from ..ui.host import Host, Upload
from ..ui.refusal import Refusal, shortened
from ..ui.script import Script
from ..ui.store import Store

SECONDS_A_STEP, SECONDS_TO_START = 15, 120
LONGEST_CODE, LONGEST_NAME, MOST_HEARD = 100_000, 100, 100_000  # characters
NO_PYTHON = "Python could not start. Check your connection, and give this file again."


class Marking:
    """One row. No worker serves two students, and one that hangs is replaced."""

    def __init__(self, host: Host, file: Upload, on_change: Callable[[], None]) -> None:
        self.host, self.file, self.on_change = host, file, on_change
        self.name = ""
        self.verdicts: dict[str, str] = {}  # by step
        self.notes: list[str] = []
        self.begun = self.done = False
        self.end_worker: Callable[[], None] = lambda: None
        self.stop_clock: Callable[[], None] = lambda: None

    async def begin(self, ours: Mapping[str, str]) -> None:
        try:
            work_file.check_size(self.file.size)
            records = work_file.unpacked(await self.file.read()).get(PAGE)
            if not records:
                raise Refusal("That work file has nothing from the workshop.")
        except (Refusal, MemoryError) as refusal:
            return self.finish(str(refusal) or "That file is too large to open.")
        record = Record(Store(records), ours)
        self.name = shortened(" ".join((record.store.text(NAME) or "").split()), LONGEST_NAME)
        self.ours, self.codes = ours, {x.key: record.code(x)[: LONGEST_CODE + 1] for x in MARKED}
        for step in MARKED:
            if record.is_borrowed(step):
                self.verdicts[step.key] = BORROWED
            elif not record.is_tried(step):
                self.verdicts[step.key] = NOT_TRIED
            elif len(self.codes[step.key]) > LONGEST_CODE:
                self.judge(step.key, f"It is longer than {LONGEST_CODE:,} characters.")
        self.carry_on()

    def carry_on(self) -> None:
        """With a new worker, for the steps that have no verdict yet."""
        self.halt()
        theirs = {key: code for key, code in self.codes.items() if key not in self.verdicts}
        if self.done or not theirs:
            return self.finish()
        settled = {key: self.to_build_on(key) for key in self.verdicts}
        self.heard, self.size, self.waiting, self.at = "", 0, list(theirs), ""
        call = f"await examine({theirs!r}, {settled!r}, {dict(self.ours)!r})"
        script = Script(f"from fogwalk.lessons.workshop.examining import examine\n{call}")
        self.wait(SECONDS_TO_START)
        self.end_worker = self.host.run_code(script, self.hear)

    def to_build_on(self, key: str) -> str:
        """Code that has failed may hang, so it is left out even if the site has no answers."""
        theirs = "" if self.verdicts[key] == FAILED else self.codes[key]
        return theirs if self.verdicts[key] == PASSED else self.ours.get(key, theirs)

    def wait(self, seconds: float) -> None:
        self.stop_clock()
        late = f"It was stopped after {seconds} seconds."
        self.stop_clock = self.host.call_later(seconds, lambda: self.give_up(late))

    def hear(self, report: str) -> None:
        """The student's code could have sent anything."""
        if self.done:
            return
        self.size += len(report) + 100
        try:
            self.follow(json.loads(report) if self.size < MOST_HEARD else None)
        except (ValueError, TypeError, RecursionError):
            return self.give_up("It crashed Python, or broke off the check.")
        if not self.waiting:
            self.finish()

    def follow(self, report: object) -> None:
        match report:
            case ["printed", str(text)]:
                *lines, self.heard = (self.heard + text).split("\n")
                for line in lines:
                    self.take(*json.loads(line))
            case ["running"] | ["losses so far", *_]:
                pass
            case _:
                raise ValueError("Not a report of marking.")

    def take(self, key: str, fault: str | None) -> None:
        """A step begins, with no fault yet, and then ends."""
        if [key] != self.waiting[:1] or (fault is None) == (key == self.at):
            raise ValueError("Out of turn.")
        if fault is None:
            self.at = key
            self.wait(SECONDS_A_STEP)
        else:
            self.judge(self.waiting.pop(0), str(fault))

    def give_up(self, reason: str) -> None:
        if not self.at:  # none of their code has run
            return self.finish(NO_PYTHON)
        self.judge(self.waiting[0], reason)
        self.carry_on()

    def judge(self, key: str, fault: str) -> None:
        self.verdicts[key] = FAILED if fault else PASSED
        if fault:
            self.notes.append(f"{name_of(STEPS[key]).capitalize()}: {fault}".replace("`", ""))
        self.on_change()

    def finish(self, note: str = "") -> None:
        self.halt()
        self.notes += [note] * bool(note)
        self.done = True
        self.on_change()

    def halt(self) -> None:
        self.stop_clock()
        self.end_worker()

    def count(self, verdict: str) -> int:
        return sum(each == verdict for each in self.verdicts.values())
