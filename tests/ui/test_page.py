from collections import Counter

import pytest

from fogwalk.ui.figure import Figure, Redraw, action, aside, drawing, view
from fogwalk.ui.host import Host
from fogwalk.ui.page import Page
from fogwalk.ui.refusal import Refusal
from fogwalk.ui.scheduler import Scheduler, Slot


class Tally(Figure):
    count = 0

    def keep(self):
        return self.count

    def restore(self, kept):
        self.count = int(kept)

    def tick(self, seconds, reduced_motion):
        self.count += 1

    @action
    def add(self, amount="1"):
        if int(amount) < 0:
            raise Refusal("It only goes up.")
        self.count += int(amount)

    @action
    async def add_later(self, amount):
        self.add(amount)

    @action
    def hover(self):
        return Redraw.ITSELF

    @view
    def text(self):
        return str(self.count)

    @drawing
    def main(self):
        return self.text()

    @aside
    def side(self):
        return self.text()


def tallies(host=None):
    return Page(host or Host(), {"a": Tally(), "b": Tally()}, {"c": Tally()})


def test_an_action_marks_its_group_unless_it_says_less():
    page = tallies()
    page.act("a.hover")
    assert page.changed == {"a"}
    page.act("a.add:3")
    assert (page.changed, page.find("a.text")()) == ({"a", "b"}, "3")


@pytest.mark.parametrize("address", ["a.text", "a.ad", "d.add", "a.tick", "add"])
def test_only_actions_act(address):
    with pytest.raises(LookupError, match=address):
        tallies().act(address)


@pytest.mark.parametrize("address", ["a.add", "a.add_later"])
def test_a_refusal_stays_until_something_else_is_done(address):
    page = tallies()
    page.act(address, "-1")
    page.act("b.hover")
    assert page.figures["a"].problem == "It only goes up."
    page.act("b.add")
    assert not page.figures["a"].problem


def test_work_is_kept_and_two_tabs_do_not_overwrite_each_other():
    host = Host()
    first, second = tallies(host), tallies(host)
    first.act("a.add:8")
    first.save()
    second.act("c.add")
    second.save()
    assert host.store.records == {"a": "8", "c": "1"}
    second.hear("a")
    assert second.figures["a"].count == tallies(host).figures["a"].count == 8
    host.store.put("a", None)
    second.hear("a")
    assert second.figures["a"].count == 0


def test_a_damaged_record_is_passed_over():
    host = Host()
    host.store.records |= {"a": "[", "b": "[]", "c": "5"}
    _, *figures = tallies(host).figures.values()  # the first is My work
    assert [figure.count for figure in figures] == [0, 0, 5]


def test_actions_wait_for_the_data_that_their_group_needs():
    class Late(Host):
        def spawn(self, task):
            self.arrive = lambda: Host.spawn(self, task)

    class Loaded(Tally):
        needs = ("start.txt",)

        def receive(self, name, content):
            self.count = int(content)

    host = Late(data={"start.txt": b"40"})
    page = Page(host, {"a": Loaded()})
    page.act("a.add:2")
    assert page.figures["a"].count == 0
    host.arrive()
    assert page.figures["a"].count == 42


class Watched:
    """A page whose slots are all on screen, and count how often each is redrawn."""

    def __init__(self, *addresses):
        self.page, self.counts, self.shown = tallies(), Counter(), {}
        slots = [Slot(self.page, address, self.shower(address)) for address in addresses]
        for slot in slots:
            slot.on_screen = True
        self.scheduler = Scheduler(self.page, slots, palette=None)

    def shower(self, address):
        def show(content, overruling):
            self.counts[address] += 1
            self.shown[address] = content, overruling

        return show

    def frames(self, count, a_second=60):
        scheduler = self.scheduler
        return [scheduler.frame(scheduler.last_frame + 1 / a_second) for _ in range(count)]


@pytest.mark.parametrize(("hurried", "counts"), [(False, [60, 60, 20]), (True, [20, 20, 20])])
def test_views_take_turns_while_it_plays_and_all_catch_up_at_rest(hurried, counts):
    addresses = "a.text", "a.main", "a.side"
    watched = Watched(*addresses)
    tally = watched.page.figures["a"]
    tally.playing, tally.hurried = True, hurried
    assert all(watched.frames(60))
    assert [watched.counts[address] for address in addresses] == counts
    tally.playing = False
    assert watched.frames(1) == [False]
    assert set(watched.shown.values()) == {("60", False)}
    assert watched.page.host.store.get("a") == "60"


def test_a_device_that_falls_behind_puts_drawings_first_until_it_has_caught_up():
    addresses = "a.text", "a.main", "a.side"
    watched = Watched(*addresses)
    watched.page.figures["a"].playing = True
    for a_second, counts in (30, [20, 60, 20]), (60, [60, 60, 20]):
        watched.frames(30, a_second)
        watched.counts.clear()
        watched.frames(60, a_second)
        assert [watched.counts[address] for address in addresses] == counts


def test_a_refusal_redraws_its_controls_though_nothing_has_changed():
    watched = Watched("a.text")
    for amount in "1", "-1":
        watched.page.act("a.add", amount)
        watched.frames(2)
    assert watched.shown["a.text"] == ("1", True)


def test_a_record_that_waits_is_stored_on_leaving():
    class Large(Figure):
        size = 0

        def keep(self):
            return self.size

        def is_worth_saving(self):
            return False

    page = Page(Host(), {"large": (large := Large())})
    large.size = 5
    page.save()
    assert page.host.store.get("large") is None
    page.leave()
    assert page.host.store.get("large") == "5"
