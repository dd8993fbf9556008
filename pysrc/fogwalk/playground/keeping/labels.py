"""What My work says of a run, a table or a drawing."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING
from zlib import crc32

from ...draw.curves import places_of
from ...ui.numbers import NOTHING, brief, counted, fixed
from ...ui.refusal import quoted
from ...ui.work import Label
from ..data.dataset import DRAWN_CLASSES, Dot
from ..data.names import short_names
from ..learning.bench import Experiment
from ..settings.kinds import as_text
from ..settings.schema import (
    CHOICE_OF_DATA,
    DATA_LABELS,
    LOOKS,
    SETTINGS,
    Settings,
    defaults_for,
    differences,
)

if TYPE_CHECKING:
    from ..tables.selection import Selection

MOST_NAMES = 7
TABLE_EFFORT = 600  # seconds: more than most runs, so that training does not cost a table
KNOB_STEPS_A_SECOND, EPOCHS_A_SECOND = 1e9, 60


def loss_text(loss: float | None) -> str:
    return NOTHING if loss is None else fixed(loss, 5) if loss < 100 else brief(loss, 3)


def drawing_label(dots: Sequence[Dot]) -> Label:
    counts = sorted(Counter(int(label) for _, _, label in dots).items())
    classes = [f"{count} of {DRAWN_CLASSES[label]}" for label, count in counts]
    return Label("A drawing", [counted(len(dots), "point"), *classes], 10 + len(dots))


def table_label(table: "Selection") -> Label:
    rows, columns = len(table.table.body), len(table.table.columns)
    size = f"{counted(rows, 'row')} of {counted(columns, 'column')}"
    return Label(f"The table {quoted(table.sheet.name)}", [size, *in_use(table)], TABLE_EFFORT)


def in_use(table: "Selection") -> list[str]:
    """Its target, inputs and rows."""
    names = short_names(tuple(table.table.names), 24)
    used = [names[column] for column in table.inputs]
    others = [names[c] for c in table.table.columns if c not in (*table.inputs, table.target)]
    if len(used) <= MOST_NAMES:
        inputs = ", ".join(used)
    elif len(others) <= MOST_NAMES:
        inputs = f"every column but {', '.join(others)}" if others else "every column"
    else:
        inputs = f"{len(used)} columns (set {crc32(repr(table.inputs).encode()) % 10_000:04})"
    rows = counted(len(table.account().in_use), "row")
    return [f"{quoted(names[table.target])} from {inputs}", f"{rows} in use"]


def run_label(experiment: Experiment) -> Label:
    """Its data, how it differs from the defaults, and each change that was made as it ran."""
    settings, data, last = experiment.settings, experiment.data, experiment.history[-1]
    source, table = settings.source, experiment.table
    name, about_data = DATA_LABELS[source], in_use(table) if table else []
    if source == "drawn":
        name, about_data = "a drawing", [counted(data.size, "point")]
    elif source == "table" and table:
        name = quoted(table.sheet.name)
    if table and not data.classes:
        about_data.append("regression")
    if experiment.redrawn:
        about_data.append(f"points last changed at epoch {experiment.redrawn}")
    outcome = counted(last.age, "epoch"), f"loss {loss_text(last.train_loss)}"
    epoch = 1 / EPOCHS_A_SECOND + data.size * len(last.knobs) / KNOB_STEPS_A_SECOND
    details = [*outcome, *about_data, *story_of(experiment)]
    return Label(f"A network on {name}", details, 5 + last.age * epoch)


def with_curve(label: Label, experiment: Experiment) -> Label:
    curve = [(age, float(f"{loss:.4g}")) for age, loss in places_of(experiment.history)]
    return label._replace(extra=curve)


def story_of(experiment: Experiment) -> list[str]:
    settings, history = experiment.settings, experiment.history
    trained = [moment for moment in history if moment.age] or history[-1:]
    first = trained[0].recipe.applied_to(settings)
    unusual, events = differences(first, defaults_for(settings.source)), []
    for before, moment in pairwise(trained):
        if before.recipe.values != moment.recipe.values:
            then = moment.recipe.applied_to(settings)
            changed = differences(then, before.recipe.applied_to(settings))
            unusual += {"learningRate"}.intersection(changed).difference(unusual)
            events.append(
                (before.age, f"from epoch {before.age}, {', '.join(spelt_out(then, changed))}")
            )
    edited = [moment.age for moment in history if moment.recipe and moment.recipe.then_edited]
    events = [*((age, f"knobs edited at epoch {age}") for age in edited), *events]
    return [*spelt_out(first, unusual), *(words for _, words in sorted(events, key=lambda e: e[0]))]


def spelt_out(settings: Settings, keys: Iterable[str]) -> list[str]:
    phrases = []
    for key in keys:
        setting, text = SETTINGS[key], as_text(settings.at(key))
        if setting.changes > LOOKS and key not in (*CHOICE_OF_DATA, "target", "columns"):
            words = {"true": "on", "false": "off", "": "none", **setting.kind.menu}
            label = "hidden neurons" if key == "networkShape" else setting.label.lower()
            phrases.append(f"{label} {words.get(text, text)}")
    return phrases
