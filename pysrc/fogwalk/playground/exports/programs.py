"""A trained network as source code. The reader's own words only ever appear through `repr`."""

from textwrap import fill

from ...digits import PIXELS
from ..learning.run import TaskRun
from ..settings.links import write_link
from ..settings.parts import ACTIVATIONS, FEATURES, OPTIMIZERS
from ..settings.schema import Settings
from ..tables.columns import STOPS
from ..tables.numerals import GROUPING, NUMBER
from .templates import PLAIN, PREDICT, SCORINGS, SHARED, TORCH


def plain_python(run: TaskRun, mark: str) -> str:
    return PLAIN.format(**common(run, mark), activation=ACTIVATIONS[run.settings.activation].source)


def pytorch(run: TaskRun, mark: str, settings: Settings) -> str:
    task = run.task
    rows = [f"    {row_source(run, row)}," for row in task.order]
    return TORCH.format(
        **common(run, mark),
        link=write_link(settings._replace(question="")),
        rate=settings.rate,
        batch_size=max(task.learned, 1) if settings.batch_size == "all" else settings.batch_size,
        l1=settings.penalty_for("L1"),
        l2=settings.penalty_for("L2"),
        dropout=settings.dropout,
        module=ACTIVATIONS[settings.activation].torch_module,
        optimizer=OPTIMIZERS[settings.optimizer].torch_source,
        train="\n".join(rows[: task.learned]),
        test="\n".join(rows[task.learned :]),
    )


def column_order(run: TaskRun) -> list[int]:
    """Two columns are given as they are on the picture: across, then up."""
    count = len(run.task.data.columns)
    return list(run.plane.axes if count == 2 else range(count))


def row_source(run: TaskRun, row: int) -> str:
    data, answer = run.task.data, run.task.data.target.values[row]
    if data.pixels:
        return (
            f'(*bytes.fromhex("{data.pixels[row * PIXELS : (row + 1) * PIXELS].hex()}"), {answer})'
        )
    columns = (data.columns[index] for index in column_order(run))
    values = [c.categories[int(c.values[row])] if c.categories else c.values[row] for c in columns]
    return repr((*values, answer))


def wrapped(source: str, indent: int) -> str:
    first, later = " " * indent, " " * (indent + 1)
    return fill(source, 100, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)


def common(run: TaskRun, mark: str) -> dict[str, str]:
    """`mark` is the decimal mark that the data was written with."""
    task, encoder, lines = run.task, run.task.encoder, []
    for layer in run.model_now().layers:
        neurons = [f"{[knob.data for knob in neuron.parameters()]}," for neuron in layer.neurons]
        lines += ["    [", *(wrapped(neuron, 8) for neuron in neurons), "    ],"]
    order = column_order(run)
    columns = [(task.data.columns[index], encoder.scalings[index]) for index in order]
    extras = ""
    if encoder.extras:
        sources = ", ".join(FEATURES[key].source for key in encoder.extras)
        extras = "\n    x, y = numbers[{}], numbers[{}]".format(
            *map(order.index, encoder.extras_of)
        )
        extras += f"\n    inputs += [{sources}]"
    used = [order.index(index) for index, _ in encoder.plain]
    shared = SHARED.format(
        columns="\n".join(f"    {(c.name, *by, list(c.categories))!r}," for c, by in columns),
        target=repr(task.data.target.name),
        target_scaling=repr(tuple(task.target_scaling)),
        classes=repr(list(task.data.classes)),
        layers="\n".join(lines),
        used="range(len(COLUMNS))" if used == list(range(len(order))) else used,
        units=repr([*(column.unit for column, _ in columns), task.data.target.unit]),
        number=repr(NUMBER[mark].pattern),
        grouping=repr(GROUPING[mark]),
        stops=repr(STOPS),
        extras=extras,
    )
    names = {"given": "across, up" if len(order) == 2 else "*point"}
    scoring = SCORINGS[task.scoring.name]
    return {**scoring, **names, "shared": shared, "predict": PREDICT.format(**scoring, **names)}
