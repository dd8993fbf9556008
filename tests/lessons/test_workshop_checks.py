from pkgutil import resolve_name

import pytest

from fogwalk.cells import results
from fogwalk.cells.example import Mistake
from fogwalk.lessons.workshop.exam import Exam
from fogwalk.lessons.workshop.steps import MARKED, STEPS, built_on
from harness.workshop import MISTAKES, OURS, RIGHT, changed


def names_after(key, code):
    names = {"__name__": "student"}
    for step in built_on(STEPS[key]):
        exec(OURS[step.key], names)
    exec(code, names)
    return names


def check(key, code):
    return resolve_name(STEPS[key].example.check)(names_after(key, code))


def numbers(key, code, seed="first"):
    return getattr(Exam(names_after(key, code), seed), key)()


def each(table):
    return [pytest.param(k, x, id=f"{k}-{n}") for k in table for n, x in enumerate(table[k])]


@pytest.mark.parametrize("key", [step.key for step in MARKED])
def test_our_version_passes_and_is_drawn(key):
    assert len(MISTAKES[key]) >= 10 and len(RIGHT[key]) >= 3
    assert isinstance(check(key, OURS[key]), str)
    *_, (kind, *details) = resolve_name(STEPS[key].example.picture)(names_after(key, OURS[key]))
    assert "caption" in results.DRAWINGS[kind](*details)


@pytest.mark.parametrize("step", MARKED, ids=lambda step: step.key)
def test_the_starting_code_is_told_to_fill_its_gaps(step):
    with pytest.raises(Mistake, match="to fill in"):
        check(step.key, step.code)


@pytest.mark.parametrize(("key", "mistake"), each(MISTAKES))
def test_each_mistake_gets_its_own_hint(key, mistake):
    *swaps, words = mistake
    with pytest.raises(Mistake) as raised:
        check(key, changed(key, *swaps))
    assert words in str(raised.value)


@pytest.mark.parametrize(("key", "swaps"), each(RIGHT))
def test_other_right_answers_pass(key, swaps):
    code = changed(key, *swaps)
    assert isinstance(check(key, code), str)
    assert numbers(key, code) == pytest.approx(numbers(key, OURS[key]), rel=1e-3, abs=1e-4)


@pytest.mark.parametrize("key", OURS)
def test_the_exam_has_other_answers_each_time(key):
    assert numbers(key, OURS[key]) != pytest.approx(numbers(key, OURS[key], "next"), abs=0.01)
