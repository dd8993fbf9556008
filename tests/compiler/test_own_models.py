from random import Random

import pytest

from fogwalk import SGD, Adam, Conv, Value, fit, max_pool, mean_loss, train_step
from fogwalk.compiler import flat
from harness.own_models import JoinedHeads, lessons

LESSONS = lessons()
LESSONS["dropout"] = (lambda: JoinedHeads(7, 5, blocks=1, share=0.1)), LESSONS["RNN"][1]


@pytest.mark.parametrize("name", LESSONS)
def test_it_compiles_to_what_train_step_does_and_learns(name):
    make, points = LESSONS[name]
    plain, compiled = make(), make()
    optimizer = SGD(plain.parameters(), 0.1)
    losses = [train_step(plain, points, optimizer) for _ in range(2)]
    assert fit(compiled, points, SGD(compiled.parameters(), 0.1), 2) == pytest.approx(losses, 1e-4)
    assert flat(compiled.parameters()) == pytest.approx(flat(plain.parameters()), abs=1e-5)
    fit(compiled, points, Adam(compiled.parameters(), 0.02), 200)
    assert mean_loss(compiled, points) < 0.05


def test_a_filter_slides_over_a_picture_that_is_framed_in_zeros():
    conv = Conv(1, 1, 3, None)
    conv.weights.data = Value([[0, 0, 0], [0, 1, 10], [0, 100, 0]]).reshape(3, 3, 1, 1).data
    assert conv([[1, 2, 3], [4, 5, 6]])[..., 0].tolist() == [[421, 532, 603], [54, 65, 6]]


def test_pooling_keeps_the_largest_of_each_whole_square():
    assert max_pool([[1, 2, 7, 4, 9], [4, 3, 6, 5, 9], [9, 9, 9, 9, 9]], 2).tolist() == [[4, 7]]


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: Conv(1, 2, 3, Random(0))([0] * 784), r"reshape\(28, 28, 1\)"),
        (lambda: Conv(1, 2, 3, Random(0))([[[0] * 4] * 4]), r"× 1, not the shape \(1, 4, 4\)"),
        (lambda: Conv(1, 2, (3, 3), Random(0)), "`size` is a whole number"),
        (lambda: max_pool([[1, 2]], 2), r"2 does not fit in the shape \(1, 2"),
        (lambda: max_pool([[1, 2]], 0), "at least 1, not 0"),
    ],
)
def test_a_mistake_with_pictures_is_named(mistake, words):
    with pytest.raises(ValueError, match=words):
        mistake()
