"""One student's workshop, as the records of its page hold it. docs/workshop.md lists them."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ...ui.store import Store
from ...ui.work import key_of
from .step import Step
from .steps import MARKED, built_on

PAGE, ANSWERS = "workshop", "answers.json"
NAME, STARTER = "progress/name", "progress/starter"
PASSED, BORROWED, FAILED, NOT_TRIED = "passed", "borrowed", "failed", "not tried"


def code_key(step: Step) -> str:
    return f"{step.key}_cell/code"


def gist(code: str) -> str:
    """What is left of code without its spacing and its comments."""
    return key_of("".join("".join(line.partition("#")[0].split()) for line in code.splitlines()))


class Record:
    def __init__(self, store: Store, ours: Mapping[str, str]) -> None:
        self.store, self.ours = store, ours

    def code(self, step: Step) -> str:
        return self.store.typed(code_key(step), step.code)

    def code_in_use(self, step: Step) -> str:
        """What later steps build on."""
        return self.ours.get(step.key, "") if self.is_borrowed(step) else self.code(step)

    def is_tried(self, step: Step) -> bool:
        """Whether it differs from what they were given, by us or by a teacher."""
        return gist(self.code(step)) not in (gist(step.code), self.read(STARTER).get(step.key))

    def is_borrowed(self, step: Step) -> bool:
        """Ours is in use, or they have seen it and copied it out."""
        notes, ours = self.notes(step), self.ours.get(step.key, "")
        is_copy = notes.get("seen") and gist(self.code(step)) == gist(ours)
        return bool(notes.get("borrowed") or is_copy)

    def fingerprint(self, step: Step) -> str:
        """It changes with any code that the step's check depends on."""
        return key_of(json.dumps([self.code(step), *map(self.code_in_use, built_on(step))]))

    def notes(self, step: Step) -> dict[str, Any]:
        return self.read(f"progress/{step.key}")

    def note(self, step: Step, **changes: object) -> None:
        notes = {name: value for name, value in (self.notes(step) | changes).items() if value}
        self.store.put(f"progress/{step.key}", json.dumps(notes) if notes else None)

    def read(self, name: str) -> dict[str, Any]:
        with suppress(ValueError, TypeError, RecursionError):  # it may be from anyone's file
            return dict(json.loads(self.store.text(name) or "{}"))
        return {}

    def as_starter(self, steps: Mapping[str, Step]) -> dict[str, str]:
        """The code that has been changed, with no name and no verdict."""
        changed = [step for step in steps.values() if self.code(step) != step.code]
        gists = {step.key: gist(self.code(step)) for step in changed if step in MARKED}
        records = {code_key(step): self.code(step) for step in changed}
        return records and records | {STARTER: json.dumps(gists)}
