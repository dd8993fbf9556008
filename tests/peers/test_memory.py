"""The memory that tuning a real model takes, and our files of knobs beside PyTorch's."""

import subprocess
import sys
from random import Random

import pytest
import torch
from safetensors.torch import load_file, save_file

from fogwalk import Dense

TUNE = """
import re, sys
from fogwalk import GPT, Adam, fit, passages

gpt = GPT.load("distilbert/distilgpt2")
weights = 4 * sum(len(knob.data.numbers) for knob in gpt.parameters())
if sys.argv[1:]:
    gpt.freeze().unfreeze(*sys.argv[1:])
points = passages(gpt.tokenizer.encode("The quick brown fox jumps over the lazy dog. " * 20), 64)
losses = fit(gpt, points, Adam(gpt.parameters(), 1e-4), steps=3, batch_size=2, progress=False)
assert losses[-1] < losses[0]
print(1024 * int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / weights)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's count of memory")
@pytest.mark.parametrize(("only", "most"), [([], 7), (["blocks.5.narrow"], 3.5)])
def test_three_steps_of_adam_on_distilgpt2_in_times_its_weights(only, most):
    peak = float(subprocess.check_output([sys.executable, "-c", TUNE, *only]))
    print(f"The whole process peaked at {peak:.1f} times the weights.")
    assert peak <= most


@pytest.mark.parametrize("kind", [torch.float32, torch.float64, torch.float16, torch.bfloat16])
def test_pytorch_opens_our_knobs_and_we_open_what_it_saves(tmp_path, kind):
    (model := Dense(3, 2, Random(0))).save_knobs(tmp_path / "ours")
    tensors = load_file(tmp_path / "ours")
    assert tensors["weights"].tolist() == model.weights.tolist()
    save_file({name: tensor.to(kind) for name, tensor in tensors.items()}, tmp_path / "theirs")
    loaded = Dense(3, 2, None).load_knobs(tmp_path / "theirs")
    assert loaded.weights.tolist() == tensors["weights"].to(kind).tolist()
