"""Texts and models in and out."""

import pytest

from fogwalk import GPT, Tokenizer
from fogwalk.language import folders, saving
from harness.controls import words
from harness.gpt_page import Visit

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
    assert f"read as {visit.learner.text.guessed}. It begins “Où est passé l’été" in source


@pytest.mark.parametrize(
    ("name", "content", "size", "cause"),
    [
        ("a.txt", b"Too short.", None, "too short"),
        ("a.txt", b"", None, "empty"),
        ("a.txt", b"a" * 5000, None, "only 'a' repeated"),
        ("a.txt", b"%PDF-1.7" + bytes(900), None, "a PDF"),
        ("a.docx", b"PK\x03\x04" + bytes(900), None, "a Word document"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, None, "not plain text"),
        ("a.txt", b"never read", 11_000_000, "limit is 10 MB"),
        ("a.zip", b"PK\x03\x04", None, "whole zip"),
        ("a.zip", folders.zipped({"notes.txt": b"hello"}), None, "no config.json"),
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
    friend.open("again.txt", FRENCH.encode())
    assert friend.train_to(50).knobs == author.train_to(50).knobs


def test_a_model_of_other_sizes_shows_them_and_survives_a_reload():
    gpt = GPT(Tokenizer.letters("ab\n"), context=8, width=12, blocks=5, heads=3)
    visit = Visit()
    assert not visit.open("odd.zip", folders.zipped(saving.to_files(gpt)))
    visit = visit.reloaded()
    assert visit.learner.voice.chances([1]) == gpt.chances([1])
    assert '<option value="12" selected>' in visit.shown()["timeline.settings"]


def test_too_many_different_letters_are_refused_with_the_way_out(trained):
    visit = Visit(link="width=128&blocks=1", letters=2000)
    text = "".join(map(chr, range(0x4E00, 0x9000)))
    assert "Choose pieces" in visit.open("all.txt", text.encode())
