"""Our GPT beside PyTorch and Hugging Face's `transformers`."""

import json
import os
import subprocess
import sys

import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, pipeline

from fogwalk import GPT, SGD, Adam, Tokenizer, fit, passages, train_step
from fogwalk.language import layout, model_files
from fogwalk.language.saving import Unreadable
from fogwalk.language.tokenizer_file import split_by
from harness.language import TEXT, knobs_of, rough_gpt

DISTILGPT2 = "distilbert/distilgpt2"


def their_chances(model, tokens):
    with torch.no_grad():
        return model(torch.tensor([tokens])).logits[0, -1].softmax(-1).tolist()


def their_loss(model, points):
    inputs, answers = (torch.tensor([list(point[side]) for point in points]) for side in (0, 1))
    scores = model(inputs.long()).logits
    return torch.nn.functional.cross_entropy(scores.flatten(0, 1), answers.long().flatten())


def pair(folder, **sizes):
    tokenizer = Tokenizer.letters(TEXT)
    gpt = rough_gpt(tokenizer, **sizes)
    gpt.save(folder)
    points = list(passages(tokenizer.encode(TEXT), gpt.context, step=37))[:5]
    return gpt, AutoModelForCausalLM.from_pretrained(folder), points


def assert_same(gpt, model, ours, theirs, **close):
    tensors = dict(model.transformer.named_parameters())
    for name, knobs in model_files.tensors(gpt).items():
        expected = theirs(tensors.pop(name)).flatten().tolist()
        found = layout.side_by_side([getattr(knob, ours) for knob in knobs]).numbers
        assert list(found) == pytest.approx(expected, **close), name
    assert not tensors


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("sizes", [{}, {"context": 17, "width": 10, "blocks": 3, "heads": 1}])
def test_the_loss_and_every_slope(tmp_path, compiled, sizes):
    gpt, model, points = pair(tmp_path, **sizes)
    still = SGD(gpt.parameters(), rate=0)
    loss = fit(gpt, points, still, steps=1)[0] if compiled else train_step(gpt, points, still)
    expected = their_loss(model, points)
    expected.backward()
    assert loss == pytest.approx(expected.item(), rel=1e-5)
    assert_same(gpt, model, "grad", lambda tensor: tensor.grad, rel=1e-3, abs=1e-6)


def test_steps_of_adam_with_a_schedule_and_clipping(tmp_path):
    gpt, model, points = pair(tmp_path)
    optimizer = Adam(gpt.parameters(), 0.01, schedule=lambda step: 0.9**step, clip=0.5)
    adam, expected = torch.optim.Adam(model.parameters(), 0.01), []
    scheduler = torch.optim.lr_scheduler.ExponentialLR(adam, 0.9)
    for _ in range(20):
        adam.zero_grad()
        (loss := their_loss(model, points)).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 0.5)
        adam.step()
        scheduler.step()
        expected.append(loss.item())
    assert fit(gpt, points, optimizer, steps=20) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("make", [Tokenizer.letters, Tokenizer.pieces])
def test_transformers_opens_our_folder_and_we_open_what_it_saves(tmp_path, make):
    gpt = rough_gpt(make(TEXT))
    gpt.save(tmp_path / "ours", Adam(gpt.parameters()))
    tokenizer = AutoTokenizer.from_pretrained(tmp_path / "ours")
    model, trouble = AutoModelForCausalLM.from_pretrained(
        tmp_path / "ours", output_loading_info=True
    )
    assert not any(trouble.values())
    text = TEXT + "  ,  .\n\n" + " 日本語 🙂 it's\r\n" * (make is Tokenizer.pieces)
    tokens = tokenizer.encode(text)
    assert tokens == gpt.tokenizer.encode(text)
    assert tokenizer.decode(tokens) == text
    for count in 1, 4, gpt.context:
        expected = their_chances(model, tokens[:count])
        assert gpt.chances(tokens[:count]) == pytest.approx(expected, rel=1e-4)

    model.save_pretrained(tmp_path / "theirs")
    tokenizer.save_pretrained(tmp_path / "theirs")
    back = GPT.load(tmp_path / "theirs")
    assert knobs_of(back) == knobs_of(gpt)
    assert back.tokenizer.encode(text) == tokens


def test_whole_words_are_cut_and_joined_alike(tmp_path):
    text = "It’s (so\u0331 they say) 3.5  o'clock,\tZoë_2!\n\n## 日本語 🙂 ; (\n) x\n"
    ours = Tokenizer.words(text)
    rough_gpt(ours).save(tmp_path)
    theirs, tokens = AutoTokenizer.from_pretrained(tmp_path), ours.encode(text)
    assert theirs.encode(text) == tokens
    assert theirs.decode(tokens) == ours.decode(tokens)
    theirs.save_pretrained(tmp_path)
    assert GPT.load(tmp_path).tokenizer.encode(text) == tokens


@pytest.mark.parametrize("make", [Tokenizer.letters, Tokenizer.pieces])
def test_a_pipeline_with_no_arguments_keeps_within_the_context(tmp_path, make):
    rough_gpt(make(TEXT)).save(tmp_path)
    write = pipeline("text-generation", model=str(tmp_path))
    for prompt in "", "the", "the cat ":
        assert write(prompt)[0]["generated_text"].startswith(prompt)
        assert len(write(prompt, return_tensors=True)[0]["generated_token_ids"]) == 9


def test_their_added_tokens_and_shards_are_honoured(tmp_path):
    rough_gpt(Tokenizer.pieces(TEXT)).save(tmp_path / "ours")
    tokenizer = AutoTokenizer.from_pretrained(tmp_path / "ours")
    tokenizer.add_tokens(["at s", "Zed", "a"])
    tokenizer.add_special_tokens({"eos_token": "<|endoftext|>", "pad_token": "[PAD]"})
    model = AutoModelForCausalLM.from_pretrained(tmp_path / "ours")
    model.resize_token_embeddings(len(tokenizer))
    model.save_pretrained(tmp_path / "theirs", max_shard_size="8KB")
    tokenizer.save_pretrained(tmp_path / "theirs")
    assert not (tmp_path / "theirs/model.safetensors").exists()

    gpt, text = GPT.load(tmp_path / "theirs"), "the cat sat<|endoftext|> Zed[PAD] [PAD ran"
    gpt.save(tmp_path / "again")
    tokens = tokenizer.encode(text)
    assert gpt.tokenizer.encode(text) == tokens
    assert AutoTokenizer.from_pretrained(tmp_path / "again").encode(text) == tokens
    assert gpt.chances(tokens[:9]) == pytest.approx(their_chances(model, tokens[:9]), rel=1e-4)


def test_a_separate_head_is_refused(tmp_path):
    _, model, _ = pair(tmp_path)
    model.lm_head.weight = torch.nn.Parameter(model.lm_head.weight * 2)
    model.save_pretrained(tmp_path)
    with pytest.raises(Unreadable, match=r"lm_head|tie_word_embeddings"):
        GPT.load(tmp_path)


@pytest.mark.parametrize("pattern", [r"\p{N}", r"\d{1,3}", r" ?\p{L}+", r"\s*", r"[,.]|(at)"])
def test_a_split_pattern_with_gaps(tmp_path, pattern):
    rough_gpt(Tokenizer.pieces(TEXT)).save(tmp_path)
    saved = json.loads((file := tmp_path / "tokenizer.json").read_bytes())
    steps = [split_by(pattern), saved["pre_tokenizer"] | {"use_regex": False}]
    saved["pre_tokenizer"] = {"type": "Sequence", "pretokenizers": steps}
    file.write_text(json.dumps(saved))
    text = f"Act 1234, scène ٣. {TEXT}"
    theirs = AutoTokenizer.from_pretrained(tmp_path).encode(text)
    assert GPT.load(tmp_path).tokenizer.encode(text) == theirs


def test_being_offline_is_said_plainly(tmp_path):
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    command = [sys.executable, "-m", "fogwalk.commands", "write", DISTILGPT2]
    assert b"offline" in subprocess.run(command, env=offline, capture_output=True).stderr


def test_distilgpt2_gives_their_chances_and_writes():
    gpt, model = GPT.load(DISTILGPT2), AutoModelForCausalLM.from_pretrained(DISTILGPT2)
    tokenizer = AutoTokenizer.from_pretrained(DISTILGPT2)
    for prompt in "Hello", "Hi<|endoftext|> The", "The café in Zürich wasn't open, so we":
        tokens = tokenizer.encode(prompt)
        assert gpt.tokenizer.encode(prompt) == tokens
        assert gpt.chances(tokens) == pytest.approx(their_chances(model, tokens), rel=1e-3, abs=0)
    written = model.generate(torch.tensor([tokens]), max_new_tokens=20, do_sample=False)
    assert prompt + gpt.write(prompt, 20, temperature=0) == tokenizer.decode(written[0])
