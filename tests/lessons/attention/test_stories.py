"""What the page says of the stories, and of the models that learn them."""

from statistics import fmean

import pytest

from fogwalk.lessons.attention.far import counting_is_right, in_sight
from fogwalk.lessons.attention.stories import (
    ANIMALS,
    COLOURS,
    CONTEXT,
    FIRST,
    HELD,
    LEARNED,
    TOKEN,
    WORDS,
    distance_of,
    is_well_formed,
    stories,
    words_of,
)


@pytest.fixture(scope="module")
def trained(open_lesson):
    lesson = open_lesson()
    for figure in "mask", "recall":
        for choice in lesson.page.figures[figure].rivals:
            lesson.act(f"{figure}.choose", choice)
            lesson.act(f"{figure}.train")
            lesson.play_out()
    return lesson


def inside(rival, story):
    stages = rival.examiner.reading(rival.run.now.knobs)(list(story[:-1]))
    return {name: numbers.tolist() for name, numbers in stages.items()}


def favourite(chances):
    return WORDS[chances.index(max(chances))]


def test_stories_are_true_and_the_held_back_ones_are_new():
    learned, held = stories()
    assert (len(set(learned)), len(set(held))) == (LEARNED, HELD)
    assert not set(learned) & set(held)
    assert max(map(len, learned)) == CONTEXT + 1
    for words in map(words_of, held):
        assert is_well_formed(" ".join(words))
        assert words[words.index(words[-2]) - 1] == words[-1]
        assert len(set(words) & set(COLOURS)) == len(set(words) & set(ANIMALS)) == 3
    assert len(set(map(distance_of, held))) > 12


def test_no_window_suits_counting(lesson):
    assert in_sight(3) == 0 and in_sight(CONTEXT) == 1
    assert counting_is_right(3) == pytest.approx(1 / 6, abs=0.03)
    assert counting_is_right(CONTEXT) == pytest.approx(1 / 6)
    assert 0.3 < max(map(counting_is_right, range(1, CONTEXT + 1))) < 0.5
    lesson.act("widest.run")
    assert lesson.widest.finding.option == "luck"


def test_without_the_mask_the_loss_collapses_and_the_writing_fails(trained):
    honest, cheat = trained.masked, trained.unmasked
    assert honest.training_loss > 0.5 and cheat.training_loss < 0.05
    assert honest.sound >= 4 and cheat.sound == 0
    trained.act("peek.run")
    assert trained.peek.finding.option == "split"


def test_the_cheat_looks_at_the_next_word_where_that_is_hard_to_foresee(trained):
    ahead = []
    for story in stories()[1][:40]:
        [honest], [cheat] = (inside(x, story)["0.shares"] for x in trained.mask.rivals.values())
        assert not any(share for n, row in enumerate(honest) for share in row[n + 1 :])
        hard = [n for n, word in enumerate(words_of(story[:-2])) if word in COLOURS + ANIMALS]
        ahead += [cheat[n - 1][n] for n in hard]
    assert fmean(ahead) > 0.6


def test_the_honest_writer_cannot_answer(trained):
    held = stories()[1][:150]
    answers = [favourite(inside(trained.masked, story)["chances"][-1]) for story in held]
    assert fmean(TOKEN[x] == story[-1] for x, story in zip(answers, held, strict=True)) < 0.45


def test_one_block_stays_near_a_third_by_naming_one_of_the_storys_colours(trained):
    one, held = trained.one_block, stories()[1][150:450]
    later = [moment.measures["accuracy"] for moment in one.run.history if moment.age > 300]
    assert fmean(later) == pytest.approx(1 / 3, abs=0.05) and max(later) < 0.5
    answers = [TOKEN[favourite(inside(one, story)["chances"][-1])] for story in held]
    assert fmean(answer in story[:-1] for answer, story in zip(answers, held, strict=True)) > 0.95
    trained.act("alone.run")
    shares, words = trained.recall.shares(0)[-1], FIRST.split()
    assert {words[shares.index(x)] for x in sorted(shares)[-3:]} == {"red", "green", "blue"}
    assert trained.alone.finding.option == "third"
    assert "has not found the trick" in trained.recall.status()


def test_two_blocks_wait_near_a_third_and_then_jump(trained):
    curve = {now.age: now.measures["accuracy"] for now in trained.two_blocks.run.history}
    assert all(0.25 < right < 0.5 for age, right in curve.items() if 150 < age < 450)
    assert all(right >= 0.95 for age, right in curve.items() if age > 700)


@pytest.mark.parametrize("resets", [1, 2])
def test_the_next_starts_find_the_trick_sooner(lesson, resets):
    """tests/peers tries ten starts, for every model of the page."""
    lesson.act("recall.choose", "two_blocks")
    for _ in range(resets):
        lesson.act("recall.reset")
    answerer = lesson.two_blocks
    answerer.run.train(400)
    assert answerer.examiner.accuracy(answerer.run.now.knobs) >= 0.95


def test_a_model_that_was_reset_comes_back_on_show(lesson):
    lesson.act("mask.choose", "unmasked")
    lesson.unmasked.run.train(20)
    knobs = list(lesson.unmasked.run.now.knobs)
    lesson.act("mask.reset")
    lesson.act("mask.choose", "masked")
    [card] = lesson.page.host.work.cards()
    lesson.act("my_work.bring_back", card.id)
    shown = lesson.reloaded().mask.chosen
    assert (shown.label, shown.steps, list(shown.run.now.knobs)) == ("Mask off", 20, knobs)


def test_the_trick_is_the_one_that_the_prose_describes(trained):
    for story in stories()[1][150:250]:  # none of which the curve was measured on
        seen, animal = inside(trained.two_blocks, story), story.index(story[-2])
        earlier, asking = seen["0.shares"][0][animal][:animal], seen["1.shares"][0][-1][:-1]
        assert max(earlier) == earlier[animal - 1] and max(asking) == asking[animal]
        assert favourite(seen["chances"][-1]) == WORDS[story[-1]]


def test_the_readers_own_story(trained):
    trained.act("recall.choose", "two_blocks")
    asked = {
        FIRST: {"red"},
        FIRST.replace("red", "Pink") + "?": {"pink"},
        FIRST.removesuffix("fox") + "owl": {"blue"},
    }
    for text, answers in asked.items():
        trained.type("story/own", text)
        assert favourite(trained.recall.chances) in answers and not trained.story.notice()
    notices = {
        "": "no word",
        "a <b> fox": "such as “b”",
        "a red": "ends on",
        FIRST.removesuffix("fox") + "pig": "has no pig",
        "a red fox sat . a pink cat sat . a gold dog sat . a grey pig sat . the cat": "With 4",
        FIRST.replace("green hen", "hen green"): "just after its colour",
        FIRST.replace(" sat", ""): "worded",
        "fox " * 30: "last 26",
    }
    for text, notice in notices.items():
        trained.type("story/own", text)
        assert notice in trained.story.notice()
        assert favourite(trained.recall.chances) in COLOURS or "pig" not in text
        trained.assert_presentable()
    trained.act("story.another")
    assert trained.story.words == [WORDS[token] for token in stories()[1][1][:-1]]


def test_a_run_that_is_left_switched_and_reloaded_ends_as_one_that_was_not(trained, lesson):
    lesson.act("mask.train")
    while lesson.masked.steps < 50:
        lesson.page.tick(0.1)
    lesson.act("mask.choose", "unmasked")
    assert not lesson.page.playing
    later = lesson.reloaded()
    assert later.mask.choice == "unmasked" and 50 <= later.masked.steps < 300
    later.act("mask.choose", "masked")
    later.act("mask.train")
    later.play_out()
    assert later.masked.run.now.knobs == trained.masked.run.now.knobs


def test_reset_gives_the_run_of_a_fresh_model(lesson):
    """The trainer is used again, and must carry nothing over."""
    used = lesson.reloaded()
    used.masked.run.train(40)
    for each in used, lesson:
        each.act("mask.reset")
        each.masked.run.train(30)
    assert used.masked.run.now.knobs == lesson.masked.run.now.knobs


@pytest.mark.parametrize("block", [0, 1])
def test_either_lookup_is_of_little_use_without_the_other(trained, block):
    rival, held = trained.two_blocks, stories()[1][:100]
    stages = rival.examiner.reading(rival.run.now.knobs)
    guesses = [stages(list(story[:-1]), off=[(block, 0)])["chances"].tolist()[-1] for story in held]
    right = [favourite(x) == WORDS[story[-1]] for x, story in zip(guesses, held, strict=True)]
    assert fmean(right) < 0.4
