"""A run as an item of My work, which is saved again as it grows."""

import json
from time import perf_counter
from typing import Any

from ...ui.work import Card, Collection, Draft, Files
from ..data.dataset import Data
from ..learning.bench import Experiment
from .labels import run_label, with_curve
from .run_file import REWIND_NUMBERS, as_json, data_part, outline_of

# While it trains, a run is saved in brief, and seldom enough to cost a hundredth of the time.
BRIEF_NUMBERS, SHORTEST_REST, REST_FACTOR = 10_000, 1.0, 100


class RunKeeper:
    def __init__(self, work: Collection) -> None:
        self.draft = work.draft("runs")
        self.data_text: tuple[Data | None, str] = None, ""
        self.take_up(None)

    def take_up(self, card: Card | None, saved: Experiment | None = None) -> None:
        """Saves now go to this item, or with none to a new one. `saved` needs no saving."""
        self.draft.take_up(card)
        self.saved, self.in_full, self.rest_until = saved, True, 0.0

    def part_ways(self) -> None:
        """The item stays as it was last saved. Any change from there makes another."""
        self.take_up(None, self.saved)

    def save(self, experiment: Experiment, training: bool = False) -> None:
        began, saved = perf_counter(), self.saved
        if not experiment.has_work or (training and began < self.rest_until):
            return
        if saved and is_same(saved, experiment) and not is_overwritten(self.draft):
            if training or self.in_full:
                return
        elif saved and experiment.history[-1].age < saved.history[-1].age:
            self.draft.take_up(None)  # it has diverged, and gone back
        files = self.files_of(experiment, BRIEF_NUMBERS if training else REWIND_NUMBERS)
        self.draft.save(with_curve(run_label(experiment), experiment), files)
        self.saved, self.in_full = experiment, not training
        self.rest_until = began + max(SHORTEST_REST, REST_FACTOR * (perf_counter() - began))

    def files_of(self, experiment: Experiment, most_numbers: int = REWIND_NUMBERS) -> Files:
        """The data is a file of its own, so that runs share it."""
        if self.data_text[0] is not experiment.data:
            self.data_text = experiment.data, as_json(data_part(experiment.data))
        outline = as_json(outline_of(experiment.as_trained(), most_numbers))
        files = {"run": outline, "data": self.data_text[1]}
        if experiment.table and experiment.settings.source == "table":
            from ..tables.records import table_files

            return {**files, **table_files(experiment.table)}
        return files


def is_overwritten(draft: Draft) -> bool:
    """Whether another tab has carried on from its item, or erased it."""
    stored = draft.card and draft.collection.everything.get(draft.card.id)
    return bool(draft.card and not (stored and stored.files == draft.card.files))


def is_same(a: Experiment, b: Experiment) -> bool:
    return a.data is b.data and a.history[-1].knobs is b.history[-1].knobs


def document_in(files: Files) -> dict[str, Any]:
    """An item, as `read_run` takes it."""
    from .run_reader import parse_run

    return parse_run(files["run"]) | {"data": json.loads(files["data"])}
