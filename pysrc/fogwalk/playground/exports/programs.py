"""A trained network as source code. The reader's own words only ever appear through `repr`."""

from textwrap import fill

from ..data.digits import PIXELS
from ..learning.run import TaskRun
from ..learning.task import Task
from ..settings.links import write_link
from ..settings.parts import ACTIVATIONS, FEATURES, OPTIMIZERS
from ..settings.schema import Settings
from .templates import PLAIN, PREDICT, SCORINGS, SHARED, TORCH


def plain_python(run: TaskRun) -> str:
    return PLAIN.format(**common(run), activation=ACTIVATIONS[run.settings.activation].source)


def pytorch(run: TaskRun, settings: Settings) -> str:
    task = run.task
    rows = [f"    {row_source(task, row)}," for row in task.order]
    return TORCH.format(
        **common(run),
        link=write_link(settings._replace(question="")),
        rate=settings.rate,
        batch_size=max(task.learned, 1) if settings.batch_size == "all" else settings.batch_size,
        l1=settings.penalty_for("L1"),
        l2=settings.penalty_for("L2"),
        module=ACTIVATIONS[settings.activation].torch_module,
        optimizer=OPTIMIZERS[settings.optimizer].torch_source,
        train="\n".join(rows[: task.learned]),
        test="\n".join(rows[task.learned :]),
    )


def row_source(task: Task, row: int) -> str:
    data, answer = task.data, task.data.target.values[row]
    if data.pixels:
        return (
            f'(*bytes.fromhex("{data.pixels[row * PIXELS : (row + 1) * PIXELS].hex()}"), {answer})'
        )
    values = [
        c.categories[int(c.values[row])] if c.categories else c.values[row] for c in data.columns
    ]
    return repr((*values, answer))


def wrapped(source: str, indent: int) -> str:
    first, later = " " * indent, " " * (indent + 1)
    return fill(source, 100, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)


def common(run: TaskRun) -> dict[str, str]:
    task, encoder, lines = run.task, run.task.encoder, []
    for layer in run.model_now().layers:
        neurons = [f"{[knob.data for knob in neuron.parameters()]}," for neuron in layer.neurons]
        lines += ["    [", *(wrapped(neuron, 8) for neuron in neurons), "    ],"]
    columns = zip(task.data.columns, encoder.scalings, strict=False)
    extras = ""
    if encoder.extras:
        sources = ", ".join(FEATURES[key].source for key in encoder.extras)
        extras = "\n    x, y = numbers[{}], numbers[{}]".format(*encoder.extras_of)
        extras += f"\n    inputs += [{sources}]"
    used = [index for index, _ in encoder.plain]
    shared = SHARED.format(
        columns="\n".join(f"    {(c.name, *by, list(c.categories))!r}," for c, by in columns),
        target=repr(task.data.target.name),
        target_scaling=repr(tuple(task.target_scaling)),
        classes=repr(list(task.data.classes)),
        layers="\n".join(lines),
        used="range(len(COLUMNS))" if len(used) == len(task.data.columns) else used,
        extras=extras,
    )
    # Two columns are given as they are on the picture.
    names = {"given": "*point", "passed": "*point"}
    if len(task.data.columns) == 2:
        names = {
            "given": "across, up",
            "passed": "up, across" if run.plane.axes[0] else "across, up",
        }
    scoring = SCORINGS[task.scoring.name]
    return {**scoring, **names, "shared": shared, "predict": PREDICT.format(**scoring, **names)}
