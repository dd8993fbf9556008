"""The one collection of the reader's work."""

import json
from random import Random

import pytest

from fogwalk.ui import work
from fogwalk.ui.controls import button
from fogwalk.ui.figure import Figure, action, view
from fogwalk.ui.host import Host
from fogwalk.ui.page import Page
from fogwalk.ui.store import Store
from fogwalk.ui.work import CARDS, FILES, Collection, Label
from fogwalk.ui.work_list import work_list
from harness.controls import words
from harness.tabs import Tabs


class Tally(Figure):
    def __init__(self, name, careful=True):
        self.name, self.careful, self.count = name, careful, 0

    def keep(self):
        return self.count

    def restore(self, kept):
        self.count = kept

    def work_label(self):
        return Label(f"The {self.name}", [str(self.count)], self.count) if self.count else None

    @action
    def add(self):
        self.count += 1

    @action
    def clear(self):
        if self.careful:
            self.put_aside()
        self.count = 0

    @view
    def buttons(self):
        return button("Add", f"{self.name}.add") * 2 + button("Clear", f"{self.name}.clear")


def tallies(host, careful=True):
    sheep, lambs = Tally("sheep", careful), Tally("lambs")
    lambs.rests_on = ("sheep",)
    return Page(host, {"sheep": sheep, "lambs": lambs})


def titles(collection):
    return [card.label.title for card in collection.cards()]


@pytest.mark.parametrize("seed", range(5))
def test_two_tabs_lose_nothing(seed):
    Tabs(tallies).wander(Random(seed), turns=20)


def test_the_harness_catches_a_figure_that_does_lose_work():
    with pytest.raises(AssertionError, match="lost sheep"):
        Tabs(lambda host: tallies(host, careful=False)).wander(Random(0), turns=20)


def test_work_comes_back_with_what_it_rests_on_and_what_it_replaces_is_kept():
    page = tallies(Host())
    for address in "sheep.add", "lambs.add", "lambs.add", "lambs.clear", "sheep.add":
        page.act(address)
    assert "“The lambs” is kept in My work" in words(page.my_work.news())
    page.act("my_work.bring_back", page.host.work.cards("lambs")[0].id)
    assert (page.figures["sheep"].count, page.figures["lambs"].count) == (1, 2)
    assert [card.label.details for card in page.host.work.cards("sheep")] == [["2"]]


def test_a_tab_that_is_training_keeps_the_last_work_of_one_that_has_closed():
    tabs = Tabs(tallies)
    busy, other = tabs.pages
    busy.figures["sheep"].training = True
    for _ in range(3):
        tabs.do(1, ("sheep.add",))
    tabs.pages.remove(other)
    tabs.do(0, ("sheep.add",))
    busy.figures["sheep"].training = False
    busy.save()
    [card] = busy.host.work.cards()
    assert (card.label.details, busy.host.work.files(card)) == (["3"], {"sheep": "3"})


def test_the_same_work_is_kept_once_and_items_share_their_files():
    collection = Collection(store := Store())
    for title, more in ("a", b"1"), ("again", b"1"), ("b", b"2"):
        collection.put_aside("f", Label(title), {"text": "plays", "model": more})
    assert titles(collection) == ["b", "a"]
    assert len(store.names(FILES)) == 3
    collection.erase(collection.cards()[0])
    assert collection.files(collection.cards()[0]) == {"text": "plays", "model": b"1"}
    assert len(store.names(FILES)) == 2


def test_two_tabs_that_carry_on_from_one_draft_end_with_one_each():
    here, there = Collection(store := Store()), Collection(store)
    first = here.draft("f")
    first.save(Label("young"), {"model": b"1"})
    card = first.save(Label("grown"), {"model": b"2"})
    (second := there.draft("f")).take_up(there.card(card.id))
    second.save(Label("theirs"), {"model": b"3"})
    here.hear(CARDS + card.id)
    first.save(Label("ours"), {"model": b"4"})
    kept = {card.label.title: here.file(card, "model") for card in here.cards()}
    assert kept == {"theirs": b"3", "ours": b"4"}


def test_the_least_work_makes_way_and_the_page_says_so_first(monkeypatch):
    monkeypatch.setattr(work, "MOST_BYTES", 100_000)
    page = Page(Host())
    collection = page.host.work

    def add(title, effort):
        return collection.put_aside("f", Label(title, effort=effort), {"x": title[0] * 28_000})

    add("real", 600), add("trifle", 1)
    assert not page.my_work.news()
    add("small", 5)
    assert "first to make way will be “trifle”" in words(page.my_work.news())
    add("newest", 0)
    assert titles(collection) == ["newest", "small", "real"]
    collection.delete(collection.cards()[1].id)
    add("last", 9)
    assert titles(collection) == ["last", "newest", "real"]
    assert collection.size <= 100_000


def test_a_deleted_item_keeps_its_row_and_can_be_had_back():
    page = Page(Host())
    collection = page.host.work
    card = collection.put_aside("f", Label("<mine"), {"x": "1"})
    for _ in range(2):
        page.act("my_work.delete", card.id)
    assert not collection.cards()
    assert words(work_list(collection.cards(deleted_too=True))) == "<mine DeletedUndo"
    page.act("my_work.undelete", card.id)
    assert titles(collection) == ["<mine"]


def test_a_list_stresses_what_sets_an_item_apart():
    collection = Collection(Store())
    for rate in "rate 1", "rate 2":
        collection.put_aside("f", Label("A run", ["spiral", rate]), {"x": rate})
    shown = work_list(collection.cards())
    assert "<b>rate 1</b>" in shown and "<span>spiral</span>" in shown


@pytest.mark.parametrize("change", [{"version": 2}, {"made": None}, {"label": 3}, {"files": []}])
def test_a_damaged_or_later_card_is_passed_over(change):
    card = Collection(store := Store()).put_aside("f", Label("mine"), {"x": "1"})
    store.put(CARDS + card.id, json.dumps(json.loads(card.record()) | change))
    assert not Collection(store).cards()
