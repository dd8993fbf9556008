"""The reader's model: pausing, failing, settings, and never losing it."""

import pytest

from fogwalk.language.recipe import TextRun
from fogwalk.lessons.gpt.lent import LATEST_MODEL, readers_model
from fogwalk.lessons.gpt.shelf import CARD, FILES, MOST_KEPT
from fogwalk.ui.store import Store
from harness.controls import words
from harness.gpt_page import SMALL, Visit


@pytest.fixture(scope="module")
def unbroken():
    return Visit().train_to(100)


def test_it_is_the_model_that_the_library_trains(unbroken):
    run = TextRun.start(unbroken.learner.text.content, unbroken.learner.text_run.recipe)
    run.trainer.run(100)
    assert run.trainer.numbers().tobytes() == unbroken.knobs


def test_pauses_and_reloads_change_nothing(unbroken):
    visit = Visit().train_to(25).train_to(50).reloaded().train_to(100)
    assert visit.knobs == unbroken.knobs
    assert visit.learner.history == unbroken.learner.history
    assert visit.learner.samples == unbroken.learner.samples
    assert visit.reloaded(link="").train.readouts() == unbroken.train.readouts()


def test_a_pause_between_tests_shows_the_loss_of_the_knobs_as_they_stand():
    visit = Visit().train_to(2)
    visit.saved()
    assert visit.learner.test_loss == pytest.approx(visit.learner.text_run.held_back_loss())
    assert visit.learner.test_loss < visit.learner.history[0].test_loss
    assert visit.reloaded().train.readouts() == visit.train.readouts()


def test_a_failed_pool_is_replaced_and_one_that_keeps_failing_is_reported(unbroken):
    visit = Visit().train_to(50)
    visit.act("train.train")
    for _ in range(3):
        visit.host.pool.report(None)
    assert "keeps stopping" in visit.train.alert() and not visit.train.training
    visit.act("train.train")
    visit.host.pool.report(None)
    visit.work(lambda: visit.learner.now.age == 100)
    assert visit.knobs == unbroken.knobs and not visit.train.alert()


@pytest.mark.parametrize("rate", ["1", "10"])
def test_a_run_that_blows_up_goes_back_to_where_it_was_healthy(unbroken, rate):
    visit = Visit().train_to(50)
    before = visit.train.readouts()
    visit.act("train.set:rate", rate)
    visit.act("train.train")
    visit.work()
    assert "back to step 50. Try a lower learning rate" in visit.train.alert()
    assert visit.train.readouts() == visit.reloaded().train.readouts() == before
    visit.act("train.set:rate", "auto")
    assert visit.train_to(100).knobs == unbroken.knobs
    assert visit.learner.samples == unbroken.learner.samples


def test_after_a_rate_that_creeps_up_to_a_wreck_a_lower_one_learns():
    visit = Visit(link="width=32&blocks=1&rate=1")
    visit.act("train.train")
    visit.work()
    assert "back to step 0. Try a lower learning rate" in visit.train.alert()
    visit = visit.reloaded()
    visit.act("train.set:rate", "0.01")
    assert visit.train_to(200).learner.test_loss < 2.4


def test_a_run_ends_and_can_be_extended():
    visit = Visit()
    visit.learner.goal = 60
    visit.act("train.train")
    visit.work()
    assert visit.train.status().startswith("Finished") and max(visit.learner.samples) == 60
    opened = Visit()
    opened.open("my-gpt.zip", visit.saved())
    opened.learner.goal = 60
    assert "Train again" in opened.train.status()  # with no training loss to set beside the other
    visit.train_to(100)
    assert "Step 100 of 4,060" in visit.reloaded().train.progress()


def test_another_figure_borrows_the_cores_and_gives_them_back(unbroken):
    visit = Visit()
    visit.act("train.train")
    visit.act("race.train")
    assert "waiting" in visit.train.status()
    visit.act("race.pause")
    visit.work(lambda: visit.learner.now.age == 100)
    assert visit.knobs == unbroken.knobs


@pytest.mark.parametrize(
    "change",
    [
        ("train.reset",),
        ("train.set:width", "32"),
        ("train.set:tokens", "pieces"),
        ("train.paste", "one fish, two fish. " * 50),
        ("train.follow_link", f"#{SMALL}&seed=3"),
    ],
)
def test_whatever_replaces_a_model_leaves_a_way_back(unbroken, change):
    visit = Visit().train_to(50)
    visit.act(*change)
    assert visit.learner.now.age == 0 and "Bring the last model back" in visit.train.source()
    visit = visit.reloaded()
    [key] = visit.studio.shelf.others()
    visit.act("own.bring_back", key)
    assert visit.host.link == SMALL
    assert visit.train_to(100).knobs == unbroken.knobs


def test_two_tabs_on_one_model_end_with_one_each():
    first = Visit().train_to(25)
    second = first.reloaded()
    first.train_to(75)
    second.train_to(50)
    first.page.leave()
    assert sorted(card["steps"] for card in first.studio.shelf.cards().values()) == [50, 75]


def test_past_the_limit_the_least_trained_goes_and_deleting_asks_twice():
    visit = Visit(letters=3000).train_to(50)
    for _ in range(MOST_KEPT + 1):
        visit.act("train.reset")
        visit.train_to(25)
    cards = visit.studio.shelf.cards()
    assert sorted(card["steps"] for card in cards.values()) == [25] * (MOST_KEPT - 1) + [50]
    key = next(iter(visit.studio.shelf.others()))
    visit.act("own.delete", key)
    assert visit.store.get(FILES + key)
    visit.act("own.delete", key)
    assert not visit.store.get(FILES + key)


@pytest.mark.parametrize(("record", "damage"), [(FILES, b"PK"), (CARD, '{"version": 1}')])
def test_a_damaged_record_is_reported_and_the_page_still_works(record, damage):
    store = Visit().train_to(25).store
    store.put(store.names(record)[0], damage)
    visit = Visit(store, link="")
    assert "could not be opened" in visit.train.alert() and visit.shown()


def test_a_newcomer_stores_nothing():
    visit = Visit(link="")
    visit.page.leave()
    assert visit.store.names() == []


def test_a_link_carries_the_settings_and_a_question():
    visit = Visit(link="width=16&rate=0.005&blocks=9&question=Why%20%3Cb%3E%3F")
    recipe = visit.learner.text_run.recipe
    assert (recipe.width, recipe.rate, recipe.blocks) == (16, 0.005, 2)
    assert "blocks is one of 1, 2, 3, 4" in visit.train.alert()
    assert '<option value="0.005" selected>' in visit.timeline.settings()
    assert words(visit.train.question()) == "This link asks Why <b>?"
    visit.act("train.set:blocks", "1")
    assert visit.host.link == "blocks=1&width=16&rate=0.005&question=Why%20%3Cb%3E%3F"
    visit.train_to(25).act("train.follow_link", "#write-with-it")
    assert visit.learner.now.age == 25


def test_part_3_can_borrow_the_model(unbroken):
    class Lending(Store):
        async def borrow(self, page, name):
            return self.get(name) if page == "gpt" else None

    def borrowed(record):
        store = Lending()
        store.put(LATEST_MODEL, record)
        with pytest.raises(StopIteration) as done:
            readers_model(store).send(None)
        return done.value.value

    gpt = borrowed(unbroken.store.get(LATEST_MODEL))
    assert gpt.chances([1, 2]) == unbroken.learner.voice.chances([1, 2])
    assert borrowed(None) is None and borrowed(b"damaged") is None
