"""Learning from rewards, beside the policy gradient as it is written in PyTorch."""

import pytest
import torch
from transformers import AutoModelForCausalLM

from fogwalk import SGD, Tokenizer, reinforce
from fogwalk.language import layout, model_files
from harness.language import rough_gpt

PROMPTS, TRIES, ROUNDS, CONTEXT = [">", ">ab"], 6, 4, 7


def test_rounds_of_rewards_turn_the_same_knobs(tmp_path):
    letters = Tokenizer.letters("abc.>")
    gpt, tried = rough_gpt(letters, context=CONTEXT), []
    gpt.save(tmp_path)
    model = AutoModelForCausalLM.from_pretrained(tmp_path)

    def reward(prompt, reply):
        tried.append((prompt, reply, earned := reply.count("a") - 0.3 * len(reply)))
        return earned

    def log_chance(prompt, reply, _):
        tokens = torch.tensor(letters.encode(f"{prompt}{reply}."[: CONTEXT + 1]))
        logs = model(tokens[None, :-1]).logits[0].log_softmax(-1)
        return logs[range(len(logs)), tokens[1:]][len(prompt) - 1 :].sum()

    means = reinforce(gpt, PROMPTS, reward, SGD(gpt.parameters(), 0.02), ROUNDS, TRIES, stop=".")
    descent, each = torch.optim.SGD(model.parameters(), 0.02), len(PROMPTS) * TRIES
    for number in range(ROUNDS):
        tries = tried[number * each :][:each]
        rewards = torch.tensor([earned for *_, earned in tries]).view(-1, TRIES)
        advantages = (rewards - rewards.mean(1, keepdim=True)).flatten()
        assert advantages.any() and means[number] == pytest.approx(rewards.mean().item())
        descent.zero_grad()
        (-advantages * torch.stack([log_chance(*x) for x in tries])).mean().backward()
        descent.step()

    theirs = dict(model.transformer.named_parameters())
    for name, knobs in model_files.tensors(gpt).items():
        for ours, expected in ("data", theirs[name]), ("grad", theirs[name].grad):
            found = layout.side_by_side([getattr(knob, ours) for knob in knobs]).numbers
            assert list(found) == pytest.approx(expected.flatten().tolist(), rel=1e-3, abs=2e-5)
