"""work.html with no browser: one list, and one file of everything."""

import json
import re
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from fogwalk.portfolio import adding
from fogwalk.portfolio.page import make_page
from fogwalk.publish.data import answers, pages
from fogwalk.ui import work_file
from fogwalk.ui.host import Host
from fogwalk.ui.store import Store
from fogwalk.ui.work import Label
from harness.controls import upload, words
from harness.playground import FIXTURES, public_data

VERSION_1 = Path(__file__).with_name("work-version-1.zip")


class Browser:
    def __init__(self, records=None):
        data = pages.build() | answers.build() | public_data()
        self.page = make_page(Host(store=Store(records), data=data))
        self.figure, self.records = self.page.figures["portfolio"], self.page.host.store.records
        self.gpt, self.part_1 = self.figure.own["gpt"], self.figure.own["learning"]

    def do(self, action, *arguments):
        self.page.act(f"portfolio.{action}", *arguments)
        return self.figure.problem

    def saved(self):
        assert not self.do("save")
        return self.page.host.downloads.popitem()[1]

    def open(self, content, action="open"):
        return self.do(action, upload("theirs.zip", content))

    def text(self, view="items"):
        return words(getattr(self.figure, view)(), " ")


def student(code="print('café')"):
    browser = Browser()
    browser.part_1.store.put("scratch_cell/code", code)
    browser.part_1.store.put("quiz/uphill", "Down")
    label = Label("A GPT of the plays", ["1,200 steps"], 60, "model.zip")
    browser.gpt.work.put_aside("train", label, {"model": bytes(range(256)), "text": "ROMEO:"})
    return browser


def rezipped(content, change):
    with ZipFile(BytesIO(content)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    index = json.loads(files["index.json"])
    change(index, files)
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, record in (files | {"index.json": json.dumps(index)}).items():
            archive.writestr(name, record)
    return file.getvalue()


def test_a_file_carries_everything_to_another_browser_and_twice_is_as_once():
    theirs, ours = student(), Browser()
    assert "Nothing yet" in ours.text() and "nothing to save" in ours.do("save")
    for _ in range(2):
        assert not ours.open(theirs.saved())
        assert ours.records == theirs.records
    assert all(x in ours.text() for x in ["A GPT of the plays", "“print('café')”", "1 question"])


def test_a_file_of_version_1_opens_whole():
    ours = Browser()
    assert not ours.open(VERSION_1.read_bytes())
    assert ours.part_1.on_page() == student().part_1.on_page()
    [card] = ours.gpt.cards()
    assert ours.gpt.work.files(card) == {"model": bytes(range(256)), "text": "ROMEO:"}


def test_opening_changes_nothing_that_is_here_and_keeps_their_side_of_a_clash():
    ours = student("mine")
    before = dict(ours.records)
    theirs = student("theirs")
    theirs.part_1.store.put("quiz/other", "Up")
    assert not ours.open(theirs.saved())
    assert before.items() <= ours.records.items()
    assert ours.part_1.store.get("quiz/other") == "Up"
    [card] = ours.part_1.cards()
    assert ours.part_1.work.files(card) == theirs.part_1.on_page()
    assert "“theirs”" in card.label.details


def test_a_model_that_grew_in_two_browsers_is_kept_twice():
    ours, theirs = student(), Browser()
    theirs.open(ours.saved())
    (draft := theirs.gpt.work.draft("train")).take_up(theirs.gpt.cards()[0])
    draft.save(Label("Grown"), {"model": b"more"})
    ours.open(theirs.saved())
    assert sorted(card.label.title for card in ours.gpt.cards()) == ["A GPT of the plays", "Grown"]


def test_looking_mixes_nothing_in():
    teacher = student("the teacher's")
    before, own_file = dict(teacher.records), work_file.unpacked(teacher.saved())
    assert not teacher.open(student("<script>theirs</script>").saved(), "look")
    assert "<script>" not in teacher.figure.looking()
    assert "<script>theirs" in teacher.text("looking") and "theirs" not in teacher.text()
    assert work_file.unpacked(teacher.saved()) == own_file
    teacher.do("download", re.search(r'value="(looking gpt:\w+)"', teacher.figure.looking())[1])
    assert teacher.page.host.downloads == {"model.zip": bytes(range(256))}
    teacher.do("stop_looking")
    assert teacher.records == before


def test_deleting_can_be_undone_until_it_is_erased_and_is_left_out_of_the_file():
    ours = student()
    address = f"gpt:{ours.gpt.cards()[0].id}"
    ours.do("delete", address)
    assert "gpt" not in work_file.unpacked(ours.saved())
    ours.do("undelete", address)
    ours.do("bring_back", address)
    assert ours.page.host.opened == f"gpt.html?work={address[4:]}"
    ours.do("delete", address)
    ours.do("erase_deleted")
    assert not ours.gpt.store.names()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda index, _: index.update(version=2), "newer Fogwalk"),
        (lambda index, _: index.update(format="other"), "not a work file"),
        (lambda index, _: index["records"][0].__setitem__(0, "moon"), "“moon”"),
        (lambda index, files: files.pop("records/0"), "damaged"),
        (lambda index, _: index["records"][2].__setitem__(1, "work/file/other"), "damaged"),
        (lambda _, files: files.update(bomb=bytes(2_000_000)), "too large"),
        (lambda _, files: files.update({"records/2": bytes(200_000)}), "no room"),
    ],
)
def test_a_bad_file_is_refused_with_the_reason(change, reason, monkeypatch):
    monkeypatch.setattr(work_file, "MOST_BYTES", 1_000_000)
    monkeypatch.setattr(adding, "MOST_BYTES", 100_000)
    ours = student("mine")
    before = dict(ours.records)
    assert reason in ours.open(rezipped(student().saved(), change))
    assert ours.records == before


def test_a_huge_file_is_refused_unread():
    assert "too large" in Browser().do("open", upload("big.zip", None, size=10**9))


def damaged_bytes(content, dice):
    start = dice.randrange(len(content))
    end = dice.choice([start, start + 1, start + dice.randrange(40), len(content)])
    return content[:start] + dice.randbytes(dice.choice([0, 1, 1, 1, 8])) + content[end:]


def damaged_meaning(content, dice):
    odd = [None, -1, 1e400, "", "work/card/x", "label/x", "\ud800", [], [[]], {}, {"a": 1}, True]

    def spoil(data):
        if isinstance(data, (list, dict)) and data and dice.random() < 0.85:
            at = dice.choice(list(data)) if isinstance(data, dict) else dice.randrange(len(data))
            data[at] = spoil(data[at])
            return data
        return dice.choice(odd)

    def change(index, files):
        if dice.random() < 0.5:
            return spoil(index)
        files["records/4"] = json.dumps(spoil(json.loads(files["records/4"])))

    return rezipped(content, change)


@pytest.mark.parametrize("damage", [damaged_bytes, damaged_meaning])
def test_any_damaged_file_is_refused_and_changes_nothing_or_opens_and_can_be_shown(damage):
    dice, content, refused = Random(0), VERSION_1.read_bytes(), 0
    for _ in range(400):
        ours = student("mine")
        before = dict(ours.records)
        if ours.open(damage(content, dice), dice.choice(["open", "look"])):
            refused += 1
            assert ours.records == before
        else:
            assert before.items() <= ours.records.items()
            assert ours.text() and not ours.open(ours.saved())
            ours.text("looking")
    assert 200 < refused < 400


def test_what_the_last_release_stored_is_listed_and_saved_before_its_pages_are_opened():
    old = json.loads((FIXTURES / "storage-version-2.json").read_text())
    records = {f"playground:{name}": record for name, record in old["records"].items()}
    with ZipFile(Path(__file__).parents[1] / "lessons/gpt/fixtures/store-of-0.1.0.zip") as archive:
        for path in archive.namelist():
            kind, _, name = path.partition("/")
            content = archive.read(path)
            records[f"gpt:{name}"] = content.decode() if kind == "text" else content
    records["learning:scratch_cell/code"] = "mine"
    records["learning:scratch_cell/earlier"] = '["before a reset"]'
    here, there = Browser(records), Browser()
    assert not there.open(here.saved())
    for browser in here, there:
        assert len(browser.gpt.work.cards("train")) == 3
        assert len(browser.figure.own["playground"].work.cards("runs")) == len(old["runs"])
        for words_of_it in "The table “birds.csv”", "before a reset", "you like: 1 line, mine":
            assert words_of_it in browser.text()
        assert not re.search("[0-9a-f]{16}", browser.text())


def test_a_file_that_is_looked_at_names_each_text_once_and_unfolds_it():
    teacher = Browser()
    assert not teacher.open(student("first = 1\n    last = 2").saved(), "look")
    shown = teacher.text("looking")
    assert shown.count("“last = 2”") == shown.count("first = 1") == 1
