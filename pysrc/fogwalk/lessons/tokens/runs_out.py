"""Counting with a longer context: the table empties, and what it writes is copied."""

from collections import Counter
from functools import lru_cache
from random import Random
from typing import Any

from ...draw.chart import Chart, Scale, svg
from ...draw.tokens import chip, percent
from ...ui.controls import button, radios, readout
from ...ui.figure import Figure, Redraw, action, drawing, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import fixed
from ..question import Experiment, Finding
from .counting import CONTEXTS, Table, table_of
from .grid import labels, page_of
from .material import Material, name_list

WRITTEN, LISTED = 100, 12


@lru_cache(maxsize=len(CONTEXTS))
def written(table: Table) -> list[str]:
    return table.corpus.written(table.names(WRITTEN, seed=0))


def copies(table: Table) -> int:
    return sum(name in table.corpus.known for name in written(table))


def filled(table: Table) -> float:
    return float(len(table.counts) / table.size ** (table.context + 1))


@lru_cache(maxsize=len(CONTEXTS))
def fullest_page(table: Table) -> bytes:
    """Of the pages inside a name: those that begin with a line end are not typical."""
    pages = Counter(run[:-2] for run in table.counts)
    return max(pages, key=lambda page: (0 not in page, pages[page]))


class RunsOut(Figure):
    def __init__(self, material: Material) -> None:
        self.material = material
        self.context = self.furthest = 1
        self.turns = 0  # of the page

    @property
    def table(self) -> Table:
        return table_of(self.material.corpus, self.context)

    @property
    def earlier(self) -> bytes:
        if not self.turns:
            return fullest_page(self.table)
        return bytes(Random(self.turns).choices(range(1, self.table.size), k=self.context - 1))

    def keep(self) -> object:
        return [self.context, self.furthest]

    def restore(self, kept: Any) -> None:
        self.context, self.furthest = kept

    @action
    def look_back(self, context: str) -> None:
        self.context, self.turns = int(context), 0
        self.furthest = max(self.furthest, self.context)

    @action
    def turn(self) -> Redraw:
        self.turns += 1
        return Redraw.ITSELF

    @view
    def choice(self) -> Html:
        options = {str(context): str(context) for context in CONTEXTS}
        return radios("Letters looked back at", "runs_out.look_back", options, str(self.context))

    @drawing
    def heading(self) -> Html:
        table = self.table
        if self.context == 1:
            return tag("span", "The whole table is one page.")
        pages = f" of {table.size ** (self.context - 1):,}"
        letters = chip(table.corpus.spell(self.earlier))
        return join(
            tag("span", "Page ", letters, pages),
            button("Another page", "runs_out.turn"),
        )

    @drawing
    def squares(self) -> Html:
        return page_of(self.table, self.earlier)

    @drawing
    def letters(self) -> Html:
        return svg(labels(self.material.corpus))

    @view
    def readouts(self) -> Html:
        return join(
            readout("squares in use", "filled", percent(filled(self.table)), "chance"),
            readout("training loss", "train-loss", fixed(self.table.train_loss), "loss"),
            readout("held-back loss", "test-loss", fixed(self.table.test_loss)),
        )

    @drawing
    def losses(self) -> Html:
        tables = [table_of(self.material.corpus, context) for context in CONTEXTS[: self.furthest]]
        seen = [(table.context, table.train_loss) for table in tables]
        held = [(table.context, table.test_loss) for table in tables]
        losses = [loss for _, loss in seen + held]
        up = Scale(min(1.5, min(losses) - 0.1), max(2.5, max(losses) + 0.05), "loss")
        chart = Chart(Scale(0.8, 4.2, "letters looked back at"), up)

        def curve(places: list[tuple[int, float]], name: str, line: str, dot: str, dy: int) -> Html:
            dots = [chart.dot(x, y, dot, 6 if x == self.context else 3.5) for x, y in places]
            side = {"text_anchor": "end"} if self.furthest > 1 else {"dx": 10}
            label = chart.text(*places[-1], name, dy=dy, class_=f"halo {line}", **side)
            return join(chart.line(places, line), dots, label)

        return svg(
            chart.axes(4, 3),
            curve(seen, "training", "loss", "loss", 18),
            curve(held, "held back", "dashed", "hollow", -10 if self.furthest > 1 else 0),
        )

    @drawing
    def sample(self) -> Html:
        return name_list(written(self.table)[:LISTED], self.material.corpus.known)

    @view
    def status(self) -> Html:
        return join(
            f"Of {WRITTEN} names that it wrote, ",
            tag("mark", f"it copied {copies(self.table)}"),
            " from its list.",
        )

    def one_more_letter(self) -> Experiment:
        def observe() -> Finding | None:
            if self.context != 4:
                return None
            three, four = (table_of(self.material.corpus, context) for context in (3, 4))
            return Finding(
                "better" if four.test_loss < three.test_loss else "worse",
                f"The held-back loss went from {fixed(three.test_loss)} to {fixed(four.test_loss)}"
                f", and the training loss from {fixed(three.train_loss)} to "
                f"{fixed(four.train_loss)}.",
            )

        return Experiment(
            "On the held-back names, will looking back four letters beat looking back three?",
            {"better": "Yes, it knows more", "worse": "No, it does worse"},
            lambda: self.look_back("4"),
            observe,
            lambda: self.material.corpus.checksum,
        )
