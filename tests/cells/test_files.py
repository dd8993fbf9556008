import json

import pytest

from fogwalk.cells import files, running
from fogwalk.cells.cell import cell_groups
from fogwalk.cells.example import Example
from fogwalk.ui.page import Page
from fogwalk.ui.script import Script
from fogwalk.ui.work import Label
from harness.cells import InlineHost, finished, lone_cell

MODEL = "from fogwalk import GPT, Tokenizer\n"


@pytest.fixture
def cell():
    return lone_cell()


def test_the_courses_data_is_there(run):
    code = """
from fogwalk.data import digits, names, plays
picture, label = digits()[0]
print("ROMEO:" in plays(), "emma" in names(), picture.shape, max(picture.numbers))
print(len({label for _, label in digits()[:100]}))"""
    assert run(code).printed == "True True (28, 28) 1.0\n10\n"


@pytest.mark.parametrize("place", ["mine", "mine.zip"])
def test_a_saved_model_opens_in_a_later_run(cell, place):
    save = f"gpt = GPT(Tokenizer.letters('abc'), 4, 8, 1, 2, seed=3)\ngpt.save('{place}')\n"
    first = finished(cell, f"{MODEL}{save}print(gpt.chances([0]))")
    before = first.printed
    assert f"for any cell to open: {place}" in first.text
    again = finished(cell, f"{MODEL}print(GPT.load('{place}').chances([0]))")
    assert again.printed == before and "Kept" not in again.text


def test_writing_again_keeps_the_older_file_and_it_can_be_brought_back():
    host = InlineHost()
    page = Page(host, *cell_groups(host, {"a": Example("a test", "")}))
    cell, read = page.figures["a_cell"], "print(open('x.txt').read())"
    for word in "old", "new":
        finished(cell, f"with open('x.txt', 'w') as file: file.write('{word}')")
    assert finished(cell, read).printed == "new\n"
    _, older = host.work.cards(files.KEEPER)
    page.act("my_work.bring_back", older.id)
    assert finished(cell, read).printed == "old\n"
    host.work.delete(older.id)
    assert finished(cell, read).printed == "new\n"


def test_a_cell_is_lent_only_what_it_names(cell):
    item = {"my-gpt.zip": b"model", "notes": json.dumps({"name": "diary.txt"}), "text": "Déjà vu"}
    cell.host.work.put_aside("train", Label("A GPT", saves_as="my-gpt.zip"), item)
    listing = "import os\nprint(os.listdir())\n"
    assert finished(cell, listing).printed == "[]\n"
    assert finished(cell, f"{listing}'my-gpt.zip';None").printed == "['my-gpt.zip']\n"
    assert (
        finished(cell, 'print(open("diary.txt", encoding="utf-8").read())').printed == "Déjà vu\n"
    )
    assert "file of My work" in finished(cell, "open('other.txt')").text


def test_too_much_is_not_kept_and_it_says_so(cell):
    finished(cell, f"import pathlib\npathlib.Path('x').write_bytes(bytes({files.MOST_BYTES + 1}))")
    assert "not kept" in cell.text and not cell.host.work.cards()


@pytest.mark.parametrize("path", ["../x", "/x", "", "a\nb"])
def test_the_page_keeps_no_file_from_outside_the_folder(path):
    with pytest.raises(ValueError, match="cannot be kept"):
        files.Written().add(path, "")


def test_a_long_fit_is_drawn_as_it_goes(monkeypatch):
    monkeypatch.setattr(running, "CURVE_SECONDS", -1)
    code = "from fogwalk import *\nm = MLP([1, 1])\nfit(m, [([1], 1)], SGD(m.parameters()), 50);0"
    reports = []
    InlineHost().spawn(running.run(Script(code), reports.append))
    counts = [report[2] for report in map(json.loads, reports) if report[0] == "losses so far"]
    assert len(counts) > 1 and counts == sorted(counts) and counts[-1] == 50
