"""One cell on the page: its text, and what its last run reported."""

import json
from collections.abc import Callable, Mapping
from time import monotonic
from typing import Any

from ..ui.controls import button
from ..ui.figure import Figure, Redraw, action, view
from ..ui.host import Host
from ..ui.markup import Html, join, tag
from ..ui.script import Script
from ..ui.work import Label
from . import files
from .example import Example
from .versions import Versions

LONGEST_REPORT = 200_000  # characters, well above what `running` ever sends
MOST_REPORTS, MORE_A_SECOND = 20_000, 10

SCROLLING = {"class_": "printed", "tabindex": 0, "role": "group", "aria_label": "Printed text"}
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
    # Takes the data that the example's check returns, and gives what to show for it.
    deliver: Callable[[Any], Html] | None = None
    ran: str | None  # the code that the output belongs to
    praise: Html | None
    curve: Html | None  # of a `fit` that is going on, or was stopped
    printed: str

    def __init__(self, host: Host, name: str, example: Example) -> None:
        self.host, self.name, self.example = host, name, example
        self.versions = Versions(host, name, example)
        self.end_worker: Callable[[], None] = lambda: None
        self._clear("")

    @property
    def edited(self) -> bool:
        return self.ran not in (None, self.versions.code)

    def script(self) -> Script:
        return Script(self.versions.code, self.example.check, self.example.picture)

    def ended(self, ending: str) -> None:
        """The code has come to one of the ENDINGS."""

    def work_label(self) -> Label | None:
        return self.versions.label_of(self.versions.code)

    @action
    def warm_up(self) -> Redraw:
        self.host.warm_up()
        return Redraw.NOTHING

    @action
    def run(self) -> None:
        self._clear("Starting Python…")
        self.running, self.ran = True, self.versions.code
        self.host.spawn(self._start(self.script(), self.written))

    @action
    def stop(self) -> None:
        if self.running:
            self._end("Stopped.")

    @action
    def reset(self) -> None:
        self.versions.reset()
        self._clear("Undo brings your code back." if self.versions.earlier else "")

    @action
    def undo(self) -> None:
        if self.versions.earlier:
            self.versions.undo()
            more = " Undo again for another version." if self.versions.earlier else ""
            self._clear(f"Your code is back.{more}")

    def report(self, report: str) -> None:
        """Take one report from the worker. The reader's code could have sent anything."""
        if not self.running:
            return
        self.reports += 1
        allowed = MOST_REPORTS + MORE_A_SECOND * (monotonic() - self.began)
        try:
            if len(report) > LONGEST_REPORT or self.reports > allowed:
                raise ValueError("Too much to show.")
            self._follow(json.loads(report))
        except Exception:
            self._follow(["unreadable"])
        if self.running and self.reports == 1:  # no sooner, or the two workers would compete
            self.host.warm_up()
        self.touch()

    @view
    def output(self) -> Html:
        return join(
            self.printed
            and tag("div", tag("pre", self.printed, self.printed_end, translate="no"), **SCROLLING),
            None if self.edited else self.praise,  # a hint stays, as it helps with the editing
            self.curve,
            self.results,
            tag("i", class_="busy", hidden=True) if self.running else None,
        )

    @view
    def status(self) -> str:
        return "Edited. Press Run again." if self.edited and not self.running else self.news

    @view
    def undo_button(self) -> Html:
        return button("Undo", f"{self.name}.undo", hidden=not self.versions.earlier)

    async def _start(self, script: Script, written: files.Written) -> None:
        every_line = "\n".join([script.code, *(code for _, code, _ in script.earlier)])
        lent = await files.lent(self.host.store, every_line)
        if self.running and self.written is written:  # neither Stop nor Run was pressed meanwhile
            self.end_worker = self.host.run_code(script._replace(files=lent), self.report)

    def _follow(self, report: object) -> None:
        from . import results  # most readers never press Run, and need not wait for this

        match report:
            case ["running"]:
                self.news = "Running…"
            case ["printed", str(text)] if len(self.printed) < LONGEST_REPORT:
                self.printed += text
            case ["end so far", str(text)]:
                self.printed_end = text
            case ["praise", str(text)]:
                self.praise = results.praise(text)
            case ["losses so far", *details]:
                self.curve = results.DRAWINGS["series"](True, *details)
            case ["file", str(path), str(piece)]:
                self.written.add(path, piece)
            case ["ended", str(ending)]:
                self._end(ENDINGS[ending])
                self.curve = None
                if kept := self.written.keep(self.host, monotonic() - self.began):
                    self.results.append(results.kept(kept))
                self.ended(ending)
            case [str(mishap)]:
                self.results.append(results.problem(MISHAPS[mishap]))
                self._end(ENDINGS["failed"])
            case ["delivery", data] if self.deliver:
                self.results.append(self.deliver(data))
            case [str(kind), *details] if len(self.results) < len(results.DRAWINGS):
                self.results.append(results.DRAWINGS[kind](*details))
            case _:
                raise ValueError("Not a report.")

    def _clear(self, news: str) -> None:
        self._end(news)
        self.ran, self.praise, self.printed, self.printed_end = None, None, "", ""
        self.reports, self.began = 0, monotonic()
        self.results: list[Html] = []
        self.curve, self.written = None, files.Written()

    def _end(self, news: str) -> None:
        self.end_worker()
        self.running, self.news = False, news


def cell_groups(host: Host, examples: Mapping[str, Example]) -> list[Mapping[str, Figure]]:
    """A cell for each example, each in a group of its own, for a `Page`."""
    cells = (Cell(host, f"{name}_cell", example) for name, example in examples.items())
    return [{files.KEEPER: files.Keeper(host)}, *({cell.name: cell} for cell in cells)]
