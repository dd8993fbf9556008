import pytest

from fogwalk.cells.example import Example
from fogwalk.ui.host import Host
from harness.cells import lone_cell, type_into


def reloaded(cell, example="example"):
    return lone_cell(Example("a test", example), Host(store=cell.host.store))


def every_version(cell):
    seen = []
    for _ in range(len(cell.versions.earlier) + 1):
        seen.append(cell.versions.code)
        cell.undo()
    return set(seen)


@pytest.mark.parametrize("code", ["mine", ""])
def test_an_edit_outlives_a_new_example(code):
    type_into(cell := lone_cell(), code)
    assert reloaded(cell, "a better example").versions.code == code


def test_a_cell_that_was_reset_follows_a_new_example():
    type_into(cell := lone_cell(), "mine")
    cell.reset()
    assert reloaded(cell, "a better example").versions.code == "a better example"


def test_reset_can_be_undone_even_twice_over_and_after_a_reload():
    type_into(cell := lone_cell(), "mine")
    assert "hidden" in cell.undo_button()
    cell.reset()
    cell.reset()
    cell = reloaded(cell)
    assert cell.versions.code == "example"
    assert "hidden" not in cell.undo_button()
    cell.undo()
    assert cell.versions.code == "mine"
    assert "hidden" in cell.undo_button()


def test_undo_keeps_what_was_typed_since_the_reset():
    type_into(cell := lone_cell(), "first")
    cell.reset()
    type_into(cell, "second")
    cell.undo()
    assert cell.versions.code == "first"
    cell.undo()
    assert cell.versions.code == "second"


def test_reset_a_space_and_reset_keeps_the_solution():
    cell = lone_cell()
    for code in "solution", "example ":
        type_into(cell, code)
        cell.reset()
    cell.undo()
    assert cell.versions.code == "solution"


def test_no_number_of_small_tries_pushes_a_solution_out():
    cell = lone_cell()
    for code in "a long and careful solution", *(f"example {n}" for n in range(50)):
        type_into(cell, code)
        cell.reset()
    assert {"a long and careful solution", "example 49"} < every_version(cell)


@pytest.mark.parametrize("record", ["", "{", "5", "[5]"])
def test_a_damaged_record_is_passed_over(record):
    type_into(cell := lone_cell(), "mine")
    cell.host.store.put("scratch_cell/earlier", record)
    cell = reloaded(cell)
    cell.reset()
    cell.undo()
    assert cell.versions.code == "mine"
