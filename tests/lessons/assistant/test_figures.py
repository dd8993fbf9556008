"""Part 5's figures from their first start. tests/peers holds their claims over ten."""

import json
from random import Random

import pytest

from fogwalk.lessons.assistant import cups, dragons, names, products
from fogwalk.lessons.assistant.page import make_page
from harness import assistant_claims
from harness.assistant_page import FILE, Visit, data, work
from harness.tabs import Tabs


def cards(visit):
    return {card.label.title: card for card in visit.page.host.work.cards()}


@pytest.mark.parametrize("claims", ["chat", "thumbs", "reward", "slant"])
def test_the_first_start_shows_what_the_page_says(claims):
    found = getattr(assistant_claims, claims)(visit := Visit())
    assert found == dict.fromkeys(found, True)
    visit.assert_presentable()
    assert visit.reloaded().views() == visit.views()


def test_the_recorded_runs_can_be_shown():
    visit = Visit()
    for name, kept in json.loads(FILE.read_text("utf-8")).items():
        visit.act(f"{name}.restore", kept)
        assert visit.page.figures[name].done
    visit.assert_presentable()


def test_nothing_that_is_tested_is_trained_on():
    known, held_back = cups.puzzles()
    assert not set(known) & set(held_back) and len(known) + len(held_back) == 3**7
    known, held_back = products.pairs()
    assert not {frozenset(pair) for pair in known} & {frozenset(pair) for pair in held_back}
    world = dragons.World(dragons.Dragon("Zog", "library", "socks"))
    tuned_on = {token for tokens, _ in world.chats(0.5, Random(0)) for token in tokens}
    assert not tuned_on & set(
        world.encode(" ".join(["Zog", *dragons.UNCOACHED, *dragons.STRANGERS]))
    )


@pytest.mark.parametrize(
    ("typed", "words"),
    [(" \n", "Type a question"), ("a " * 23, "room for 22"), ("a" * 10**6, "too long")],
    ids=["empty", "many words", "one long word"],
)
def test_a_question_that_cannot_be_asked_stays_in_its_box(typed, words):
    (visit := Visit()).type("chat/message", typed)
    visit.act("chat.send")
    assert words in visit.chat.problem and visit.store.get("chat/message") == typed
    assert not visit.chat.turns and not visit.chat.training


def test_unknown_words_are_named_and_stay_text():
    (visit := Visit()).type("chat/message", "where does <b>Smaug ‹assistant› LIVE?")
    visit.act("chat.send")
    assert "no token for “<”, “b”, “>”, “Smaug”, “‹”, “assistant”, “›”." in visit.text(
        "chat.bubbles"
    )
    assert "<b>" not in visit.chat.bubbles() and visit.store.get("chat/message") is None
    assert visit.chat.written_out()[0].count(dragons.ASSISTANT) == 1


@pytest.mark.parametrize(
    ("box", "typed", "words"),
    [
        ("name", "", "its name as one word"),
        ("home", "old mill", "its home as one word"),
        ("name", "gale", "another use for “gale”"),
        ("food", "Where", "another use"),
        ("food", "zog", "three different words"),
    ],
)
def test_a_dragon_that_cannot_go_in_the_book(box, typed, words):
    (visit := Visit()).type(f"chat/{box}", typed)
    visit.act("chat.train")
    assert words in visit.chat.problem and not visit.chat.training


def test_a_new_dragon_puts_the_chat_aside():
    (visit := Visit()).act("chat.say", "Where does Zog live?")
    visit.type("chat/name", " Éowyn ")
    visit.act("chat.train")
    assert visit.chat.dragon.name == "Éowyn" and not visit.chat.turns
    visit.act("my_work.bring_back", cards(visit)["A chat about dragons"].id)
    assert "Where does Zog live?" in visit.text("chat.bubbles")


def with_names():
    (visit := Visit()).thumbs.results["names"] = ["ella", "bob", "lily"]
    return visit


@pytest.mark.parametrize(
    ("thumb", "words"), [(None, "some a thumb down"), ("up", "is up"), ("down", "is down")]
)
def test_a_judge_needs_both_thumbs(thumb, words):
    visit = with_names()
    for name in visit.thumbs.invented if thumb else ():
        visit.act(f"thumbs.rate:{thumb}", name)
    visit.act("thumbs.train")
    assert words in visit.thumbs.problem and len(visit.thumbs.ratings) == 3 * bool(thumb)
    visit.assert_presentable()


def test_rate_for_me_keeps_the_readers_own_ratings():
    (visit := with_names()).act("thumbs.rate:up", "bob")
    visit.act("thumbs.rate_for_me")
    assert visit.thumbs.ratings == names.made_up_ratings(visit.thumbs.invented)
    visit.act("my_work.bring_back", cards(visit)["Your ratings of names"].id)
    assert visit.thumbs.ratings == {"bob": True}


def test_rounds_are_the_same_through_a_pause_and_a_reload():
    (whole := Visit()).act("gaming.train")
    while whole.gaming.school.age(whole.gaming.last) < 3:
        work(whole.page, 1)
    whole.page.leave()
    cut = whole.reloaded()
    work(whole.page, 3)
    cut.act("gaming.train")
    work(cut.page, 3)
    assert len(cut.gaming.log) == 7 and json.dumps(cut.gaming.log) == json.dumps(whole.gaming.log)


def test_a_run_that_diverges_says_so_and_keeps_its_last_good_knobs():
    (visit := Visit()).act("slant.train")
    work(visit.page, 2)
    [run] = visit.slant.school.runs.values()
    run.trainer.optimizer.rate = 1e30
    work(visit.page)
    assert "ran away" in visit.slant.status() and not visit.slant.training
    assert max(map(abs, run.now.knobs)) < 10


def test_a_line_of_working_cannot_be_changed_before_there_is_one():
    (visit := Visit()).act("working.point:0", "C")
    visit.act("working.point:2", "A")
    assert "no working to change" in visit.working.problem and visit.working.puzzle[0] == "C"


def test_two_tabs():
    tabs = Tabs(make_page, data(), edits=["thumbs.rate:", "chat.say"])
    for page in tabs.pages:
        page.figures["thumbs"].results["names"] = ["ella", "bob", "lily"]
    more = ["chat.new_chat", "chat.reset", "thumbs.rate_for_me", "thumbs.reset", "slant.train"]
    calls = [[(address,)] for address in (*more, "slant.reset")]
    calls += [[("chat.say", "Hello")], [("thumbs.rate:up", "bob")]]
    tabs.wander(Random(0), 6, calls, frame=lambda page: work(page, 1))
