"""Small random Llamas: their arithmetic, their folders, and the rounded file."""

import json
from collections import Counter
from random import Random

import numpy
import pytest

from fogwalk import Adam, Llama, Tokenizer, fit, mean_loss, passages, softmax
from fogwalk.compiler.arrays.rounding import Rounder
from fogwalk.language import rounded_file, tokenizer_file
from fogwalk.language.folders import Unreadable
from fogwalk.language.stages import Stages
from fogwalk.language.words import SINGLE_DIGITS, split_words
from harness.llamas import END, expected_chances, llama_folder, turns

TOKENS = Random(0).choices(range(END), k=140)


def close(found, expected):
    return numpy.allclose(found, expected, rtol=2e-3, atol=0)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return llama_folder(tmp_path_factory.mktemp("llama"))


@pytest.fixture(scope="module")
def llama(folder):
    return Llama.load(folder, cache=False)


@pytest.mark.parametrize("bits", [8, 32])
def test_chances_are_right_however_the_text_is_read(folder, bits):
    llama, expected = Llama.load(folder, bits, cache=False), expected_chances(TOKENS, bits)
    for count in 1, 2, 39, 40, 127, 140, 140, 35, 129:
        assert close(llama.chances(TOKENS[:count]), expected[count - 1])
    assert close(softmax(llama(TOKENS[:3])).tolist(), expected[:3])


@pytest.mark.parametrize(("kind", "shards", "tied"), [("F16", 3, False), ("F32", 1, True)])
def test_any_kind_of_folder_opens(tmp_path, kind, shards, tied):
    llama_folder(tmp_path, kind, shards, tie_word_embeddings=tied)
    for bits in 8, 32:
        expected = expected_chances(TOKENS[:3], bits, tie_word_embeddings=tied)
        assert close(Llama.load(tmp_path, bits, cache=False).chances(TOKENS[:3]), expected[-1])


def test_only_what_is_new_is_read_and_many_tokens_at_a_time(llama):
    reader = llama.reader()
    reader.die([END])
    assert list(reader.reading(TOKENS[:70])) == [32, 64, 68, 69, 70]
    assert list(reader.reading(TOKENS[:75])) == [74, 75]
    assert list(reader.reading(TOKENS[:75])) == []


def test_the_die_is_fair_and_knows_its_likeliest(llama):
    chances = expected_chances(TOKENS[:3], 8)[-1] ** 2
    chances /= chances.sum()
    die, random = llama.reader().die(TOKENS[:3], temperature=0.5), Random(0)
    assert [token for token, _ in die.likeliest(5)] == list(numpy.argsort(-chances)[:5])
    assert die.favourite() == chances.argmax()
    rolls = Counter(die.roll(random) for _ in range(5000))
    assert all(abs(rolls[token] / 5000 - chance) < 0.02 for token, chance in enumerate(chances))


def test_it_writes_on_past_its_context(folder):
    llama = Llama.load(folder, context=8, cache=False)
    favourites = llama.write("the cat", 30, temperature=0)
    assert favourites and favourites == llama.write("the cat", 30, top_p=1e-9)
    assert llama.write("the cat", 30, seed=1) == llama.write("the cat", 30, seed=1) != favourites


def test_looking_inside_and_changing_a_row(llama):
    last = "1.after network"
    stages = Stages(llama, ["0.shares", "start", last, "chances"], 8, changing=["start"])
    seen, other = stages(TOKENS[:5]), [*TOKENS[:2], 7, *TOKENS[3:5]]
    assert seen["0.shares"].shape == (4, 5, 5)
    assert close(seen["chances"].tolist(), expected_chances(TOKENS[:5], 8))
    assert close(llama.reader().guess(seen[last][4].numbers).chances, seen["chances"][4].numbers)
    changed = stages(TOKENS[:5], put={"start": (2, llama.embeddings.data.row(7))})
    assert close(changed["chances"].tolist(), expected_chances(other, 8))
    assert not close(stages(TOKENS[:5], off=[(1, 2)])["chances"].numbers, seen["chances"].numbers)


def test_a_rounded_model_is_scored_and_fitted_like_any_other(folder):
    llama, points = Llama.load(folder, cache=False), [(TOKENS[:9], TOKENS[1:10])] * 40
    before = -numpy.log(expected_chances(TOKENS[:9], 8)[range(9), TOKENS[1:10]]).mean()
    assert close(mean_loss(llama, points), before)
    fit(llama, points, Adam(llama.parameters(), 0.05), steps=10)  # only its gains are knobs
    assert mean_loss(llama, points) < 0.9 * before


def test_a_loaded_model_is_saved_with_its_template(folder, tmp_path):
    (llama := Llama.load(folder, 32)).save(tmp_path)
    assert Llama.load(tmp_path, 32).reply(turns("a"), 5) == llama.reply(turns("a"), 5)
    with pytest.raises(ValueError, match="bits=32"):
        Llama.load(folder, cache=False).save(tmp_path)


def test_it_trains_from_nothing_and_is_saved(tmp_path):
    text = "the fog lifts. " * 20
    llama = Llama(tokenizer := Tokenizer.letters(text), 8, 16, 1, 2, groups=1, tied=False)
    llama.chances([0])  # so that the reader has to notice the new knobs
    points = passages(tokenizer.encode(text), 8)
    fit(llama, points, Adam(llama.parameters(), 0.02), steps=150, batch_size=8)
    assert llama.write("the ", 10, temperature=0) == "fog lifts."
    llama.save(tmp_path / "model")
    assert Llama.load(tmp_path / "model").chances([0, 1]) == llama.chances([0, 1])
    assert Llama.load(tmp_path / "model", 8, cache=False).bits == 8


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"rope_scaling": {"type": "linear", "factor": 2}}, "rope_scaling.*scaled rotary"),
        ({"rope_parameters": {"rope_type": "llama3"}}, "llama3"),
        ({"partial_rotary_factor": 0.5}, "partial_rotary_factor"),
        ({"attention_bias": True}, "attention_bias"),
        ({"hidden_act": "gelu"}, "hidden_act"),
        ({"quantization_config": {"bits": 4}}, "quantization_config"),
        ({"model_type": "mistral"}, "mistral"),
        ({"hidden_size": 8192, "intermediate_size": 200_000}, "too large for memory"),
        ({"num_key_value_heads": 3}, "3 groups"),
    ],
)
def test_what_cannot_be_honoured_is_refused_before_the_weights(tmp_path, changes, named):
    config = llama_folder(tmp_path) / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | changes))
    (tmp_path / "model.safetensors").unlink()
    with pytest.raises(Unreadable, match=named):
        Llama.load(tmp_path)


def test_digits_are_cut_singly_and_a_lacking_byte_is_left_out(folder):
    assert split_words("a  12 ½x\n3", SINGLE_DIGITS) == ["a", "  ", *"12 ½x\n3"]
    saved = json.loads((folder / "tokenizer.json").read_text())
    del saved["model"]["vocab"][tokenizer_file.spell(b"\4")]
    tokenizer = tokenizer_file.rebuild(saved, {})
    assert tokenizer.encode("a\4b") == [97, 98] and tokenizer.unknown("a\4") == ["\4"]
    assert [cut.characters for cut in tokenizer.cut("a\4b")] == ["a", "b"]


def unpacked(content, size=1000):
    unpacker = rounded_file.Unpacker(Llama)
    for start in range(0, len(content), size):
        unpacker.feed(content[start : start + size])
    return unpacker.finish()


def test_the_rounded_file_can_be_cut_anywhere_and_damage_is_noticed(llama):
    content = b"".join(rounded_file.pack(llama))
    again = unpacked(content, 7)
    assert again.chances([1, 2]) == llama.chances([1, 2])
    assert again.template.source == llama.template.source
    faults = {
        "cut short": content[:-1],
        "past its end": content + b"!",
        "checksum": content[:-200] + bytes([content[-200] ^ 1]) + content[-199:],
        "version 2": content.replace(b'{"version": 1', b'{"version": 2', 1),
        "not a rounded model": b"<!doctype html>",
    }
    for words, faulty in faults.items():
        with pytest.raises(Unreadable, match=words):
            unpacked(faulty)


def test_a_model_is_rounded_once_unless_it_or_the_cache_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("FOGWALK_CACHE", str(tmp_path / "cache"))
    filled, fill = [], Rounder.fill
    monkeypatch.setattr(Rounder, "fill", lambda *given: filled.append(fill(*given)))

    def is_rounded(**changes):
        filled.clear()
        found = Llama.load(tmp_path / "model").chances([1, 2])
        assert close(found, expected_chances([1, 2], 8, **changes)[-1])
        return bool(filled)

    llama_folder(tmp_path / "model")
    assert is_rounded() and not is_rounded()
    llama_folder(tmp_path / "model", rope_theta=9)
    assert is_rounded(rope_theta=9)
    [kept] = (tmp_path / "cache/fogwalk-rounded").iterdir()
    kept.write_bytes(kept.read_bytes()[:-9] + bytes(9))
    assert is_rounded(rope_theta=9) and not is_rounded(rope_theta=9)
