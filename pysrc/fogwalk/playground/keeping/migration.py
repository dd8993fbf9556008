"""Takes in what version 0.1.0 stored, which site/scripts/page/migrate.js has copied as it was.

Each tab had its own pieces, so there may be several of a kind, and some twice.
"""

import json
from contextlib import suppress
from hashlib import sha256

from ..supply import Supply, read_dots
from ..tables.records import from_version_1
from .logbook import Logbook
from .run_reader import parse_run, read_run

PIECES = "files/version 1/"


def take_in(supply: Supply, logbook: Logbook) -> None:
    """A piece is deleted once all of it has been stored anew. A damaged one stays where it is."""

    def take_drawing(text: str) -> None:
        dots, own = read_dots(text), set(supply.drawing)
        if len(dots) != len(json.loads(text)):
            raise ValueError("Some of these are not points.")
        if own <= set(dots):
            supply.set_drawing(dots)
        elif not own >= set(dots):
            supply.shelve_drawing(dots)

    def take_table(text: str) -> None:
        supply.set_table(from_version_1(*json.loads(text)), evicting=False)

    def take_runs(text: str) -> None:
        for saved, loss in json.loads(text):
            run = read_run(parse_run(saved))
            history = [*run.history[:-1], run.history[-1]._replace(train_loss=loss)]
            table = supply.table_holding(run.data) if run.settings.source == "table" else None
            if run.has_work:
                name = f"run/{sha256(saved.encode()).hexdigest()[:16]}"
                logbook.put(name, run._replace(history=history, table=table))
            elif table and not (supply.table and table.sheet is supply.table.sheet):
                latest = supply.table  # a table that had been replaced
                supply.set_table(table, evicting=False)
                supply.set_table(latest or table, evicting=False)
            elif not table:
                take_drawing(json.dumps(run.data.rows()))

    store = supply.host.store
    for kind, take in {"drawing": take_drawing, "table": take_table, "runs": take_runs}.items():
        for name in store.names(PIECES + kind):
            with suppress(ValueError, TypeError, LookupError):
                take(store.text(name) or "")
                store.put(name, None)
