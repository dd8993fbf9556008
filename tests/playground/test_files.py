import json
from random import Random

import pytest

from harness.experiments import EXPERIMENTS, shown_outputs, trained_on
from harness.pages import bad_numbers
from harness.playground import (
    FIXTURES,
    bring_back,
    do,
    download,
    draw_everything,
    names,
    notice,
    open_file,
    open_page,
    reloaded,
    train,
)


@pytest.fixture(params=EXPERIMENTS, ids=range(len(EXPERIMENTS)))
def trained(request):
    return trained_on(*request.param)


def test_a_saved_run_carries_on_exactly(trained):
    other = open_page("seed=elsewhere")
    assert open_file(other, download(trained, "run")) == trained.lab.run.now
    assert train(other, 10) == train(trained, 10)
    assert download(other, "run") == download(trained, "run")


def test_version_1_still_opens():
    page = open_page()
    now = open_file(page, (FIXTURES / "run-version-1.json").read_bytes())
    assert (now.age, len(now.optimizer_state), len(page.lab.run.history)) == (12, 4, 13)
    assert page.lab.data.classes == ("Adélie", "Chinstrap", "Gentoo")
    assert now.train_loss == pytest.approx(0.0782475, rel=1e-4)
    assert train(page, 3).train_loss == pytest.approx(0.0545341, rel=1e-4)


def test_a_version_1_run_keeps_its_scaling_through_a_reload_and_another_save():
    page, other = open_page(), open_page()
    now = open_file(page, (FIXTURES / "run-version-1.json").read_bytes())
    assert open_file(other, download(page, "run")) == now
    assert bring_back(reloaded(page), "12 epochs") == now


def test_version_3_opens():
    page = open_page()
    now = open_file(page, (FIXTURES / "run-version-3.json").read_bytes())
    assert (now.age, page.lab.settings.dropout, page.lab.data.target.unit) == (4, 0.2, "%")
    assert train(page, 3).train_loss == pytest.approx(0.120127, rel=1e-4)


def test_version_2_still_opens():
    page = open_page()
    now = open_file(page, (FIXTURES / "run-version-2.json").read_bytes())
    assert names(page) == ["Schnabellänge (dm)", "Mass (g)", "Coast", "Species"]
    assert (now.age, len(now.optimizer_state)) == (4, 4)
    assert now.train_loss == pytest.approx(0.796866, rel=1e-4)
    assert train(page, 3).train_loss == pytest.approx(0.60873, rel=1e-4)
    assert do(page, "runs.rewind", 2).age == 2


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"version":1', '"version":4', "newer"),
        ("fogwalk-run", "other", "not a run saved by Fogwalk"),
        ("]]}", "", "not whole JSON"),
        ('"bias":', '"bias":NaN,"was":', "weight is not"),
        ('"networkShape":"4,2"', '"networkShape":"4,3"', "do not fit"),
        ('"networkShape":"4,2"', '"networkShape":"4,99"', "32 neurons"),
        ('"layers"', '"players"', "no 'layers'"),
    ],
)
def test_a_bad_file_is_refused_with_the_reason_and_the_run_is_kept(old, new, reason):
    page = open_page()
    before = train(page, 2)
    text = (FIXTURES / "run-version-1.json").read_text().replace(old, new)
    assert open_file(page, text) is before
    assert reason in notice(page)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_damage_anywhere_is_refused_or_harmless(version):
    page, random = open_page(), Random(0)
    for _ in range(100):
        part = document = json.loads((FIXTURES / f"run-version-{version}.json").read_text())
        while True:
            key = random.choice([*part] if isinstance(part, dict) else range(len(part)))
            if not (isinstance(part[key], dict | list) and part[key] and random.random() < 0.8):
                break
            part = part[key]
        part[key] = random.choice([None, "", "text", -1, 9e8, 1e300, 10**400, [], {}, [[]], True])
        before = page.lab.run.now
        if open_file(page, json.dumps(document)) is before:
            assert notice(page)
        else:
            train(page, 1)
            assert not bad_numbers(draw_everything(page))


def test_exported_python_gives_the_pages_outputs(trained):
    exported = {}
    exec(download(trained, "python"), exported)
    run, classes = trained.lab.run, trained.lab.data.classes
    picks = run.gauge.mark(run.now.knobs).picks
    for place, outputs, pick in zip(*shown_outputs(trained), picks, strict=False):
        assert exported["outputs"](*place) == pytest.approx(outputs)
        answer = classes[int(pick)] if classes else pytest.approx(outputs[0])
        assert exported["predict"](*place) == answer


def test_the_pytorch_script_is_python(trained):
    assert "train" in compile(download(trained, "pytorch"), "script", "exec").co_names
