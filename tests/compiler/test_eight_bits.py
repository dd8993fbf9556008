"""Rounded matrices, against the plain meaning of the numbers that they hold."""

import gc
import math
from array import array
from random import Random

import numpy
import pytest

from fogwalk import Module, Value
from fogwalk.compiler import ArrayEvaluator, TraceError
from fogwalk.compiler.arrays.rounded import Rounded
from fogwalk.compiler.arrays.rounding import Rounder
from fogwalk.compiler.memory import Lease, Memory


def rounded(numbers, memory=None):
    matrix = Rounded(numbers.shape, memory or Memory())
    Rounder(matrix.memory).fill(matrix, lambda a, b: array("f", numbers[a:b].flatten()))
    return Value(matrix)


def noise(*shape, seed=0):
    return numpy.random.default_rng(seed).normal(size=shape)


def compiled(function, x):
    return numpy.array(ArrayEvaluator(lambda x: [function(Value(x))], [x.shape])(x)[0].tolist())


@pytest.mark.parametrize("shape", [(1, 1), (16, 16), (5, 37), (600, 9)])
def test_each_weight_is_the_nearest_of_its_neurons_255_steps(shape):
    numbers = noise(*shape) * numpy.arange(shape[0])[:, None]  # and one neuron is all zeros
    step = abs(numbers).max(1, keepdims=True) / 127
    found = numpy.array(rounded(numbers).data.unrounded().tolist())
    assert (abs(found - numbers) <= step * 0.5001).all()


@pytest.mark.parametrize("seed", range(8))
def test_products_and_rows_are_those_of_the_rounded_numbers(seed):
    random = Random(seed)
    neurons, inputs, tokens = (random.choice([1, 2, 3, 7, 16, 21, 48]) for _ in range(3))
    matrix = rounded(noise(neurons, inputs))
    plain = numpy.array(matrix.data.unrounded().tolist())
    x, y = noise(2, inputs, tokens, seed=1), noise(tokens, neurons, seed=2)
    rows = numpy.array([random.randrange(neurons) for _ in range(5)])
    close = {"atol": 2e-3, "rtol": 1e-5}
    assert numpy.allclose(compiled(lambda x: x.swap() @ matrix.T, x), x.mT @ plain.T, **close)
    assert numpy.allclose(compiled(lambda y: y @ matrix, y), y @ plain, **close)
    assert numpy.allclose(compiled(lambda rows: matrix[rows], rows), plain[rows])
    assert numpy.allclose((Value(y) @ matrix).tolist(), y @ plain)


def test_the_largest_possible_sum_does_not_overflow():
    ones = numpy.ones((1, 20_000))
    matrix = rounded(ones)
    assert compiled(lambda x: x @ matrix.T, ones).item() == pytest.approx(20_000, rel=1e-3)


@pytest.mark.parametrize("bad", [math.nan, math.inf])
def test_a_number_that_is_not_finite_is_not_rounded_away(bad):
    numbers = numpy.array([[1.0, bad, 2.0]])
    matrix = rounded(noise(4, 3))
    assert not numpy.isfinite(compiled(lambda x: x @ matrix.T, numbers)).any()
    with pytest.raises(ValueError, match="not finite"):
        rounded(numbers)


def test_a_rounded_matrix_is_no_knob_and_other_uses_are_refused():
    model = Module()
    model.matrix = rounded(noise(3, 3))
    assert model.parameters() == []
    with pytest.raises(TraceError, match="rounded matrix only"):
        compiled(lambda x: x + model.matrix, noise(3, 3))


def test_memory_is_used_again_as_zeros_once_nothing_holds_it():
    memory = Memory()
    first, second = Lease(memory), Lease(memory)
    memory.write(first.reserve(640), b"\1" * 640)
    memory.write(second.reserve(640), b"\1" * 640)
    del first, second
    gc.collect()
    assert memory.read(Lease(memory).reserve(1280), 1280) == bytes(1280) and memory.size == 1280
