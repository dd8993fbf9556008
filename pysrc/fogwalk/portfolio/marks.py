"""A class's marks: a row for each file, on the page and as a spreadsheet."""

import csv
import io
import json

from ..lessons.workshop.record import ANSWERS, BORROWED, FAILED, NOT_TRIED, PASSED
from ..lessons.workshop.steps import MARKED
from ..ui.controls import button
from ..ui.figure import Figure, action, view
from ..ui.host import Host, Upload
from ..ui.markup import Html, tag
from ..ui.numbers import counted
from ..ui.refusal import Refusal
from .marking import Key, Marking

MOST_WORKERS = 4
NO_ANSWERS = (
    " This copy of the site has no answers, so one mistake can fail the steps after it too, and "
    "code could fool its check. For marks that count, use a copy that has them."
)
SIGNS = {PASSED: "✓", BORROWED: "↓", FAILED: "✗", NOT_TRIED: "–"}


class Marks(Figure):
    needs = (ANSWERS,)

    def __init__(self, host: Host) -> None:
        self.host = host
        self.rows: list[Marking] = []
        self.key: Key | None = None

    def receive(self, name: str, content: bytes) -> None:
        self.ours: dict[str, str] = json.loads(content)

    @action
    def add(self, file: Upload) -> None:
        self.rows.append(Marking(self.host, file, self.move_on))
        if not self.key or (self.key.done and not self.key.is_whole):
            self.key = Key(self.host, self.ours, self.move_on)
            self.key.carry_on()
        self.move_on()

    def move_on(self) -> None:
        self.touch()
        busy = sum(row.begun and not row.done for row in self.rows)
        row = next((row for row in self.rows if not row.begun), None)
        if row and self.key and self.key.done and busy < min(self.host.core_count, MOST_WORKERS):
            row.begun = True
            self.host.spawn(row.begin(self.key))

    @action
    def save(self) -> None:
        if not self.rows:
            raise Refusal("There are no marks yet. Give the class’s files first.")
        if not all(row.done for row in self.rows):
            raise Refusal("Some files are still being marked.")
        sheet = io.StringIO()
        titles = [f"{number}. {step.title}" for number, step in enumerate(MARKED, 1)]
        writer = csv.writer(sheet)
        writer.writerow(["Name", "File", *titles, "Passed", "Borrowed", "Notes"])
        writer.writerows(map(line, self.rows))
        self.host.download("fogwalk-marks.csv", sheet.getvalue().encode("utf-8-sig", "replace"))

    @action
    def clear(self) -> None:
        rows, self.rows = self.rows, []
        for row in rows:
            row.finish()

    @view
    def status(self) -> str:
        done, files = sum(row.done for row in self.rows), counted(len(self.rows), "file")
        if done < len(self.rows):
            return f"Marking… {done} of {files} done."
        return f"Marked {files}.{'' if self.ours else NO_ANSWERS}" if done else ""

    @view
    def table(self) -> Html:
        if not self.rows:
            return Html()
        steps = [tag("th", str(n), scope="col", title=x.title) for n, x in enumerate(MARKED, 1)]
        head = tag("tr", tag("th", "Student", scope="col"), tag("th", "Passed", scope="col"), steps)
        table = tag("table", tag("thead", head), map(drawn, self.rows))
        key = " ".join(f"{sign} {verdict}." for verdict, sign in SIGNS.items())
        return tag(
            "div",
            tag("div", table, class_="sheet", tabindex=0, role="group", aria_label="The marks"),
            tag(
                "p",
                key,
                " ",
                button("Clear the marks", "marks.clear", class_="plain"),
                class_="small",
            ),
        )


def drawn(row: Marking) -> Html:
    verdicts = [row.verdicts.get(step.key, "") for step in MARKED]
    cells = [
        tag("td", x and tag("span", SIGNS[x], role="img", aria_label=x), data_state=x)
        for x in verdicts
    ]
    who = tag("th", row.name, tag("small", row.file.name), scope="row", translate="no")
    total = str(row.count(PASSED)) if row.done and row.verdicts else ""
    across = len(MARKED) + 2
    notes = [tag("tr", tag("td", tag("p", x), colspan=across, class_="note")) for x in row.notes]
    return tag("tbody", tag("tr", who, tag("td", total), cells), notes)


def line(row: Marking) -> list[object]:
    """A file that could not be marked has no totals, so that nobody gets a 0 by mistake."""
    verdicts = [row.verdicts.get(step.key, "") for step in MARKED]
    totals = [row.count(verdict) if all(verdicts) else "" for verdict in (PASSED, BORROWED)]
    notes = as_text(" ".join(row.notes))
    return [as_text(row.name), as_text(row.file.name), *verdicts, *totals, notes]


def as_text(words: str) -> str:
    """A spreadsheet would run "=1+1", and take the zeros off "007". A mark in front stops both.

    Some also cut a line at semicolons and tabs, so what follows one is marked too.
    """
    parts = " ".join(words.split()).split(";")
    return ";".join(x if not x.strip() or x.strip()[0].isalpha() else f"'{x}" for x in parts)
