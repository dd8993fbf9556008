"""Marks one student's file. Only their code is taken from it, and never a verdict."""

import json
import os
from collections.abc import Callable, Mapping
from functools import partial
from math import isclose

from ..lessons.workshop.record import BORROWED, FAILED, NAME, NOT_TRIED, PAGE, PASSED, Record
from ..lessons.workshop.steps import MARKED, STEPS, built_on, name_of
from ..ui import work_file
from ..ui.host import Host, Upload
from ..ui.refusal import Refusal, shortened
from ..ui.script import Script
from ..ui.store import Store

SECONDS_A_STEP, SECONDS_TO_START = 15, 120
LONGEST_CODE, LONGEST_NAME, MOST_HEARD = 100_000, 100, 100_000  # characters
NO_PYTHON = "Python could not start. Check your connection, and give this file again."
DIFFERENT = "Its check was satisfied, but its numbers on fresh cases are wrong. Read this code."


class Sitting:
    """Some code takes the exam. No worker serves two students, and one that hangs is replaced."""

    seed: str
    codes: Mapping[str, str]
    ours: Mapping[str, str]

    def __init__(self, host: Host, on_change: Callable[[], None]) -> None:
        self.host, self.on_change = host, on_change
        self.verdicts: dict[str, str] = {}  # by step
        self.notes: list[str] = []
        self.begun = self.done = False
        self.end_worker: Callable[[], None] = lambda: None
        self.stop_clock: Callable[[], None] = lambda: None

    def fault_in(self, key: str, numbers: list[float]) -> str:
        raise NotImplementedError

    def carry_on(self) -> None:
        """With a new worker. It is never given our version of a step that has no verdict yet."""
        self.halt()
        self.waiting = [key for key in self.codes if key not in self.verdicts]
        if self.done or not self.waiting:
            return self.finish()
        self.given = {key: self.to_build_on(key) for key in self.codes}
        self.heard, self.size, self.at = "", 0, ""
        call = f"await examine({self.waiting!r}, {self.given!r}, {self.seed!r})"
        script = Script(f"from fogwalk.lessons.workshop.examining import examine\n{call}")
        self.wait(SECONDS_TO_START)
        self.end_worker = self.host.run_code(script, partial(self.hear, self.given))

    def to_build_on(self, key: str) -> str:
        """Code that has failed may hang, so it is left out even if the site has no answers."""
        verdict = self.verdicts.get(key, PASSED)
        theirs = "" if verdict == FAILED else self.codes[key]
        return theirs if verdict == PASSED else self.ours.get(key, theirs)

    def wait(self, seconds: float) -> None:
        self.stop_clock()
        late = f"It was stopped after {seconds} seconds."
        self.stop_clock = self.host.call_later(seconds, lambda: self.give_up(late))

    def hear(self, given: object, report: str) -> None:
        """The student's code could have sent anything. A worker is known by what it was `given`."""
        if self.done or given is not self.given:
            return
        self.size += len(report) + 100
        try:
            self.follow(json.loads(report) if self.size < MOST_HEARD else None)
        except (ValueError, TypeError, OverflowError, RecursionError):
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

    def take(self, key: str, outcome: object) -> None:
        """A step begins, with no outcome yet, and then ends in a fault or in some numbers."""
        if [key] != self.waiting[:1] or (outcome is None) == (key == self.at):
            raise ValueError("Out of turn.")
        if outcome is None:
            self.at = key
            return self.wait(SECONDS_A_STEP)
        fault = (
            self.fault_in(key, outcome) if isinstance(outcome, list) else str(outcome) or DIFFERENT
        )
        if fault and self.deserves_another_try(key):
            return self.carry_on()
        self.judge(self.waiting.pop(0), fault)

    def deserves_another_try(self, key: str) -> bool:
        """If it ran on a step that failed. With ours in that place, one mistake costs one mark."""
        earlier = (step.key for step in built_on(STEPS[key]) if step.key in self.ours)
        return any(self.given[each] != self.to_build_on(each) for each in earlier)

    def give_up(self, reason: str) -> None:
        if not self.at:  # none of their code has run
            return self.finish(NO_PYTHON)
        if self.at in self.waiting and not self.deserves_another_try(self.at):
            self.judge(self.at, reason)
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


class Key(Sitting):
    """Our version's numbers, on cases that nobody could have known beforehand."""

    def __init__(self, host: Host, ours: Mapping[str, str], on_change: Callable[[], None]) -> None:
        super().__init__(host, on_change)
        self.codes, self.ours, self.seed = ours, ours, os.urandom(8).hex()
        self.numbers: dict[str, list[float]] = {}

    @property
    def is_whole(self) -> bool:
        return self.numbers.keys() == self.ours.keys()

    def fault_in(self, key: str, numbers: list[float]) -> str:
        self.numbers[key] = numbers
        return ""


class Marking(Sitting):
    """One row. A pass rests on numbers that are compared here, out of the code's reach."""

    def __init__(self, host: Host, file: Upload, on_change: Callable[[], None]) -> None:
        super().__init__(host, on_change)
        self.file, self.name = file, ""

    async def begin(self, key: Key) -> None:
        try:
            work_file.check_size(self.file.size)
            records = work_file.unpacked(await self.file.read()).get(PAGE)
            if not records:
                raise Refusal("That work file has nothing from the workshop.")
        except (Refusal, MemoryError) as refusal:
            return self.finish(str(refusal) or "That file is too large to open.")
        record = Record(Store(records), key.ours)
        self.name = shortened(" ".join((record.store.text(NAME) or "").split()), LONGEST_NAME)
        if not key.is_whole:
            return self.finish(NO_PYTHON)
        self.ours, self.seed, self.wanted = key.ours, key.seed, key.numbers
        self.codes = {step.key: record.code(step)[: LONGEST_CODE + 1] for step in MARKED}
        for step in MARKED:
            if record.is_borrowed(step):
                self.verdicts[step.key] = BORROWED
            elif not record.is_tried(step):
                self.verdicts[step.key] = NOT_TRIED
            elif len(self.codes[step.key]) > LONGEST_CODE:
                self.judge(step.key, f"It is longer than {LONGEST_CODE:,} characters.")
        self.carry_on()

    def fault_in(self, key: str, numbers: list[float]) -> str:
        wanted = self.wanted.get(key, numbers)  # a site with no answers has only the checks
        pairs = zip(numbers, wanted, strict=False)
        is_close = all(isclose(a, b, rel_tol=3e-3, abs_tol=1e-3) for a, b in pairs)
        return "" if is_close and len(numbers) == len(wanted) else DIFFERENT
