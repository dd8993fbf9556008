"""Part 6 with the real model. tests/lessons/real holds the prose to the recording."""

import json

import pytest

from fogwalk.language import patches
from fogwalk.language.tuning import Tuning
from fogwalk.lessons.real.figures.parts import said
from fogwalk.lessons.real.figures.tailor import PIRATE, chats_in
from fogwalk.lessons.real.lab import Lab
from fogwalk.lessons.real.model import MEGABYTES
from fogwalk.publish import model
from harness import real_recording


@pytest.fixture(scope="module")
def lab():
    return Lab(model.rounded())


def test_the_model_gives_every_recorded_result(lab):
    assert real_recording.record(lab) == json.loads(real_recording.FILE.read_bytes())


def test_the_sizes_that_the_page_states(lab):
    size = sum(map(len, model.build().values()))
    assert size < 150e6 and round(size / 1e7) * 10 == MEGABYTES
    llama = lab.llama
    assert round(lab.about()["knobs"] / 1e6) == 135 and len(llama.tokenizer) == 49_152
    sizes = len(llama.blocks), llama.width, llama.heads, llama.groups, llama.context
    assert sizes == (30, 576, 9, 3, 2048)
    assert len(llama.tokenizer.encode(" strawberry")) == 1
    halves = [half for patch in patches.new(llama).values() for half in patch.parameters()]
    assert round(135e6 / sum(len(half.data.numbers) for half in halves), -2) == 400


@pytest.mark.parametrize("seed", [1, 2])
def test_the_manner_does_not_rest_on_the_seed(lab, seed):
    lab.wear(False)
    tuning = Tuning(lab.llama, chats_in(PIRATE), seed=seed)
    for _ in range(20):
        tuning.step()
    tuning.finish()
    reply = lab.llama.reply([said("user", "What is the capital of Japan?")], 30)
    patches.take_off(lab.llama)
    assert "Arr" in reply and "Tokyo" in reply
