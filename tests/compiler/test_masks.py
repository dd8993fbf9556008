import math
from random import Random

import pytest

from fogwalk import GPT, Adam, Tokenizer, Value, fit, passages, softmax, where
from fogwalk.compiler import ArrayEvaluator, Trainer
from fogwalk.compiler.arrays import masks
from fogwalk.compiler.arrays.products import Product
from fogwalk.compiler.arrays.schedule import Schedule
from fogwalk.compiler.symbols import slopes_of
from fogwalk.engine.arrays import Array, data_of, numbers_of
from harness.array_programs import random_array

SIZE = 43  # two whole strips and a short one
PATTERNS = {
    "earlier": lambda row, column: column <= row,
    "later": lambda row, column: column >= row,
    "nearby": lambda row, column: abs(row - column) < 1,
    "corners": lambda row, column: (row < 16) != (16 <= column < 32),
}
NAMES = {"math": math, "softmax": softmax, "where": where}
USES = [
    "softmax(x + hiding) @ y",
    "softmax(where(seen, x, -math.inf)).swap() @ y",
    "y.swap() @ softmax(x + hiding)",
    "softmax(x + hiding, -2) @ y",
    "softmax(x + hiding)",
    "((y @ y.swap()) * seen) @ y",
    "(x * seen).sum(-1)",
    "(x * seen).sum(0)",
    "(x * seen).sum(-2)",
    "(x * seen).sum()",
    "(x * seen).max(-1)",
    "(x + hiding).max(-1)",
    "(x * seen + 1).sum(-1)",
    "(x * seen).exp() @ y",
    "(x * seen / (x * x + 1)).reshape(2, -1)[:, ::7]",
    "((kept := x * seen) @ y).sum(-1) + (kept + x).sum(-1)",
]


def table(pattern, seen, hidden):
    places = range(SIZE)
    return Array([[seen if pattern(i, j) else hidden for j in places] for i in places])


def without_skipping(monkeypatch):
    monkeypatch.setattr(masks, "even_blocks", lambda table: {})


@pytest.mark.parametrize("use", USES)
def test_skipping_changes_no_result_and_no_slope(use, monkeypatch):
    random = Random(0)
    x, y = (Value(random_array(random, (2, SIZE, size))) for size in (SIZE, 5))

    def results():
        for pattern in PATTERNS.values():
            tables = {"seen": table(pattern, 1, 0), "hiding": table(pattern, 0, -math.inf)}
            result = eval(use, {**NAMES, "x": x, "y": y, **tables})
            yield from [result, *slopes_of((result * result).sum(), [x, y])]

    def compiled():
        found = ArrayEvaluator(lambda: list(results()), [], [x, y])()
        return [number for result in found for number in numbers_of(data_of(result))]

    skipping = compiled()
    without_skipping(monkeypatch)
    assert skipping == pytest.approx(compiled(), rel=1e-5, abs=1e-5)


def small_gpt(context):
    model = GPT(Tokenizer.letters("abcde"), context, width=16, blocks=1, heads=2)
    tokens = Random(0).choices(range(5), k=400)
    return model, passages(tokens, context), Adam(model.parameters(), 0.01)


@pytest.mark.parametrize("context", [32, 50, 150])
def test_a_gpt_learns_the_same_to_the_last_bit(context, monkeypatch):
    def trained():
        model, points, optimizer = small_gpt(context)
        losses = fit(model, points, optimizer, 3, batch_size=3, seed=0, progress=False)
        return list(losses), [knob.data.numbers for knob in model.parameters()]

    skipping = trained()
    without_skipping(monkeypatch)
    assert skipping == trained()


def test_all_six_products_of_attention_skip_the_hidden_blocks(monkeypatch):
    objective = Trainer(*small_gpt(64), batch_size=1).backend.objective

    def multiplications():
        kernels = [job.kernel for job in Schedule(objective.graph.nodes, 1, objective.slopes).jobs]
        nests = [(*k.stack, k.down, k.deep, k.across) for k in kernels if type(k) is Product]
        return sum(math.prod(axis.size for axis in nest) for nest in nests)

    skipping = multiplications()
    without_skipping(monkeypatch)
    products, hidden_blocks, width = 6, 3 + 2 + 1, 16
    assert multiplications() - skipping == products * hidden_blocks * 16 * 16 * width
