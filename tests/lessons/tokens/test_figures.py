import json
import re
from random import Random

import pytest

from fogwalk.lessons.tokens.atlas import Atlas, seats
from harness.cells import finished
from harness.controls import controls, views
from harness.pages import bad_numbers

LEARNERS = ["learned", "letter_map", "wider", "word_map"]


def test_the_guessing_game_counts_tries(lesson):
    for typed in "e", "ex", "exX", "exXN", "exX", "exXabc":  # a repeat and a deletion cost nothing
        lesson.act("guess.type", typed)
    assert lesson.guess.tries == [1, 2, 4]
    assert lesson.text("guess.status") == "It was “e”. So far, 1 of 3 right at the first try."
    assert "d" not in lesson.text("guess.letters")
    lesson.type("guess/own", "Où est  Zoë")
    lesson.act("guess.hide_own")
    assert "ë" in lesson.text("guess.keys")
    for letter in " zoë!":
        lesson.act("guess.press", letter)
    assert "whole sentence. You got 4 of 4" in lesson.reloaded().text("guess.status")
    lesson.type("guess/own", "short")
    lesson.act("guess.hide_own")
    assert "this has 5" in lesson.guess.alert() and lesson.guess.tries == [1] * 4


def test_the_grid_reads_out_a_square(lesson):
    assert lesson.counts.reading() == "After “q” came “u”: 49 out of 50, or 98%."
    lesson.act("counts.count", 0)
    assert lesson.text("counts.latest") == "phelia"
    assert lesson.counts.reading() == "No name counted so far has “q” in it."
    lesson.act("counts.press_arrow", 0, 1, "")
    lesson.act("counts.point", str(16 * 27 + 8))
    assert lesson.counts.reading() == "After “p” came “h”: 1 out of 1, or 100%."


def test_the_chosen_letters_stay_chosen_in_another_list(lesson, towns):
    lesson.act("counts.point", str(15 * 27 + 14))
    lesson.paste("\n".join(towns))
    assert lesson.counts.reading().startswith("After “o” came “n”")
    assert lesson.text("letter_map.guesses").startswith("If a name starts with b")


def test_each_roll_chooses_the_next_die(lesson):
    lesson.act("die.finish")
    rolls = lesson.die.rolls
    assert [roll.before for roll in rolls] == [0, *lesson.die.name] and rolls[-1].came == 0
    assert lesson.text("die.status").endswith(lesson.names.corpus.spell(lesson.die.name))


@pytest.mark.parametrize("name", LEARNERS)
def test_a_run_is_the_same_through_a_pause_and_a_reload(lesson, name):
    straight = lesson.reloaded().train(name)
    lesson.act(f"{name}.train")
    while getattr(lesson, name).steps < 100:
        lesson.page.tick(0.1)
    lesson.act(f"{name}.pause")
    paused, later = getattr(lesson, name), lesson.reloaded()
    assert getattr(later, name).readouts() == paused.readouts() and "Paused" in paused.status()
    assert later.train(name).run.now.knobs == straight.run.now.knobs
    assert getattr(later.reloaded(), name).status() == straight.status()


def test_few_frames_test_the_map_and_a_pause_shows_its_true_loss(lesson):
    figure, tested = lesson.letter_map, []
    lesson.act("letter_map.train")
    while figure.steps < 500 or tested[-1]:
        lesson.page.tick(1 / 60)
        tested.append(figure.run.now.test_loss is not None)
    assert len(figure.losses_so_far) <= figure.steps**0.5 + 1
    running = figure.loss
    lesson.act("letter_map.pause")
    assert running != figure.loss == figure.run.grade(figure.run.now.knobs).test_loss


def test_another_list_stops_training_and_starts_afresh(lesson, towns):
    lesson.act("die.roll")
    lesson.train("word_map")
    lesson.act("letter_map.train")
    while not lesson.letter_map.steps:
        lesson.page.tick(0.1)
    lesson.paste("\n".join(towns))
    assert not lesson.page.playing and not lesson.die.rolls
    assert lesson.letter_map.steps == 0 and lesson.word_map.done
    loss, later = lesson.train("letter_map").loss, lesson.reloaded()
    assert len(later.names.corpus) == len(towns) and later.letter_map.loss == loss
    later.act("names.use_ours")
    assert later.reloaded().letter_map.steps == 0


def test_moved_letters_are_kept_and_training_goes_on_without_them(lesson):
    straight = lesson.reloaded().train("letter_map").loss
    lesson.act("letter_map.train")
    while lesson.letter_map.steps < 500:
        lesson.page.tick(0.1)
    lesson.act("letter_map.press_arrow", 1, 0, "5")
    assert not lesson.page.playing and list(lesson.letter_map.moved) == [5]
    later = lesson.reloaded().letter_map
    assert (later.moved, later.loss) == (lesson.letter_map.moved, lesson.letter_map.loss)
    assert lesson.train("letter_map").loss == straight


def test_a_damaged_run_is_passed_over(lesson):
    lesson.train("learned")
    lesson.page.save()
    lesson.store.put("learned", json.dumps(lesson.learned.keep() | {"knobs": "AAAA"}))
    assert lesson.reloaded().learned.steps == 0


def test_labels_never_cover_each_other_and_a_spot_leads_back_to_its_place():
    seated = seats([(50, 50)] * 41, [8] * 41, 8)
    assert all(
        max(abs(x - left), abs(y - top)) >= 8
        for n, (x, y) in enumerate(seated)
        for left, top in seated[:n]
    )
    atlas = Atlas([0, 1, 2, -1, 1.5, 0.25], 3)
    assert atlas.place(atlas.spots[2]) == pytest.approx((1.5, 0.25))


def test_the_cells_run(lesson):
    pieces = re.findall("'(.*)'", finished(lesson.tokenizer_cell).text)
    assert "".join(pieces) == "the seashells" and len(pieces) == 5
    # After the seven a's of the four names come n four times, h once, t once and a space once.
    assert "'n' 57%" in finished(lesson.table_cell).text


@pytest.mark.parametrize("seed", range(3))
def test_controls_in_any_order(lesson, towns, seed):
    dice = Random(seed)
    lesson.type("names/own", "\n".join(towns))
    lesson.type("stories/own", "\n".join(map(" ".join, towns)))
    plain = ["die.roll", "die.finish", "die.more", "merges.one_more", "guess.another"]
    plain += [
        f"{material}.use_{whose}" for material in ("names", "stories") for whose in ("own", "ours")
    ]
    for _ in range(20):
        shown = [(at, markup) for at, markup in views(lesson.page) if "_cell." not in at]
        assert not [at for at, markup in shown if bad_numbers(markup) or "None" in markup]
        found = list(controls(shown, dice))
        by_action = {calls[0][0]: calls for calls in dice.sample(found, len(found))}
        choices = [*by_action.values(), *[[(action,)] for action in plain]]
        choices.append([("counts.point", str(dice.randrange(729)))])
        for calls in dice.sample(choices, 12):
            for call in calls:
                lesson.act(*call)
            lesson.page.tick(dice.random() / 10)
        if dice.random() < 0.2:
            lesson = lesson.reloaded()
