"""A run in a sentence, for the list of earlier runs."""

from collections.abc import Iterable

from ...ui.numbers import NOTHING, brief, counted, fixed
from ...ui.refusal import quoted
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


def loss_text(loss: float | None) -> str:
    return NOTHING if loss is None else fixed(loss, 5) if loss < 100 else brief(loss, 3)


def story_of(experiment: Experiment) -> str:
    """Its data, how it differs from the defaults, and each change that was made as it ran."""
    settings, history = experiment.settings, experiment.history
    stretches = [moment for moment in history if moment.age and moment.recipe] or history[-1:]
    current, since, events = stretches[0].recipe.applied_to(settings), 0, []
    unusual = differences(current, defaults_for(settings.source))
    start = [data_words(experiment), *spelt_out(current, unusual)]
    for moment in (moment for moment in history if moment.recipe):
        then = moment.recipe.applied_to(settings)
        if moment.age and (changed := differences(then, current)):
            if "learningRate" in changed and "learningRate" not in unusual:
                unusual.append("learningRate")
                start += spelt_out(current, ["learningRate"])
            events.append(f"from epoch {since}, {', '.join(spelt_out(then, changed))}")
            current = then
        if moment.recipe.then_edited:
            events.append(f"knobs edited at epoch {moment.age}")
        since = moment.age
    outcome = f"Loss {loss_text(history[-1].train_loss)} after {counted(since, 'epoch')}"
    return "; ".join([f"{outcome}: {', '.join(start)}", *events])


def data_words(experiment: Experiment) -> str:
    data, source = experiment.data, experiment.settings.source
    if source == "drawn":
        return f"a drawing of {counted(data.size, 'point')}"
    if source == "table" and experiment.table:
        columns = counted(len(data.columns), "column")
        return f"{quoted(experiment.table.sheet.name)}, {quoted(data.target.name)} from {columns}"
    return DATA_LABELS[source]


def spelt_out(settings: Settings, keys: Iterable[str]) -> list[str]:
    phrases = []
    for key in keys:
        setting, text = SETTINGS[key], as_text(settings.at(key))
        if setting.changes > LOOKS and key not in CHOICE_OF_DATA:
            words = {"true": "on", "false": "off", "": "none", **setting.kind.menu}
            label = "hidden neurons" if key == "networkShape" else setting.label.lower()
            phrases.append(f"{label} {words.get(text, text)}")
    return phrases
