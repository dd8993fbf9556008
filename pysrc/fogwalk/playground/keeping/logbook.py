"""Writes the run in hand to the shelf as it goes, and reads runs back."""

from os import urandom
from time import perf_counter
from typing import Any

from ...draw.curves import places_of
from ..data.dataset import Data
from ..learning.bench import Experiment
from ..supply import Supply
from .labels import story_of
from .run_file import REWIND_NUMBERS, as_json, data_part, outline_of
from .shelf import Shelf

# While it trains, a run is written in brief, and seldom enough to cost a hundredth of the time.
BRIEF_NUMBERS, SHORTEST_REST, REST_FACTOR = 10_000, 1.0, 100


class Logbook:
    def __init__(self, shelf: Shelf, supply: Supply) -> None:
        self.shelf, self.supply = shelf, supply
        self.data_key: tuple[Data | None, str] = None, ""
        self.turn_to("")

    def turn_to(self, name: str, written: Experiment | None = None) -> None:
        """The run in hand is now this one from the shelf, or with no name a new one."""
        self.name, self.written, self.in_full = name, written, True
        self.rest_until, self.shared = 0.0, False

    def hear(self, name: str) -> None:
        """Another tab has changed or dropped an item. If it is this run, the two part ways."""
        if name == self.name:
            self.shared = True
            self.written = self.written if name in self.shelf.cards else None

    def write(self, experiment: Experiment, training: bool = False, evicting: bool = True) -> None:
        if not experiment.has_work or (training and perf_counter() < self.rest_until):
            return
        if self.written and is_same(self.written, experiment) and (training or self.in_full):
            return
        began, is_new = perf_counter(), self.shared or not self.name
        self.name = f"run/{urandom(8).hex()}" if is_new else self.name
        self.put(self.name, experiment, BRIEF_NUMBERS if training else REWIND_NUMBERS)
        if is_new and evicting:
            self.shelf.make_room("run")
        self.written, self.in_full, self.shared = experiment, not training, False
        self.rest_until = began + max(SHORTEST_REST, REST_FACTOR * (perf_counter() - began))

    def put(self, name: str, experiment: Experiment, most_numbers: int = REWIND_NUMBERS) -> None:
        """It comes back with the settings that last trained it, whatever was picked since."""
        settings = experiment.history[-1].recipe.applied_to(experiment.settings)
        experiment = experiment._replace(settings=settings)
        if self.data_key[0] is not experiment.data or not self.shelf.has_part(self.data_key[1]):
            self.data_key = (
                experiment.data,
                self.shelf.put_part(as_json(data_part(experiment.data))),
            )
        content: dict[str, Any] = outline_of(experiment, most_numbers) | {"data": self.data_key[1]}
        parts = [self.data_key[1]]
        if experiment.table and settings.source == "table":
            content["table"] = self.supply.pack_table(experiment.table)
            parts.append(content["table"]["sheet"])
        old = self.shelf.cards[name].parts if name in self.shelf.cards else ()
        self.shelf.put(name, story_of(experiment), content, parts, places_of(experiment.history))
        self.shelf.drop_parts(old)

    def document(self, name: str) -> dict[str, Any]:
        """An item, as `read_run` takes it."""
        document: dict[str, Any] = self.shelf.get(name)
        return document | {"data": self.shelf.get_part(document["data"])}


def is_same(a: Experiment, b: Experiment) -> bool:
    return a.data is b.data and a.history[-1].knobs is b.history[-1].knobs
