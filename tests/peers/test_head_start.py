"""What part 3 says of its story models, from ten starts, and from GPT-2's. It takes minutes."""

from statistics import fmean

import pytest

from fogwalk import GPT
from fogwalk.lessons.attention import rivals
from fogwalk.lessons.attention.models import WIDTH
from fogwalk.lessons.attention.peeking import Writer
from fogwalk.lessons.attention.recall import FIRST_SEED, LEARNED_IT, Answerer
from fogwalk.lessons.attention.stories import CONTEXT, TOKENIZER, stories

SEEDS = range(FIRST_SEED, FIRST_SEED + 10)


def trained(rival, seed):
    """Yields it every 50 steps."""
    rival.seed = seed
    rival.clear()
    for goal in range(50, rival.last_step + 1, 50):
        rival.run.train(goal)
        yield rival


def curve(answerer, seed):
    return [each.examiner.accuracy(each.run.now.knobs) for each in trained(answerer, seed)]


def tidiness(answerer):
    """How often the animal looks most at its colour, and then the question at the animal."""
    stages, tidy = answerer.examiner.reading(answerer.run.now.knobs), []
    for story in stories()[1][:50]:
        seen, animal = stages(list(story[:-1])), story.index(story[-2])
        [first], [second] = (seen[f"{block}.shares"].tolist() for block in range(2))
        earlier, asking = first[animal][:animal], second[-1][:-1]
        tidy.append(max(earlier) == earlier[-1] and max(asking) == asking[animal])
    return fmean(tidy)


def test_all_ten_find_the_trick_and_the_first_is_the_slowest():
    answerer, waits, tidy = Answerer("Two blocks", blocks=2), [], []
    for seed in SEEDS:
        right = curve(answerer, seed)
        assert right[-1] >= LEARNED_IT
        waits.append(sum(x < LEARNED_IT for x in right))
        tidy.append(tidiness(answerer))
    print(waits, tidy)
    assert waits[0] > max(waits[1:])
    assert sum(x > 0.8 for x in tidy) > 5


def test_with_the_usual_start_none_does(monkeypatch):
    def usual(blocks, seed, masked):
        return GPT(TOKENIZER, CONTEXT, WIDTH, blocks, heads=1, seed=seed)

    monkeypatch.setattr(rivals, "story_model", usual)
    answerer = Answerer("Two blocks", blocks=2)
    assert all(max(curve(answerer, seed)) < 0.5 for seed in SEEDS)


def test_one_block_always_ends_near_a_third():
    answerer = Answerer("One block", blocks=1)
    assert [curve(answerer, seed)[-1] for seed in SEEDS] == pytest.approx([1 / 3] * 10, abs=0.09)


@pytest.mark.parametrize("masked", [True, False])
def test_only_the_masked_model_can_write(masked):
    writer, ends = Writer("mask", "", blocks=1, masked=masked), []
    for seed in range(10):
        list(trained(writer, seed))
        ends.append((writer.training_loss, writer.sound))
    print(ends)
    assert all(
        loss > 0.5 and sound >= 3 if masked else loss < 0.3 and sound < 3 for loss, sound in ends
    )
