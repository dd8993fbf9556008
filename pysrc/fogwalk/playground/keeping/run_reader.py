"""Opens a saved run of any version, and trusts nothing in it."""

import json
import math
from array import array
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ...compiler import LARGEST_FLOAT32, RUNAWAY, flat
from ...training.checkpoint import unpack_state
from ...training.history import Moment
from ...ui.refusal import Refusal
from ..data.dataset import Data, drawn, from_rows
from ..learning.bench import Experiment
from ..learning.encoder import Scaling, encoder_for, input_count, scalings_from
from ..learning.run import RECIPE_KEYS, Hyperparameters
from ..learning.task import REAL, Task, layer_sizes
from ..settings.links import read_settings
from ..settings.parts import OPTIMIZERS
from ..settings.schema import MOST_CLASSES, MOST_INPUTS, MOST_POINTS, SETTINGS, TABLES, Settings
from ..tables.numerals import LARGEST, SMALLEST
from .run_file import FORMAT, MOST_MOMENTS, VERSION


def parse_run(content: bytes | str) -> dict[str, Any]:
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        raise Refusal("This is not a saved run, or it is damaged: it is not whole JSON.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal("This file is not a run saved by Fogwalk.")
    version = document.get("version")
    require(type(version) is int and version > 0, "it has no format version")
    if document["version"] > VERSION:
        raise Refusal(
            f"This run was saved by a newer Fogwalk, in format version {version}. "
            f"This one opens versions up to {VERSION}."
        )
    return document


def needs_digits(document: dict[str, Any]) -> bool:
    return document.get("data", "") is None


def read_run(document: dict[str, Any], digits: Data | None = None) -> Experiment:
    try:
        settings, notices = read_settings(document["settings"])
        require(not notices, "".join(notices[:1]).partition(". Using")[0])
        keys = {key for key in document["settings"] if not key.endswith("_hide")}
        require(keys <= set(SETTINGS), "it has settings that are unknown here")
        require(needs_digits(document) == (settings.source == "digits"), "it has the wrong data")
        data = (
            digits if digits and needs_digits(document) else read_data(document["data"], settings)
        )
        read = read_version_1 if document["version"] == 1 else read_later_version
        return checked(with_layers(read(document, settings, data), document))
    except Refusal:
        raise
    except KeyError as key:
        raise damaged(f"it has no {key}") from None
    except (TypeError, ValueError, IndexError, AttributeError, OverflowError):
        raise damaged("a part of it has the wrong type") from None


def read_version_1(document: dict[str, Any], settings: Settings, data: Data) -> Experiment:
    """It scaled a table by all its rows, and has knobs only for its last moment."""
    task, recipe = Task(settings, data), Hyperparameters.of(settings)
    scalings = scalings_from(data, task.order) if task.is_real else task.encoder.scalings
    curve = [*document["losses"], (document["epochs"], None, None)]
    history = [
        Moment(age, train, test, recipe=recipe if age else None) for age, train, test in curve
    ]
    if len(history) > 1 and history[0].age == 0:  # the seed gives the first moment's knobs again
        history[0] = history[0]._replace(knobs=flat(task.new_model().parameters()))
    return Experiment(settings, data, None, history, scalings)


def read_later_version(document: dict[str, Any], settings: Settings, data: Data) -> Experiment:
    def moment(part: dict[str, Any]) -> Moment:
        recipe, (train, test) = None, part["losses"]
        if "recipe" in part:
            no_dropout = ["0"] * (document["version"] == 2)
            texts = dict(zip(RECIPE_KEYS, part["recipe"].split() + no_dropout, strict=True))
            trained_with, notices = read_settings(texts)
            require(not notices, "its history has settings that are unknown here")
            recipe = Hyperparameters.of(trained_with)._replace(then_edited=bool(part.get("edited")))
        moment = Moment(part["epoch"], train, test, recipe=recipe)
        return unpack_state(moment, part.get("state", [""]))

    scalings = [Scaling(*pair) for pair in document["scalings"]]
    usable = all(are_numbers(by, 2 * LARGEST) and by.unit > SMALLEST**2 for by in scalings)
    require(usable and len(scalings) == len(data.columns) + 1, "its scalings do not fit its data")
    for by, column in zip(scalings, (*data.columns, data.target), strict=True):
        ends = by.apply([min(column.values, default=0), max(column.values, default=0)])
        plain = column.categories or settings.source not in REAL
        require(by == Scaling() if plain else are_numbers(ends, 1e18), "its scalings are unusable")
    history, redrawn = list(map(moment, document["moments"])), document.get("redrawn", 0)
    require(type(redrawn) is int and 0 <= redrawn <= history[-1].age, "its epochs are out of order")
    return Experiment(settings, data, None, history, scalings, redrawn)


def sizes_of(experiment: Experiment) -> list[int]:
    settings, data = experiment[:2]
    return layer_sizes(settings, data, encoder_for(settings, data, tuple(experiment.scalings)))


def with_layers(experiment: Experiment, document: dict[str, Any]) -> Experiment:
    """A file spells out its last moment's knobs. My work packs them like the rest."""
    *before, last = experiment.history
    if last.knobs:
        return experiment
    layers, state = document["layers"], document["optimizer"]
    shape = [[len(neuron["weights"]) for neuron in layer] for layer in layers]
    wanted = [[inputs] * neurons for inputs, neurons in pairwise(sizes_of(experiment))]
    require(shape == wanted, "its weights do not fit its network")
    knobs = [x for layer in layers for n in layer for x in (*n["weights"], n["bias"])]
    require(are_numbers(knobs, RUNAWAY), "a weight is not a usable number")
    last = last._replace(
        knobs=array("f", knobs), optimizer_state=tuple(array("f", m) for m in state)
    )
    return experiment._replace(history=[*before, last])


def checked(experiment: Experiment) -> Experiment:
    history, settings = experiment.history, experiment.settings
    count = sum((inputs + 1) * neurons for inputs, neurons in pairwise(sizes_of(experiment)))
    ages = [moment.age for moment in history]
    in_order = all(type(age) is int for age in ages) and ages == sorted(set(ages))
    require(in_order and ages[0] >= 0 and ages[-1] < 10**15, "its epochs are out of order")
    require(len(history) <= MOST_MOMENTS, "its history is too long")
    for age, train, test, _, knobs, state, recipe, _ in history:
        losses = [loss for loss in (train, test) if loss is not None]
        require(are_numbers(losses, LARGEST_FLOAT32), "its losses are not numbers")
        require(len(knobs) in (0, count), "its weights do not fit its network")
        require(math.hypot(*knobs) < RUNAWAY, "a weight is not a usable number")
        require(recipe is not None or not age, "it does not say how it was trained")
        optimizer = (recipe.applied_to(settings) if recipe else settings).optimizer
        fits = all(len(part) == count and math.isfinite(sum(part)) for part in state)
        remembered = len(OPTIMIZERS[optimizer].make.blank_memory)
        require(fits and len(state) in (0, remembered), "its optimizer state does not fit")
    return experiment


def read_data(part: dict[str, Any], settings: Settings) -> Data:
    names, classes, rows = part["names"], part["classes"], part["rows"]
    is_table = settings.source in TABLES
    categories = [*part.get("categories", [[], []]), classes]
    units = part.get("units", [])
    require(all(map(are_texts, [names, units, *categories])), "its names or classes are not text")
    shaped = len(names) > 1 if is_table else len(names) == 3 and not any(categories[:-1])
    require(shaped and len(names) == len(categories), "its columns do not fit")
    fit = not classes if settings.problem == "regression" else 2 <= len(classes) <= MOST_CLASSES
    require(fit, "its classes do not fit")
    require(len(rows) <= MOST_POINTS, f"it is over the limit of {MOST_POINTS:,} points")
    require(bool(rows) or settings.source == "drawn", "it has no points")
    require(all(len(row) == len(names) for row in rows), "a point lacks a column")
    data = from_rows(names, rows, categories, units)
    for _, values, words, _ in (*data.columns, data.target):
        size = math.hypot(*values) / (math.sqrt(len(values)) or 1)
        require(size <= (LARGEST if is_table else 1000), "a point is not usable numbers")
        require(not words or set(values) <= set(range(len(words))), "a point has no class")
    inputs = sum(map(input_count, data.columns))
    require(inputs <= MOST_INPUTS, f"it is over the limit of {MOST_INPUTS:,} inputs")
    require(settings.source != "drawn" or data == drawn(data.dots()), "its drawing does not fit")
    axes = tuple(part.get("axes", data.axes))
    known = {axis for axis in axes if type(axis) is int and 0 <= axis < len(data.columns)}
    require(len(known) == len(axes) == len(data.axes), "its picture has no axes")
    return data._replace(axes=axes) if is_table else data


def are_texts(texts: Any) -> bool:
    return isinstance(texts, list) and all(t.encode(errors="ignore").decode() == t for t in texts)


def are_numbers(values: Sequence[Any], largest: float) -> bool:
    return all(type(x) in (int, float) and math.fabs(x) <= largest for x in values)


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise damaged(otherwise)


def damaged(reason: str) -> Refusal:
    return Refusal(f"This saved run is damaged: {reason}.")
