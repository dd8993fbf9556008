"""A run as a file. docs/playground.md describes the format, which every release must still open."""

import json
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import Any

from ...training.checkpoint import pack_state
from ...training.history import Moment
from ..data.dataset import Data
from ..learning.bench import Experiment
from ..learning.encoder import encoder_for
from ..learning.task import layer_sizes
from ..settings.kinds import as_text
from ..settings.links import as_texts

FORMAT, VERSION = "fogwalk-run", 3
MOST_MOMENTS, MOST_RUN_BYTES = 2000, 60_000_000
REWIND_NUMBERS = 500_000  # knobs and optimizer state of earlier moments: under 3 MB of text


def write_run(experiment: Experiment) -> str:
    """The last moment's knobs are spelt out, for other programs to read."""
    settings, data, _, history, scalings, _ = experiment
    numbers, described = iter(history[-1].knobs), outline_of(experiment, REWIND_NUMBERS)
    sizes = layer_sizes(settings, data, encoder_for(settings, data, tuple(scalings)))
    layers = [
        [{"weights": list(islice(numbers, inputs)), "bias": next(numbers)} for _ in range(neurons)]
        for inputs, neurons in pairwise(sizes)
    ]
    del described["moments"][-1]["state"]
    state = [list(part) for part in history[-1].optimizer_state]
    return as_json(described | {"data": data_part(data), "layers": layers, "optimizer": state})


def outline_of(experiment: Experiment, most_numbers: int) -> dict[str, Any]:
    """Everything but the data. As many moments keep their knobs as `most_numbers` allows."""
    history = experiment.history[-MOST_MOMENTS:]
    whole = [moment.age for moment in history if moment.knobs]
    room = most_numbers // (len(history[-1].knobs) * (1 + len(history[-1].optimizer_state)))
    turns = [a.age for a, b in pairwise(history) if a.recipe != b.recipe]  # before a new setting
    kept = {*whole[:: len(whole) // (room + 1) + 1], whole[-1], *turns}
    return {
        "format": FORMAT,
        "version": VERSION,
        # Defaults are written too, so that a later change of default cannot change the run.
        "settings": as_texts(experiment.settings),
        "scalings": experiment.scalings,
        "redrawn": experiment.redrawn,
        "epochs": history[-1].age,
        "moments": [moment_part(m if m.age in kept else m.faded()) for m in history],
    }


def moment_part(moment: Moment) -> dict[str, object]:
    part: dict[str, object] = {"epoch": moment.age, "losses": moment[1:3]}
    if moment.recipe:
        part["recipe"] = " ".join(map(as_text, moment.recipe.values))
    if moment.recipe and moment.recipe.then_edited:
        part["edited"] = True
    if moment.knobs:
        part["state"] = pack_state(moment)
    return part


def data_part(data: Data) -> dict[str, Sequence[object]] | None:
    """The digits come with the site, so they are left out."""
    if data.pixels:
        return None
    return {
        "names": [column.name for column in (*data.columns, data.target)],
        "categories": [column.categories for column in data.columns],
        "units": [column.unit for column in (*data.columns, data.target)],
        "classes": data.classes,
        "axes": data.axes,
        "rows": data.rows(),
    }


def as_json(part: object) -> str:
    return json.dumps(part, allow_nan=False, separators=(",", ":")) + "\n"
