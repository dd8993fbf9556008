from pathlib import Path
from random import Random

import pytest

from fogwalk import GPT, SGD, Adam, Tokenizer, WarmThenCool, fit, passages
from fogwalk.language import folders
from fogwalk.language.gpt import Block
from fogwalk.language.recipe import TextRun
from fogwalk.language.saving import Unreadable, from_files, optimizer_from, to_files
from harness.language import TEXT, knobs_of, rough_gpt

VERSION_1 = Path(__file__).with_name("model-version-1")
LETTERS = Tokenizer.letters(TEXT)
POINTS = passages(LETTERS.encode(TEXT), 9)


@pytest.mark.parametrize("make", [Tokenizer.letters, Tokenizer.words, Tokenizer.pieces])
@pytest.mark.parametrize("name", ["new/model", "model.zip"])
def test_a_model_comes_back_exactly(tmp_path, make, name):
    gpt = rough_gpt(make(TEXT))
    gpt.masked = False
    for _ in range(2):
        gpt.save(tmp_path / name)
    back = GPT.load(str(tmp_path / name))
    assert (knobs_of(back), back.heads, back.masked) == (knobs_of(gpt), 3, False)
    assert back.tokenizer.encode(TEXT) == gpt.tokenizer.encode(TEXT)


def test_whole_words_follow_a_prompt_with_a_space():
    gpt = rough_gpt(Tokenizer.words("one two three"))
    written = gpt.write("one two", length=4, seed=0)
    assert written.startswith(" ") and len(f"one two{written}".split()) == 6


def test_a_zip_of_the_folder_opens(tmp_path):
    files = folders.read(VERSION_1)
    inside = {"__MACOSX/m/._config.json": b"", **{f"m/{name}": files[name] for name in files}}
    assert folders.unzipped(folders.zipped(inside)) == files
    with pytest.raises(Unreadable, match="limit of 1,000 bytes"):
        folders.unzipped(folders.zipped(files), most_bytes=1000)
    with pytest.raises(Unreadable, match="whole zip"):
        folders.unzipped(folders.zipped(files)[:-30])


def test_the_usual_model_is_under_half_a_megabyte():
    gpt = GPT(Tokenizer.letters("".join(map(chr, range(65)))), blank=True)
    assert sum(map(len, to_files(gpt).values())) < 500_000


@pytest.mark.parametrize("first", [0, 7])
def test_training_carries_on_exactly(tmp_path, first):
    gpt = rough_gpt(LETTERS, blocks=1)
    knobs = gpt.parameters()[:0:-1]
    optimizer = Adam(knobs, 0.02, l2=0.1, schedule=WarmThenCool(20, 3), clip=0.5)
    fit(gpt, POINTS, optimizer, first, batch_size=5)
    gpt.save(tmp_path, optimizer)
    back, its_optimizer = GPT.resume(tmp_path)
    onward = fit(gpt, POINTS, optimizer, 9, batch_size=5)
    assert fit(back, POINTS, its_optimizer, 9, batch_size=5) == onward
    assert to_files(back, its_optimizer) == to_files(gpt, optimizer)


def test_what_is_code_is_asked_for_or_refused(tmp_path):
    class Mine(SGD):
        pass

    class Other(Block):
        pass

    gpt = rough_gpt(LETTERS)
    gpt.save(tmp_path, Mine(gpt.parameters(), schedule=abs))
    with pytest.raises(Unreadable, match="optimizer was your own"):
        GPT.resume(tmp_path)
    _, optimizer = GPT.resume(tmp_path, kind=Mine, schedule=abs)
    assert (type(optimizer), optimizer.schedule) == (Mine, abs)
    gpt.blocks[1].__class__ = Other
    with pytest.raises(ValueError, match="parts of your own"):
        gpt.save(tmp_path)


def test_an_optimizer_from_before_the_last_save_is_not_used(tmp_path):
    gpt = GPT(LETTERS, 9, 12, 2, 3)
    gpt.save(tmp_path, Adam(gpt.parameters()))
    rough_gpt(LETTERS).save(tmp_path)
    with pytest.raises(Unreadable, match="other weights"):
        GPT.resume(tmp_path)


@pytest.mark.parametrize(("theirs", "place"), [("config.json", ""), ("a.zip",) * 2, ("a",) * 2])
def test_saving_replaces_nobody_elses_file(tmp_path, theirs, place):
    (tmp_path / theirs).write_text("{}")
    with pytest.raises(FileExistsError, match="not replaced"):
        rough_gpt(LETTERS).save(tmp_path / place)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(theirs, "{}")]


def test_a_save_that_fails_leaves_the_last_one(tmp_path):
    files = folders.read(VERSION_1)
    folders.write(files, tmp_path)
    with pytest.raises(TypeError):
        folders.write({"config.json": b"new", "model.safetensors": None}, tmp_path)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files


def test_version_1_still_opens_and_carries_on():
    run = TextRun.resume(TEXT, folders.read(VERSION_1))
    assert (run.optimizer.steps, run.recipe.steps) == (100, 200)
    assert run.held_back_loss() == pytest.approx(2.570710, rel=1e-5)
    assert run.trainer.run(3)[-1] == pytest.approx(2.330021, rel=1e-4)


def test_version_1_can_be_given_more_steps():
    run = TextRun.resume(TEXT, folders.read(VERSION_1), steps=600)
    assert type(run.optimizer) is Adam and not run.optimizer.l2  # its averages suit no other
    run.trainer.run(500)
    run.trainer.store()
    assert run.held_back_loss() < 2.2


def swapped(old, new):
    return lambda content: content.replace(old.encode(), new.encode())


def tokenizer_of(text):
    return lambda _: to_files(GPT(Tokenizer.letters(text), 1, 1, 1, 1))["tokenizer.json"]


@pytest.mark.parametrize(
    ("name", "spoil", "reason"),
    [
        ("config.json", None, "has no config.json"),
        ("config.json", lambda content: content[:-9], "config.json: it is damaged"),
        ("config.json", swapped('"gpt2"', '"llama"'), "model_type is 'llama'"),
        ("config.json", swapped("gelu_new", "relu"), "activation_function is 'relu'"),
        ("config.json", swapped('"version": 1', '"version": 2'), "version 2, from a newer"),
        ("config.json", swapped('"n_embd": 4', '"n_embd": 8'), "has the shape"),
        ("config.json", swapped('"n_embd": 4', '"n_embd": 400000'), "The limit is"),
        ("config.json", swapped('"n_layer": 1', '"n_layer": 2'), "has no transformer.h.1"),
        ("model.safetensors", None, "Pickled weights"),
        ("model.safetensors", lambda content: content[:-9], "cut short"),
        ("model.safetensors", lambda content: b"version https://git-lfs", "not a safetensors"),
        ("model.safetensors", lambda content: content[:-4] + b"1234", "numbers are damaged"),
        ("model.safetensors", swapped("F32", "I32"), "only F32"),
        ("tokenizer.json", tokenizer_of("abc"), "wrong vocabulary, of 3 tokens"),
        ("tokenizer.json", tokenizer_of(TEXT.replace("a", "z")), "trained with other tokens"),
        ("tokenizer.json", swapped("Split", "Metaspace"), "neither letters nor byte pairs"),
        ("training.json", swapped('"optimizer"', '"version": 3, "optimizer"'), "version 3, from"),
        ("training.json", None, "without its optimizer"),
        ("memory.safetensors", lambda content: content[:99], "cut short"),
    ],
)
def test_a_damaged_or_foreign_model_is_refused_with_the_reason(name, spoil, reason):
    files = folders.read(VERSION_1)
    content = files.pop(name)
    files |= {name: spoil(content)} if spoil else {}
    with pytest.raises(Unreadable, match=reason):
        optimizer_from(files, from_files(files))


def test_damage_anywhere_is_refused_or_leaves_the_knobs_alone():
    files, random = folders.read(VERSION_1), Random(0)
    knobs = knobs_of(from_files(files))
    for name in random.choices(sorted(files), k=400):
        content = bytearray(files[name])
        content[random.randrange(len(content))] = random.choice(b'0129-."[]{},e\xff')
        try:
            damaged = files | {name: bytes(content)}
            optimizer_from(damaged, gpt := from_files(damaged))
        except Unreadable:
            continue
        assert knobs_of(gpt) == knobs


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="no saved model at"):
        GPT.load(tmp_path / "nothing")
