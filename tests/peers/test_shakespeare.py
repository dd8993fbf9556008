"""`fogwalk train`, on the text and the split that nanoGPT and char-rnn are measured on."""

import os
import re
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from fogwalk.commands.cli import main

HOW = "Set FOGWALK_SHAKESPEARE to a copy of data/tinyshakespeare/input.txt, from karpathy/char-rnn."


def test_the_defaults_reach_a_held_back_loss_of_1_70(tmp_path, capsys):
    assert "FOGWALK_SHAKESPEARE" in os.environ, HOW
    file = Path(os.environ["FOGWALK_SHAKESPEARE"])
    main(["train", str(file), "--out", str(tmp_path), "--steps", "4000", "--hold-back", "end"])
    printed = float(re.search(r"held-back loss (\d\.\d+)", capsys.readouterr().out)[1])

    # PyTorch marks the saved model, so that the figure does not rest on our own scoring.
    tokens = AutoTokenizer.from_pretrained(tmp_path).encode(file.read_text("utf-8"))
    rows = torch.tensor(tokens[int(0.9 * len(tokens)) :]).unfold(0, 65, 64)
    with torch.no_grad():
        scores = AutoModelForCausalLM.from_pretrained(tmp_path)(rows[:, :-1]).logits
    loss = torch.nn.functional.cross_entropy(scores.flatten(0, 1), rows[:, 1:].flatten()).item()
    print(f"Held-back loss: {loss:.4f}")
    assert abs(printed - loss) < 0.001
    assert loss <= 1.70
