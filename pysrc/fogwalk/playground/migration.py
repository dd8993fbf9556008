"""Takes what earlier releases stored into My work.

A record is deleted once all of it has been stored anew. A damaged one stays where it is.
"""

import json
from contextlib import suppress

from ..ui.work import Collection
from .keeping.labels import run_label, table_label, with_curve
from .keeping.run_reader import parse_run, read_run
from .keeping.runs import RunKeeper, document_in
from .learning.bench import Experiment
from .supply import DRAWING, Supply, read_dots
from .tables.records import from_version_1, table_files, table_in
from .tables.selection import Selection

PIECES = "files/version 1/"  # as site/scripts/page/migrate.js copied them, from each tab
ITEMS, PARTS = "runs/item/", "runs/part/"  # version 2: a line about the item, then its content
DAMAGE = ValueError, TypeError, LookupError


class Migration:
    def __init__(self, work: Collection, supply: Supply, keeper: RunKeeper) -> None:
        self.work, self.store, self.supply, self.keeper = work, work.store, supply, keeper

    def take_data(self) -> None:
        """The page opens on these, so they come first."""
        for start, take in [
            (PIECES + "drawing", self.drawing_1),
            (PIECES + "table", self.table_1),
            (PIECES + "runs", self.runs_1),
            (ITEMS + "drawing", self.drawing_2),
            (ITEMS + "table", self.table_2),
        ]:
            for name in sorted(self.store.names(start), key=self.last_used):
                with suppress(*DAMAGE):
                    take(self.store.text(name) or "")
                    self.store.put(name, None)

    async def take_runs(self) -> None:
        """Some have to wait for the digits or the penguins."""
        for name in self.store.names(ITEMS + "run"):
            with suppress(*DAMAGE):
                about, content = (self.store.text(name) or "").split("\n")
                document = json.loads(content)
                files = {"run": content, "data": self.part(document["data"])}
                if choices := document.get("table"):
                    files |= {"choices": json.dumps(choices), "sheet": self.part(choices["sheet"])}
                self.put_run(
                    await self.supply.run_in(document_in(files), files), json.loads(about)[1]
                )
                self.store.put(name, None)
        left = "".join(self.store.text(name) or "" for name in self.store.names(ITEMS))
        for name in self.store.names(PARTS):
            if name.removeprefix(PARTS) not in left:
                self.store.put(name, None)

    def put_run(self, run: Experiment, made: float = 0.0) -> None:
        label = with_curve(run_label(run), run)
        self.work.put_aside("runs", label, self.keeper.files_of(run), made)

    def put_table(self, table: Selection, made: float = 0.0) -> None:
        self.work.put_aside("table", table_label(table), table_files(table), made)

    def drawing_1(self, text: str) -> None:
        dots = read_dots(text)
        if len(dots) != len(json.loads(text)):
            raise ValueError("Some of these are not points.")
        if set(self.supply.drawing) <= set(dots):
            self.store.put(DRAWING, text)
        elif not set(self.supply.drawing) >= set(dots):
            self.supply.put_drawing_aside(dots)

    def table_1(self, text: str) -> None:
        self.supply.set_table(from_version_1(*json.loads(text)))

    def runs_1(self, text: str) -> None:
        for saved, loss in json.loads(text):
            run = read_run(parse_run(saved))
            history = [*run.history[:-1], run.history[-1]._replace(train_loss=loss)]
            table = self.supply.table_holding(run.data) if run.settings.source == "table" else None
            if run.has_work:
                self.put_run(run._replace(history=history, table=table))
            elif table:
                self.put_table(table)
            else:
                self.drawing_1(json.dumps(run.data.rows()))

    def drawing_2(self, text: str) -> None:
        about, key = map(json.loads, text.split("\n"))
        self.supply.put_drawing_aside(read_dots(self.part(key)), about[1])

    def table_2(self, text: str) -> None:
        about, choices = text.split("\n")
        table = table_in({"choices": choices, "sheet": self.part(json.loads(choices)["sheet"])})
        self.put_table(table, json.loads(about)[1])
        self.supply.set_table(table)

    def part(self, key: str) -> str:
        if (text := self.store.text(PARTS + key)) is None:
            raise LookupError(key)
        return text

    def last_used(self, name: str) -> float:
        with suppress(*DAMAGE):
            return float(json.loads((self.store.text(name) or "").partition("\n")[0])[2])
        return 0.0
