"""A cell's code in the store, and its other versions in My work.

The text box writes the code itself, so that typing is kept even if Python never starts.
"""

import json
from contextlib import suppress

from ..ui.host import Host
from ..ui.numbers import counted
from ..ui.refusal import shortened
from ..ui.work import Card, Label
from .example import Example

SECONDS_A_WORD = 5


class Versions:
    def __init__(self, host: Host, name: str, example: Example) -> None:
        self.store, self.work, self.name, self.example = host.store, host.work, name, example
        self.code_key = f"{name}/code"
        self._take_in_list(f"{name}/earlier")

    @property
    def code(self) -> str:
        """With no record it follows the example, even when a new release changes that."""
        return self.store.typed(self.code_key, self.example.code)

    @property
    def earlier(self) -> list[Card]:
        """What Undo brings back, first to last. The versions go round in a ring."""
        cards = self.work.cards(self.name)
        codes = [self.work.peek(card, self.code_key) for card in cards]
        if self.code not in codes:
            return cards
        place = codes.index(self.code)
        return cards[place + 1 :] + cards[:place]

    def label_of(self, code: str) -> Label | None:
        example = self.example.code
        if code.split() in ([], example.split()):
            return None
        given = {line.strip() for line in example.splitlines()} | {""}
        own = [line.strip() for line in code.splitlines() if line.strip() not in given]
        details = [counted(len(code.splitlines()), "line"), *(shortened(x, 48) for x in own[-1:])]
        effort = SECONDS_A_WORD * len(set(code.split()) - set(example.split()))
        return Label(f"Code for {self.example.title}", details, effort, f"{self.name}.py")

    def reset(self) -> None:
        self._put_aside(self.code)
        self.store.put(self.code_key, None)

    def undo(self) -> None:
        code = self.work.peek(self.earlier[0], self.code_key)
        self._put_aside(self.code)
        self.store.put(self.code_key, code)

    def _put_aside(self, code: str) -> None:
        if label := self.label_of(code):
            self.work.put_aside(self.name, label, {self.code_key: code})

    def _take_in_list(self, key: str) -> None:
        """Version 1 of the store kept them in one record, the latest first."""
        if listed := self.store.text(key):
            with suppress(ValueError, TypeError, AttributeError):
                for code in reversed(json.loads(listed)):
                    self._put_aside(code)
                self.store.put(key, None)
