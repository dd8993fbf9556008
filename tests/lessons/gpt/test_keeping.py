"""No single action loses a model, and every label matches what it names."""

from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from fogwalk import Adam, WarmThenCool
from fogwalk.language.recipe import TextRun
from fogwalk.lessons.gpt.lent import MODEL, readers_model
from fogwalk.lessons.gpt.page import make_page
from fogwalk.ui.store import Store
from fogwalk.ui.work import FILES
from harness.controls import controls, upload, words
from harness.gpt_page import SMALL, Visit, data
from harness.tabs import Tabs

FISH = "one fish, two fish. " * 50


@pytest.fixture(scope="module")
def unbroken():
    return Visit().train_to(100)


@pytest.mark.parametrize(
    "change",
    [
        ("train.reset",),
        ("train.set:width", "32"),
        ("train.set:tokens", "pieces"),
        ("train.set:holdBack", "end"),
        ("train.paste", FISH),
        ("train.follow_link", f"#{SMALL}&seed=3"),
    ],
    ids=lambda change: change[0],
)
def test_whatever_replaces_a_model_leaves_a_way_back(unbroken, change):
    visit = Visit().train_to(50)
    visit.act(*change)
    assert visit.learner.now.age == 0 and "Bring the last model back" in visit.train.source()
    visit = visit.reloaded().bring_back("50 steps")
    assert visit.host.link == SMALL
    assert visit.train_to(100).knobs == unbroken.knobs


@pytest.mark.parametrize("mid_run", [False, True])
def test_a_copy_is_put_aside_before_a_new_rate_trains(unbroken, mid_run):
    visit = Visit().train_to(100)
    [before] = visit.kept()
    if mid_run:
        visit.act("train.train")
    for rate in "0.03", "0.001", "0.1":
        visit.act("train.set:rate", rate)
    visit.train_to(200)
    after, copy = visit.kept()
    assert copy == before and "rate 0.1" in after and "200 steps" in after
    assert f"held-back loss {visit.learner.test_loss:.2f}" in after
    visit = visit.reloaded().bring_back("100 steps")
    assert visit.knobs == unbroken.knobs and visit.host.link == SMALL


def test_a_rate_that_has_yet_to_train_outlasts_a_reload_and_changes_no_label():
    visit = Visit().train_to(25)
    kept = visit.kept()
    visit.act("train.set:rate", "0.1")
    visit = visit.reloaded()
    assert visit.kept() == kept and '<option value="0.1" selected>' in visit.timeline.settings()


def test_a_model_that_is_left_between_tests_is_not_listed_with_an_older_loss():
    visit = Visit().train_to(100)
    visit.act("train.train")
    visit.work(lambda: visit.learner.now.age > 100)
    visit.page.leave()
    assert visit.learner.now.test_loss is None and "held-back" not in "".join(visit.kept())


def test_two_tabs_on_one_model_end_with_one_each():
    tabs = Tabs(make_page, data())
    tabs.do(0, ("train.follow_link", f"#{SMALL}"), ("train.train",), to_next_test, ("train.pause",))
    tabs.reload(1)
    tabs.do(0, ("train.train",), to_next_test, to_next_test, ("train.pause",))
    tabs.do(1, ("train.train",), to_next_test, ("train.pause",))
    cards = tabs.pages[0].host.work.cards()
    assert sorted(card.label.details[1] for card in cards) == ["50 steps", "75 steps"]


def test_a_double_click_on_delete_can_be_undone():
    visit = Visit().train_to(25)
    knobs = visit.knobs
    visit.act("train.reset")
    [card] = visit.host.work.cards()
    for _ in range(2):
        visit.act("my_work.delete", card.id)
    assert not visit.kept() and words(visit.own.models()).endswith("Undo")
    visit.act("my_work.undelete", card.id)
    assert visit.bring_back("25 steps").knobs == knobs


def test_trying_settings_on_a_text_keeps_that_text_once():
    visit = Visit()
    visit.act("train.paste", FISH)
    for seed in "123":
        visit.act("train.set:seed", seed)
    visit.act("own.use_plays")
    assert len(visit.kept()) == 1
    assert visit.bring_back("not trained yet").learner.text.content == FISH


def test_a_newcomer_stores_nothing_and_settings_alone_are_no_item():
    visit = Visit(link="")
    visit.page.leave()
    assert visit.store.names() == []
    visit.act("train.set:width", "16")
    assert not visit.kept() and visit.reloaded("train").learner.text_run.recipe.width == 16


def test_a_damaged_model_is_reported_and_the_page_still_works():
    visit = Visit().train_to(25)
    visit.store.put(FILES + visit.host.work.cards()[0].files[MODEL], b"PK")
    visit = visit.reloaded()
    assert "could not be opened" in visit.train.alert() and visit.shown()


def test_a_damaged_item_does_not_keep_a_saved_model_from_opening():
    visit = Visit()
    visit.act("train.paste", FISH)
    saved = visit.train_to(25).saved()
    visit.store.put(FILES + visit.host.work.cards()[0].files["notes"], None)
    assert not visit.open("my-gpt.zip", saved) and "can write" in visit.train.status()


# Links


def test_back_and_a_link_with_only_a_question_keep_the_model():
    visit = Visit(link="blocks=1&width=32")
    visit.follow(SMALL)
    learner = visit.train_to(25).learner
    visit.act("train.follow_link", "#blocks=1&width=32")
    assert visit.learner is learner and visit.host.link == SMALL
    visit.follow("question=Why%3F")
    assert visit.learner is learner and visit.host.link == f"{SMALL}&question=Why%3F"
    visit = visit.reloaded("question=How%3F")
    assert visit.learner.now.age == 25 and "How?" in visit.train.question()


@pytest.mark.parametrize("link", [SMALL, f"{SMALL}&rate=0.1"])
@pytest.mark.parametrize("way", ["follow", "reloaded"])
def test_an_exercises_link_opens_its_own_start(link, way):
    visit = Visit()
    visit.act("train.paste", FISH)
    visit.train_to(25)
    visit = getattr(visit, way)(link) or visit
    assert visit.knobs == Visit(link=link).knobs and visit.host.link == link
    assert "Bring the last model back" in visit.train.source() and "rate" not in visit.kept()[0]


# Part 3


def borrowed(store):
    class Lending(Store):
        async def borrow(self, page, name):
            return store.get(name) if page == "gpt" else None

    with pytest.raises(StopIteration) as done:
        readers_model(Lending()).send(None)
    return done.value.value


def test_part_3_borrows_the_last_trained_model_until_it_is_deleted():
    visit = Visit()
    assert borrowed(visit.store) is None
    chances = visit.train_to(25).learner.voice.chances([1, 2])
    visit.act("train.reset")
    assert borrowed(visit.store).chances([1, 2]) == chances
    visit.act("my_work.delete", visit.host.work.cards()[0].id)
    assert borrowed(visit.store) is None


# What version 0.1.0 stored


@pytest.fixture
def old_store():
    """Its own code wrote this, for a reader who used every figure."""
    store = Store()
    with ZipFile(Path(__file__).parent / "fixtures" / "store-of-0.1.0.zip") as archive:
        for path in archive.namelist():
            kind, _, name = path.partition("/")
            store.put(name, archive.read(path).decode() if kind == "text" else archive.read(path))
    return store


def test_the_last_model_of_0_1_0_opens_whole_and_trains_on(old_store):
    lent = borrowed(old_store).chances([1, 2])
    visit = Visit(old_store, link="")
    assert visit.host.link == f"{SMALL}&seed=1&holdBack=end"
    assert words(visit.train.readouts(), " ").split()[2::3][:2] == ["3.20", "3.11"]
    assert list(visit.learner.samples) == [m.age for m in visit.learner.history] == [0, 25, 50]
    assert borrowed(old_store).chances([1, 2]) == visit.learner.voice.chances([1, 2]) == lent
    assert visit.written().startswith("\nbo eelo  sao en") and visit.write.temperature == 0.5

    run = TextRun.start(visit.learner.text.content, visit.learner.text_run.recipe)
    as_it_began = WarmThenCool(run.recipe.steps, cooling=1.0)
    run.optimizer = Adam(run.gpt.parameters(), 0.01, schedule=as_it_began, clip=1.0)
    run.trainer.run(100)
    assert visit.train_to(100).knobs == bytes(run.trainer.numbers())


def test_every_other_record_of_0_1_0_opens(old_store):
    visit = Visit(old_store, link="").reloaded()
    assert old_store.names("train/") == ["train/current", "train/model"] and len(visit.kept()) == 3
    assert "Tiny5,3121972.43" in words(visit.race.table()) and visit.recite.whole_result("page")
    assert "4 of 4 made up" in visit.assistant.marks() and visit.beats_counting.guess == "late"
    assert (visit.passage.turn, visit.scale.ruler) == (1, "plain")
    assert (visit.write.typed, visit.surprise.text()) == ("JULIET:", "To be")
    for card in visit.host.work.cards("train"):
        visit.act("my_work.bring_back", card.id)
        assert visit.train.work_label() == card.label
    assert visit.learner.text.content.startswith("Où est") and visit.train_to(50)
    assert "read as Windows-1252" in visit.train.source()
    assert "can write" in visit.bring_back("friend.zip").train.status()


def test_a_damaged_card_of_0_1_0_keeps_its_records_and_holds_up_no_other(old_store):
    name = old_store.names("train/card/")[0]
    old_store.put(name, '{"version": 1}')
    assert len(Visit(old_store, link="").kept()) == 2
    assert old_store.get(name.replace("card", "files")) and old_store.names("train/text/")


# The rule itself


def to_next_test(page):
    learner = page.figures["train"].studio.learner
    goal = learner.next_milestone(learner.now.age)
    while page.figures["train"].stepper.pool and learner.now.age < goal:
        page.host.pool.work()


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_lost_under_random_actions_in_two_tabs(unbroken, seed):
    def small_page(host):
        host.set_link(SMALL)
        return make_page(host)

    more = [
        *[[("train.train",)]] * 4,
        [("train.reset",)],
        [("train.set:seed", "1")],
        [("train.set:rate", "0.003")],
        [("train.set:rate", "0.03"), ("train.train",)],
        [("train.paste", FISH)],
        [("own.use_plays",)],
        [("train.open", upload("my-gpt.zip", unbroken.saved()))],
        [lambda page: page.host.shown_links.clear(), ("train.follow_link", f"#{SMALL}")],
        [("train.follow_link", f"#{SMALL}&seed=1")],
        [("train.follow_link", "#question=Why")],
    ]
    dice, tabs = Random(seed), Tabs(small_page, data())
    for _ in range(30):
        tab = dice.randrange(2)
        own = tabs.pages[tab].figures["own"]
        shown = [*controls([("", own.models()), ("", own.source())], dice)]
        tabs.do(tab, *dice.choice(shown if shown and dice.random() < 0.4 else more))
        tabs.do(dice.randrange(2), to_next_test)
        if dice.random() < 0.1:
            tabs.reload(tab)
    tabs.assert_labels_match()
    assert len(tabs.pages[0].host.work.cards("train", deleted_too=True)) > 3
