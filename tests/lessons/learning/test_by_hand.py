"""The matrix and the long receipt, checked from the digits that they show."""

import math
import re

import pytest

from harness.controls import words


def rows_of(markup):
    rows = (words(row, " ") for row in re.findall(r"<tr.*?</tr>", markup))
    return [[float(x.replace("−", "-")) for x in re.findall(r"−?\d+\.\d+", row)] for row in rows]


def test_each_layer_is_its_matrix_times_what_the_last_one_said(lesson):
    lesson.act("network.step")
    lesson.act("matrix.next_point")
    said = None
    for depth, shape in enumerate([(8, 2), (8, 8), (1, 8)]):
        lesson.act("matrix.choose_layer", str(depth))
        _, inputs, *rows = rows_of(lesson.matrix.table())
        assert (len(rows), len(inputs)) == shape and said in (None, inputs)
        for row in rows:
            bias, total, *squashed = row[len(inputs) :]
            assert sum(map(math.prod, zip(row, inputs, strict=False))) + bias == pytest.approx(
                total, abs=0.03
            )
            assert squashed == pytest.approx([math.tanh(total)] * (depth < 2), abs=0.01)
        said = [row[-1] for row in rows]
    assert lesson.matrix.working().endswith(f"{said[0]:.2f}".replace("-", "−"))


def test_each_line_of_the_receipt_follows_from_its_neighbour(lesson):
    _, weight, [times], product, [plus], total, [steep], said, handed, *_ = rows_of(
        lesson.any_knob.path()
    )
    amount, slope = 0, -1
    assert weight[amount] * times == pytest.approx(product[amount], abs=0.002)
    assert product[amount] + plus == pytest.approx(total[amount], abs=0.002)
    assert steep == pytest.approx(1 - said[amount] ** 2, abs=0.002)
    assert len(handed) == 8 and sum(handed) == pytest.approx(said[slope], abs=0.0005)
    assert said[slope] * steep == pytest.approx(total[slope], abs=0.0003)
    assert product[slope] * times == pytest.approx(weight[slope], abs=0.0003)
