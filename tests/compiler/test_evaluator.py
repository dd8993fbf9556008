import json
import math
from array import array

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fogwalk import MLP, Value
from fogwalk.compiler.evaluator import Evaluator
from fogwalk.compiler.plan import make_plan
from fogwalk.compiler.symbols import Formula, TraceError, trace
from fogwalk.engine import arithmetic
from harness.expressions import numbers, programs, run

EPSILON = 2.0**-23


def compiled(function, *columns):
    return Evaluator(lambda *xs: [function(*xs)], len(columns)).feed(*columns)()[0]


def spread(low, high, count=20_001):
    return array("f", [low + (high - low) * n / (count - 1) for n in range(count)])


def magnitudes(low, high):
    return array("f", [10**power for power in spread(low, high)])


@pytest.mark.parametrize(
    ("name", "xs", "units"),
    [
        ("exp", spread(-86, 88.7), 2),
        ("exp", spread(-1, 1), 2),
        ("log", magnitudes(-44, 38.5), 2),
        ("log", spread(0.5, 2), 3),
        ("tanh", spread(-12, 12), 4),
        ("tanh", magnitudes(-30, 30), 4),
    ],
)
def test_elementary_functions_are_within_a_few_roundings(name, xs, units):
    for x, got in zip(xs, compiled(getattr(arithmetic, name), xs), strict=True):
        assert math.isclose(got, getattr(math, name)(x), rel_tol=units * EPSILON), x


def same(got, expected):
    return list(got) == pytest.approx(list(array("f", expected)), nan_ok=True, rel=1e-5, abs=1e-37)


@pytest.mark.parametrize("name", ["exp", "log", "tanh"])
def test_extremes_agree_with_plain_arithmetic(name):
    xs = [0.0, -0.0, -1.0, 1.0, 89.0, 1000.0, -1000.0, 3e38, -3e38, math.inf, -math.inf, math.nan]
    function = getattr(arithmetic, name)
    assert same(compiled(function, xs), map(function, xs))


def test_tanh_is_exactly_one_far_out():
    assert list(compiled(arithmetic.tanh, [1000, -1000, 10])) == [1, -1, 1]


def test_powers_agree_for_every_sign():
    bases, exponents = [-8.0, -0.5, 0.0, 1.0, 2.0, 1e20], [-3.0, -0.5, 0.0, 0.5, 1.0, 2.0, 3.0]
    for exponent in exponents:
        expected = [arithmetic.power(base, exponent) for base in bases]
        assert same(compiled(arithmetic.power, bases, [exponent] * len(bases)), expected)
        assert same(compiled(lambda base, e=exponent: base**e, bases), expected)


@settings(max_examples=60)
@given(
    programs(4), st.lists(st.tuples(numbers, numbers), min_size=1, max_size=45), numbers, numbers
)
def test_random_expressions_and_their_slopes_match_plain_values(program, points, first, second):
    knobs = [Value(first), Value(second)]

    def value_and_slopes(x, y):
        leaves = [Value(x), *knobs, Value(y)]
        result = run(program, leaves) + 0 * sum(leaves)
        result.backward()
        return [result.data, *(leaf.grad for leaf in leaves)]

    columns = Evaluator(value_and_slopes, 2, knobs).feed(*zip(*points, strict=True))()
    for point, got in zip(points, zip(*columns, strict=True), strict=True):
        assert got == pytest.approx(value_and_slopes(*point), rel=1e-3, abs=1e-4)


def test_knobs_and_columns_can_change_between_calls():
    knob = Value(2)
    evaluator = Evaluator(lambda x: [knob * x, x, 7], 1, [knob])
    assert list(map(list, evaluator.feed([1, 2])())) == [[2, 4], [1, 2], [7, 7]]
    assert list(evaluator([10])[0]) == [10, 20]
    assert list(evaluator.feed(range(50))()[0]) == list(range(0, 100, 2))
    assert knob.data == 2


def test_a_formula_is_plain_data_that_runs_on_floats():
    formula = trace(lambda x: [Value(x) * Value(x).sigmoid()], 1)
    assert Formula(*json.loads(json.dumps(formula)))(2.0) == pytest.approx([2 / (1 + math.exp(-2))])


@pytest.mark.parametrize(
    "branch",
    [
        lambda x: x if x > 0 else 0,
        lambda x: x if x.data else 0,
        lambda x: 0 if x.data == 0 else x,
        lambda x: max(x, 0),
    ],
)
def test_branching_on_a_symbol_says_what_to_write(branch):
    with pytest.raises(TraceError, match=r"write `x\.relu\(\)`"):
        trace(lambda x: [branch(Value(x))], 1)


def test_the_plan_has_as_many_pieces_for_a_wide_network_as_for_a_narrow_one():
    def pieces(width):
        model = MLP([2, width, width, 1])
        formula = trace(lambda *xs: [model(xs)], 2, model.parameters())
        return len(make_plan(formula, totalled=False).pieces)

    assert pieces(2) == pieces(32) == 5
