"""The reader's model: pausing, failing, finishing and settings."""

import pytest

from fogwalk.language.recipe import TextRun
from fogwalk.lessons.gpt.samples import Sample
from harness.controls import words
from harness.gpt_page import SMALL, Visit, the_plays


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
    assert visit.reloaded("train").train.readouts() == unbroken.train.readouts()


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
    visit = Visit(link=f"{SMALL}&steps=60")
    visit.act("train.train")
    visit.work()
    assert visit.train.status().startswith("Finished") and max(visit.learner.samples) == 60
    visit.train_to(100)
    assert "Step 100 of 4,060" in visit.reloaded().train.progress()
    assert "of 60" in visit.bring_back(", 60 steps").train.progress()  # as it was when it ended


@pytest.mark.parametrize(("lead", "verb"), [(0.1, "beats"), (0, "ties with"), (-0.1, "loses to")])
def test_the_end_says_how_it_did_against_the_best_counting(lead, verb):
    visit = Visit(link=f"{SMALL}&steps=25").train_to(25)
    learner = visit.learner
    learner.counting = learner.counting._replace(best=learner.test_loss + lead)
    assert f"it {verb} the best counting" in visit.train.status()
    assert "best counting" in visit.losses.axes() and "the grid" in visit.losses.axes()


def test_the_bigger_model_trains_at_one_press_and_carries_on_at_another():
    visit = Visit().train_to(25)
    visit.act("train.train_bigger")
    learner = visit.learner
    assert visit.train.training and visit.host.link == "blocks=3&width=96&steps=8000"
    visit.act("train.train_bigger")
    assert "Pause" in visit.train.bigger_button()
    assert visit.learner is learner and "25 steps" in visit.kept()[0]


@pytest.mark.parametrize(("knobs_a_second", "is_slow"), [(3e7, False), (1e6, True)])
def test_a_slow_device_is_offered_part_3s_model(knobs_a_second, is_slow):
    visit = Visit()
    visit.act("train.train")
    visit.work(lambda: visit.learner.now.age > 10, knobs_a_second)
    assert ("part 3’s trained model" in visit.train.offer()) == is_slow


def test_another_figure_borrows_the_cores_and_gives_them_back(unbroken):
    visit = Visit()
    visit.act("train.train")
    visit.act("race.train")
    assert "waiting" in visit.train.why_not()
    visit.act("race.pause")
    visit.work(lambda: visit.learner.now.age == 100)
    assert visit.knobs == unbroken.knobs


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


def test_a_link_can_hold_back_the_end_and_a_saved_model_keeps_its_way():
    visit = Visit(link=f"{SMALL}&holdBack=end").train_to(25)
    text = visit.learner.text.content
    [held] = visit.learner.text_run.tokens.held_back
    assert visit.learner.voice.tokenizer.decode(map(int, held)) == text[36_000:]
    usual = Visit()
    assert len(usual.learner.text_run.tokens.held_back) > 10
    assert usual.learner.counting != visit.learner.counting
    usual.open("my-gpt.zip", visit.saved())
    assert usual.host.link == f"{SMALL}&holdBack=end"
    assert usual.train_to(50).knobs == visit.train_to(50).knobs


def test_by_heart_is_said_only_of_a_model_that_copies():
    visit = Visit(link=f"{SMALL}&steps=100&holdBack=end")
    visit.act("train.paste", the_plays()[:9000].decode() + "NO WARRANTY (C) 1999, V2.0; " * 35)
    status = visit.train_to(100).train.status()
    assert "far apart" in status and "by heart" not in status
    visit.learner.samples[100] = Sample("x" * 100, [[0, 40]])
    assert "by heart: 40% of its sample is copied" in visit.train.status()
