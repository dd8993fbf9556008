from pathlib import Path

import pytest

from fogwalk.cells.cell import Cell
from fogwalk.cells.examples import Example
from fogwalk.cells.saved import Shelf


def tab(storage, example="example", load=True):
    """A cell in a newly opened page. `storage` lists every record that has been written."""
    cell = Cell("scratch", Example("a test", example))
    cell.shelf = Shelf(lambda: storage[-1], lambda record: storage.append(record) or True)
    if load:
        cell.load()
    return cell


@pytest.fixture
def storage():
    return [None]


def test_version_1_opens_whole():
    cell = tab([Path(__file__).with_name("saved-version-1.json").read_text("utf-8")])
    assert cell.code == 'print("café")\n'
    cell.undo()
    assert cell.code == "km = 5"


@pytest.mark.parametrize("code", ["mine", ""])
def test_an_edit_outlives_a_new_example(storage, code):
    tab(storage).edit(code)
    assert tab(storage, "a better example").code == code


def test_a_cell_that_was_reset_follows_a_new_example(storage):
    cell = tab(storage)
    cell.edit("mine")
    cell.reset()
    assert tab(storage, "a better example").code == "a better example"


def test_reset_can_be_undone_even_twice_over_and_after_a_reload(storage):
    cell = tab(storage)
    cell.edit("mine")
    assert "hidden" in cell.undo_button()
    cell.reset()
    cell.reset()
    cell = tab(storage)
    assert cell.code == "example"
    assert "hidden" not in cell.undo_button()
    cell.undo()
    assert cell.code == "mine"
    assert "hidden" in cell.undo_button()


def test_undo_keeps_what_was_typed_since_the_reset(storage):
    cell = tab(storage)
    cell.edit("first")
    cell.reset()
    cell.edit("second")
    cell.undo()
    assert cell.code == "first"
    cell.undo()
    assert cell.code == "second"


def test_typing_over_an_edit_that_was_never_shown_keeps_both(storage):
    tab(storage).edit("saved")
    early = tab(storage, load=False)
    early.edit("t")
    early.edit("typed")
    assert "Undo" in early.status()
    cell = tab(storage)
    assert cell.code == "typed"
    cell.undo()
    assert cell.code == "saved"


@pytest.mark.parametrize("record", ["", "{", "[]", '{"version": 1, "code": 5, "earlier": null}'])
def test_a_damaged_record_gives_the_example_and_is_replaced(record):
    storage = [record]
    cell = tab(storage)
    assert cell.code == "example"
    cell.edit("mine")
    assert tab(storage).code == "mine"


def test_a_later_releases_record_is_left_alone():
    storage = ['{"version": 2, "text": "theirs"}']
    cell = tab(storage)
    cell.edit("mine")
    assert len(storage) == 1
    assert "not saving" in cell.status()


def test_without_storage_a_cell_works_and_says_so():
    cell = Cell("scratch", Example("a test", "example"))
    cell.edit("mine")
    cell.load()
    cell.reset()
    cell.undo()
    assert cell.code == "mine"
    assert "not saving" in cell.status()
