"""Texts and models in and out."""

import json

import pytest

from fogwalk import GPT, Tokenizer
from fogwalk.language import folders, saving
from fogwalk.lessons.gpt.samples import Sample
from fogwalk.lessons.gpt.saved import progress_of
from harness.controls import words
from harness.gpt_page import Visit, the_plays

FRENCH = "Où est passé l’été ? Il était déjà très tard, à côté de la forêt.\n" * 20
CHINESE = "学而时习之，不亦说乎？有朋自远方来，不亦乐乎？🙂\n" * 40


@pytest.fixture(scope="module")
def trained():
    return Visit().train_to(25)


@pytest.mark.parametrize(
    ("text", "content"),
    [
        (FRENCH, FRENCH.replace("\n", "\r\n").encode("utf-8-sig")),
        (FRENCH, FRENCH.encode("utf-16")),
        (CHINESE, CHINESE.encode()),
    ],
    ids=["Windows", "UTF-16", "Chinese and emoji"],
)
def test_a_text_is_read_learned_and_kept(text, content):
    visit = Visit()
    assert not visit.open("mine.txt", content)
    assert "read as" not in visit.train.source()
    learner = visit.train_to(50).reloaded().learner
    assert learner.text.content == text and learner.test_loss < learner.guessing - 0.5


def test_a_guessed_encoding_is_shown_with_how_the_text_begins():
    visit = Visit()
    visit.open("mine.txt", FRENCH.encode("cp1252"))
    assert visit.learner.text.content == FRENCH
    source = words(visit.reloaded().train.source())
    assert f"read as {visit.learner.text.encoding}. It begins “Où est passé l’été" in source


def test_a_wrong_guess_can_be_corrected_even_after_a_reload():
    visit = Visit().train_to(25)
    visit.open("mine.txt", ("It was a café.\n" * 60).encode() + b"\xff" + b"The end.\n")
    visit.act("train.read_as", "KOI8-R")
    assert "Go on training it" in visit.train.source()
    visit = visit.reloaded()
    assert 'aria-label="Encoding"' in visit.train.source()
    visit.act("train.read_as", "Windows-1251")
    assert "cafГ©" in visit.learner.text.content
    visit.act("train.read_as", "utf-8")
    assert visit.learner.text.content.endswith("café.\n�The end.\n") and len(visit.kept()) == 2
    assert "1 byte was unreadable" in visit.reloaded().train.source()


def test_the_last_model_can_go_on_with_another_text():
    visit = Visit().train_to(100)
    visit.act("train.paste", the_plays()[50_000:53_000].decode() + "é")
    untrained = visit.learner.test_loss
    assert "Go on training it" in visit.train.source()
    visit.act("train.go_on")
    assert visit.learner.test_loss < untrained - 1 and not visit.learner.voice.unknown("é")
    assert len(visit.kept()) == 2 and "after another text" in visit.kept()[0]
    assert "still random" not in visit.reloaded().train.status()
    assert visit.reloaded().train_to(25).knobs == visit.train_to(25).knobs


@pytest.mark.parametrize(
    ("name", "content", "size", "cause"),
    [
        ("a.txt", b"Too short.", None, "too short"),
        ("a.txt", b"", None, "empty"),
        ("a.txt", b"a" * 5000, None, "only 'a' repeated"),
        ("a.txt", b"%PDF-1.7" + bytes(900), None, "a PDF"),
        ("a.docx", b"PK\x03\x04" + bytes(900), None, "Word document"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, None, "not plain text"),
        ("a.txt", b"never read", 11_000_000, "limit is 10 MB"),
        ("a.zip", b"PK\x03\x04", None, "whole zip"),
        ("a.zip", folders.zipped({"notes.txt": b"hello"}), None, "Unzip it"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause_and_training_goes_on(
    trained, name, content, size, cause
):
    learner = trained.learner
    trained.act("train.train")
    assert cause in trained.open(name, content, size)
    assert trained.learner is learner and trained.train.training
    trained.act("train.pause")


def test_a_saved_model_opens_in_the_library_and_carries_on_here(trained, tmp_path):
    (path := tmp_path / "my-gpt.zip").write_bytes(trained.saved())
    assert GPT.load(path).chances([3, 4]) == trained.learner.voice.chances([3, 4])
    elsewhere = Visit(link="width=32")
    assert not elsewhere.open("my-gpt.zip", path.read_bytes())
    assert "can recite" in trained.train.source() and "recite" not in elsewhere.train.source()
    assert elsewhere.train_to(50).knobs == Visit().train_to(50).knobs


@pytest.mark.parametrize("letters", [40_000, 30_000], ids=["with its text", "without"])
def test_a_saved_model_opens_with_its_chart_and_samples(trained, letters):
    visit = Visit(letters=letters)
    visit.open("my-gpt.zip", trained.saved())
    for view in "losses.curves", "losses.axes", "train.readouts", "timeline.earlier":
        assert visit.shown()[view] == trained.shown()[view]


def test_a_download_leaves_out_the_samples_that_quote_the_text():
    visit = Visit()
    visit.open("mine.txt", FRENCH.encode())
    visit.train_to(25).learner.samples[25] = Sample(FRENCH[:80], [[0, 80]])
    notes = json.loads(folders.unzipped(visit.saved())["training.json"])["notes"]
    assert [step for step, *_ in notes["progress"]["samples"]] == [0]


@pytest.mark.parametrize("damage", [None, "x", -1, 1e400, [[]], [[1, "a", 2]], [[0, 1, 1e400]]])
def test_a_damaged_chart_does_not_keep_a_model_from_opening(trained, damage):
    files, visit = folders.unzipped(trained.saved()), Visit()
    for field in progress_of(trained.learner):
        training = json.loads(files["training.json"])
        training["notes"]["progress"][field] = damage
        damaged = files | {"training.json": json.dumps(training).encode()}
        assert not visit.open("my-gpt.zip", folders.zipped(damaged))
        assert visit.knobs == trained.knobs and visit.losses.axes() and visit.losses.curves()


@pytest.mark.parametrize("text", [FRENCH, FRENCH[:-1], FRENCH + "\n"], ids=["same", "less", "more"])
def test_a_models_own_text_starts_no_other_even_if_its_last_line_end_differs(text):
    author, friend = Visit(), Visit()
    author.open("mine.txt", FRENCH.encode())
    friend.open("my-gpt.zip", author.train_to(25).saved())
    assert "already has that text" in author.open("mine.txt", text.encode())
    assert not friend.open("mine.txt", text.encode())
    assert friend.train_to(50).knobs == author.train_to(50).knobs


def test_a_text_that_is_not_quite_the_saved_models_is_pointed_out():
    author, friend = Visit(), Visit()
    author.open("mine.txt", FRENCH.encode())
    friend.open("my-gpt.zip", author.train_to(25).saved())
    said = friend.open("mine.txt", FRENCH.replace("\n", "\n\n", 1).encode())
    assert "not the text that “my-gpt.zip” was trained on" in said
    assert "Go on training it" in friend.train.source()


@pytest.mark.parametrize("folder", ["my-gpt/", "my-gpt\\"])
def test_a_model_that_was_unzipped_and_zipped_again_opens(trained, folder):
    files = {folder + name: file for name, file in folders.unzipped(trained.saved()).items()}
    visit = Visit()
    assert not visit.open("My GPT.ZIP", folders.zipped(files)) and visit.knobs == trained.knobs


def test_a_model_whose_recipe_is_damaged_can_still_write(trained):
    files = folders.unzipped(trained.saved())
    files["training.json"] = files["training.json"].replace(b'"width": 16', b'"width": null')
    visit = Visit()
    assert not visit.open("my-gpt.zip", folders.zipped(files)) and visit.knobs == trained.knobs
    assert "can write" in visit.train.status()


def test_a_model_without_its_text_writes_and_trains_again_once_it_has_it():
    author = Visit()
    author.open("mine.txt", FRENCH.encode())
    content = author.train_to(25).saved()
    assert not any("forêt".encode() in file for file in folders.unzipped(content).values())
    friend = Visit()
    friend.open("my-gpt.zip", content)
    friend = friend.reloaded()
    friend.act("write.write")
    assert len(friend.written()) == 240 and friend.shown()
    friend.act("train.train")
    assert "without its text" in friend.train.alert()
    assert "without its text" in friend.train.why_not() and not friend.train.training
    friend.open("again.txt", FRENCH.encode())
    assert friend.train_to(50).knobs == author.train_to(50).knobs


def test_a_model_of_other_sizes_shows_them_and_survives_a_reload():
    gpt = GPT(Tokenizer.letters("ab\n"), context=8, width=12, blocks=5, heads=3)
    visit = Visit()
    assert not visit.open("odd.zip", folders.zipped(saving.to_files(gpt)))
    visit = visit.reloaded()
    assert visit.learner.voice.chances([1]) == gpt.chances([1])
    assert '<option value="12" selected>' in visit.shown()["timeline.settings"]


def test_a_model_of_whole_words_is_refused_with_the_way_out(trained):
    gpt = GPT(Tokenizer.words("one fish two fish"), context=8, width=8)
    assert "whole words" in trained.open("fish.zip", folders.zipped(saving.to_files(gpt)))


def test_too_many_different_letters_are_refused_with_the_way_out(trained):
    visit = Visit(link="width=128&blocks=1", letters=2000)
    text = "".join(map(chr, range(0x4E00, 0x9000)))
    assert "Choose pieces" in visit.open("all.txt", text.encode())
