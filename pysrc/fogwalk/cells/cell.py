"""One cell on the page: its text, and what its last run reported."""

import json
from collections.abc import Callable

from ..draw.controls import button
from ..draw.figure import Figure, action, view
from ..draw.markup import Html, join, tag
from ..engine import Value
from .examples import EXAMPLES, Example
from .saved import Edit, Shelf

LONGEST_REPORT = 200_000  # characters, well above what `running` ever sends
MOST_REPORTS = 20_000

ENDINGS = {
    "finished": "Done.",
    "right": "Done, and right.",
    "wrong": "Not yet. See the hint.",
    "failed": "Ended with an error.",
    "exited": "The code ended itself.",
}
MISHAPS = {
    "crashed": "Python crashed while running this. Calls or data nested too deeply can do that. "
    "Your code is safe, and the next Run starts afresh.",
    "unavailable": "Python could not start for this cell. Check your connection and press Run "
    "again, or reload the page.",
    "unreadable": "The code sent the page something that it cannot show, and was stopped.",
}


class Cell(Figure):
    def __init__(self, name: str, example: Example) -> None:
        self.name, self.example = name, example
        self.address = f"{name}_cell"
        self.shelf = Shelf()
        self.edits = self.last_saved = Edit()
        self.unsaved = False
        self.running = False
        self.activation: Callable[[Value], Value] | None = None  # waiting for the network
        self._clear("")

    @property
    def code(self) -> str:
        return self.example.code if self.edits.code is None else self.edits.code

    @action
    def load(self) -> None:
        """Take up what an earlier visit or another tab has saved."""
        if not self.unsaved:
            self.edits = self.last_saved = self.shelf.load()

    @action
    def edit(self, code: str) -> None:
        self._change(code, self.edits.earlier)

    @action
    def reset(self) -> None:
        earlier = self.edits.code or self.edits.earlier
        self._clear("Undo brings your code back." if earlier else "")
        self._change(self.example.code, earlier)

    @action
    def undo(self) -> None:
        if self.edits.earlier is not None:
            self._clear("Your code is back.")
            self._change(self.edits.earlier, self.edits.code)  # a swap, so neither is lost

    @action
    def begin(self) -> None:
        self._clear("Starting Python…")
        self.running = True

    @action
    def stop(self) -> None:
        if self.running:
            self._end("Stopped.")

    @action
    def receive(self, report: str) -> None:
        """Take one report from the worker. The reader's code could have sent anything."""
        if not self.running:
            return
        self.reports += 1
        try:
            if len(report) > LONGEST_REPORT or self.reports > MOST_REPORTS:
                raise ValueError("Too much to show.")
            self._follow(json.loads(report))
        except Exception:
            self._follow(["unreadable"])

    @view
    def output(self) -> Html:
        printed = self.printed and tag("div", tag("pre", self.printed), **SCROLLING)
        return join(printed, self.results)

    @view
    def status(self) -> str:
        warning = "This browser is not saving your edits." if self.unsaved else ""
        return f"{self.news} {warning}".strip()

    @view
    def undo_button(self) -> Html:
        return button("Undo", f"{self.address}.undo", hidden=self.edits.earlier is None)

    def _follow(self, report: object) -> None:
        from . import results  # most readers never press Run, and need not wait for this

        match report:
            case ["running"]:
                self.news = "Running…"
            case ["printed", str(text)] if len(self.printed) < LONGEST_REPORT:
                self.printed += text
            case ["ended", str(ending)]:
                self._end(ENDINGS[ending])
            case [str(mishap)]:
                self.results.append(results.problem(MISHAPS[mishap]))
                self._end(ENDINGS["failed"])
            case ["activation", steps, outputs]:
                self.activation, shown = results.activation(steps, outputs)
                self.results.append(shown)
            case [str(kind), *details] if len(self.results) < len(results.DRAWINGS):
                self.results.append(results.DRAWINGS[kind](*details))
            case _:
                raise ValueError("Not a report.")

    def _change(self, code: str, earlier: str | None) -> None:
        saved = self.shelf.load()
        if saved != self.last_saved:  # the reader has not seen it here, so keep it within reach
            if saved.code not in (None, code):
                self.news = "Undo brings back the code that you saved before."
            earlier = saved.code or earlier or saved.earlier
        self.edits = Edit(None if code == self.example.code else code, earlier)
        self.unsaved = not self.shelf.save(self.edits)
        self.last_saved = saved if self.unsaved else self.edits

    def _clear(self, news: str) -> None:
        self._end(news)
        self.printed, self.reports = "", 0
        self.results: list[Html] = []
        self.activation = None

    def _end(self, news: str) -> None:
        self.running, self.news = False, news


SCROLLING = {"class_": "printed", "tabindex": 0, "role": "group", "aria_label": "Printed text"}


def make_cells() -> list[dict[str, Figure]]:
    """A group for each cell, since they share nothing."""
    cells = [Cell(name, example) for name, example in EXAMPLES.items()]
    return [{cell.address: cell} for cell in cells]
