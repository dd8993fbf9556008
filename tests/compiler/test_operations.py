import math
from random import Random

import pytest

from fogwalk import Value
from fogwalk.compiler import ArrayEvaluator
from fogwalk.compiler.arrays.schedule import Schedule
from fogwalk.compiler.arrays.views import dense
from fogwalk.compiler.symbols import slopes_of
from fogwalk.engine.arrays import data_of, numbers_of, shape_of
from harness.array_programs import random_array
from harness.operations import EVERY, INDEXING, INDICES, ONLY_NUMPY, operands, weighed, work_out


@pytest.mark.parametrize("expression", EVERY)
def test_each_operation_and_its_slopes_compile(expression):
    x, y = operands()

    def results(other, indices):
        other = Value(other)
        result = work_out(expression, x, other, Value(indices))
        return [result, *slopes_of(weighed(result), [x, other])]

    compiled = ArrayEvaluator(results, [y.shape, (3,)], [x])(y.data, INDICES)
    for got, want in zip(compiled, map(data_of, results(y.data, INDICES)), strict=True):
        assert shape_of(got) == shape_of(want)
        assert list(numbers_of(got)) == pytest.approx(list(numbers_of(want)), rel=1e-4, abs=1e-4)


@pytest.mark.parametrize("expression", INDEXING + ONLY_NUMPY)
def test_indexing_is_numpys(expression):
    numpy, (x, y) = pytest.importorskip("numpy"), operands()
    expected = work_out(expression, numpy.array(x.tolist()), y, numpy.array(INDICES))
    assert work_out(expression, x, y, Value(INDICES)).tolist() == expected.tolist()


def test_sines_are_right_to_float32_as_far_as_a_long_context_turns():
    angles = [Random(n).uniform(-1, 1) * 10 ** (n % 6) for n in range(3000)]
    waves = ArrayEvaluator(lambda x: [x, x.sin(), x.cos()], [(len(angles),)])
    rounded, sines, cosines = (result.tolist() for result in waves(angles))
    assert sines == pytest.approx(list(map(math.sin, rounded)), abs=3e-7)
    assert cosines == pytest.approx(list(map(math.cos, rounded)), abs=3e-7)


def test_a_loop_over_rows_costs_its_length_and_not_its_square():
    def numbers_written(length):
        def slopes(rows):
            rows = Value(rows)
            return slopes_of(sum((row * row).sum() for row in rows), [rows])

        graph = (evaluator := ArrayEvaluator(slopes, [(length, 8)])).graph
        whole = dense("results", (1, length, 8))
        jobs = Schedule(graph.nodes, 1, results=[(evaluator.unfinished[1][0], whole)]).jobs
        compiled = sum(math.prod(axis.size for axis in job.kernel.axes) for job in jobs)
        (plain,) = slopes(random_array(Random(0), (length, 8)))
        return compiled, sum(len(places) for places, _ in plain.parts)

    assert numbers_written(40) == tuple(4 * count for count in numbers_written(10))
