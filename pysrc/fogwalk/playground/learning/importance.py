"""Which columns matter: how much worse the network does when one is shuffled among the rows."""

from array import array
from functools import lru_cache
from random import Random
from typing import NamedTuple

from ...compiler import Column
from ...training.gauge import marker
from .run import TaskRun
from .task import Task

MOST_COLUMNS = 24
MOST_ROWS, MOST_NUMBERS = 500, 3_000_000


class Shuffles(NamedTuple):
    """The tested rows as they are, and then again for each column, with that one shuffled."""

    inputs: list[Column]
    answers: Column
    rows: int


def harm_by_column(run: TaskRun) -> dict[int, float]:
    """How much the loss rises."""
    columns = candidates(run)
    inputs, answers, rows = shuffles(run.task, columns)
    scores = run.gauge.survey(run.now.knobs, run.gauge.scores, inputs)
    losses, *_ = marker(run.gauge.loss, len(scores), len(answers)).feed(answers, *scores)()
    whole, *others = (sum(losses[at : at + rows]) / rows for at in range(0, len(losses), rows))
    return {column: loss - whole for column, loss in zip(columns, others, strict=True)}


def candidates(run: TaskRun) -> tuple[int, ...]:
    """Of very many columns, only those with the largest first weights are tried."""
    task, knobs = run.task, run.now.knobs
    sizes = dict.fromkeys(range(len(task.data.columns)), 0.0)
    if len(sizes) > MOST_COLUMNS:
        inputs, neurons = task.sizes[:2]
        for place, (_, columns) in enumerate(task.encoder.inputs(task.data)):
            weights = knobs[place : (inputs + 1) * neurons : inputs + 1]
            sizes[columns[0]] = max(sizes[columns[0]], sum(map(abs, weights)))
    return tuple(sorted(sorted(sizes, key=sizes.__getitem__)[-MOST_COLUMNS:]))


@lru_cache(maxsize=1)
def shuffles(task: Task, columns: tuple[int, ...]) -> Shuffles:
    copies = len(columns) + 1
    count = min(MOST_ROWS, MOST_NUMBERS // (copies * task.sizes[0]))
    # A few rows are gone through several times, so that one lucky shuffle counts for little.
    tested = [task.tested[n % len(task.tested)] for n in range(count)]
    values = [[c.values[task.order[n]] for n in tested] for c in task.data.columns]
    plain = [array("f", column) for column in task.encoder(values)]
    inputs, random = [column * copies for column in plain], Random(0)
    sources = [made_from for _, made_from in task.encoder.inputs(task.data)]
    for copy, column in enumerate(columns, 1):
        mixed = [*values[:column], random.sample(values[column], count), *values[column + 1 :]]
        own = task.encoder._replace(plain=tuple(p for p in task.encoder.plain if p[0] == column))
        changed = [n for n, made_from in enumerate(sources) if made_from == (column,)]
        changed += range(len(sources) - len(own.extras), len(sources))
        for place, numbers in zip(changed, own(mixed), strict=True):
            inputs[place][copy * count : (copy + 1) * count] = array("f", numbers)
    return Shuffles(list(inputs), array("f", [task.answers[n] for n in tested]) * copies, count)
