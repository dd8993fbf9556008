"""What the prose says will happen, tried on the page's own models."""

import math
from collections import Counter
from itertools import combinations, pairwise
from statistics import mean

import pytest

from fogwalk import Value, softmax
from fogwalk.language.writing import adjusted
from fogwalk.lessons.tokens.counting import CONTEXTS, Table, best_table, table_of, tally
from fogwalk.lessons.tokens.cutting import SENTENCE, after, merging
from fogwalk.lessons.tokens.fan import Fan
from fogwalk.lessons.tokens.learned_counts import chances_in
from fogwalk.lessons.tokens.real import THANKS
from fogwalk.lessons.tokens.runs_out import WRITTEN, copies, filled

VOWELS = [1, 5, 9, 15, 21]


def test_merges_build_the_and_shorten_a_text_without_losing_any(lesson):
    play = lesson.merges.play
    assert "In fair Verona" in play[:200]
    assert b" the" in [left + right for left, right, _ in merging(play).first(12)]
    counts = [after(play, merges, SENTENCE)[1] for merges in (0, 20, 100, 500)]
    assert counts[0] == len(SENTENCE) and all(a > b for a, b in pairwise(counts))
    tokenizer, strange = after(play, 500, SENTENCE)[0], "zyxq 🦒 ᓇᑯ"
    assert tokenizer.decode(tokenizer.encode(strange)) == strange


def test_the_real_vocabulary_hides_letters_and_charges_more_for_rare_scripts(lesson):
    real = lesson.pieces.tokenizer
    assert real.encode("hello world") == [24912, 2375]
    assert len(real.encode(" strawberry")) == 1
    costs = {name: len(real.encode(thanks)) for name, (_, thanks) in THANKS.items()}
    assert costs["Inuktitut"] == 3 * len(THANKS["Inuktitut"][1]) > 4 * costs["English"]


def test_the_grid_holds_the_pairs_of_the_names_that_are_not_held_back(lesson):
    names = lesson.names.corpus
    assert (len(names), len(names.held), len(names.tokens)) == (8403, 840, 27)
    assert not names.known & set(map(names.spell, names.held))
    pairs = Counter(
        a + b for name in names.learned for a, b in pairwise(f"\n{names.spell(name)}\n")
    )
    assert {names.spell(run): n for run, n in table_of(names, 1).counts.items()} == pairs
    rows = table_of(names, 1).page()
    assert rows[17][21] > 0.95  # q, then u
    columns = sorted(range(27), key=lambda column: -sum(row[column] for row in rows))
    assert {1, 5, 9} < set(columns[:4])


def test_a_cold_die_repeats_itself_and_a_hot_one_writes_noise(lesson):
    table = table_of(lesson.names.corpus, 1)
    written = [table.names(200, 0, heat) for heat in (0, 0.5, 1, 3)]
    assert len(set(written[0])) == 1 < len(set(written[1])) < len(set(written[3]))

    def surprise(names):
        pairs = (pair for name in names for pair in pairwise(b"\0" + name + b"\0"))
        return table.loss(Counter(map(bytes, pairs)))

    assert surprise(written[1]) < surprise(written[2]) < surprise(written[3])
    assert surprise(written[2]) == pytest.approx(table.floor, abs=0.1)


def test_only_the_gaps_between_scores_matter(lesson):
    scores = lesson.scores
    assert scores.chances == pytest.approx([0.6439, 0.2369, 0.0871, 0.0321], abs=1e-4)
    assert scores.surprise == pytest.approx(-math.log(0.2369), abs=1e-3)
    cooled = softmax(Value([score / 0.5 for score in scores.scores]))
    assert adjusted(scores.chances, 0.5) == pytest.approx(list(cooled.data))
    before = scores.chances
    for _ in range(3):  # the last would pass the sliders' end
        lesson.act("scores.shift", "1")
    assert scores.scores == [4, 3, 2, 1] and scores.chances == pytest.approx(before)
    lesson.act("scores.set_score", 4, "3")
    assert [now < was for now, was in zip(scores.chances, before, strict=True)] == [1, 1, 1, 0]


def test_the_learned_table_turns_into_the_counts(lesson):
    learned, counted = lesson.learned, table_of(lesson.names.corpus, 1)
    assert learned.run.grade(learned.run.now.knobs).train_loss == pytest.approx(math.log(27))
    assert learned.loss == math.log(27) and len(learned.run.now.knobs) == 729
    lesson.train("learned")
    assert 0 < learned.loss - counted.floor < 0.005
    for mine, theirs in zip(chances_in(learned.run.now.knobs), counted.page(), strict=True):
        assert mine == pytest.approx(theirs, abs=0.07) and min(mine) > 0


def test_four_letters_of_counting_recite(lesson):
    tables = one, _, three, four = [table_of(lesson.names.corpus, n) for n in CONTEXTS]
    assert all(a.train_loss > b.train_loss for a, b in pairwise(tables))
    assert best_table(lesson.names.corpus) is three and four.test_loss > three.test_loss + 0.1
    assert copies(one) < WRITTEN / 10 and copies(four) > WRITTEN / 2
    assert filled(one) > 0.6 and filled(four) < 0.002
    assert mean(total == 1 for total in four.totals.values()) > 0.4
    assert four.row(b"\21\21\21\21") == [0] * 27


def test_the_loss_of_a_table_by_hand(lesson):
    lesson.paste("\n".join(["ab" * n for n in range(1, 11)]))
    table = Table(lesson.names.corpus, 1)
    # After a there is always b. After b there is a, or the end of one of the nine names.
    letters = sum(map(len, table.corpus.learned))
    ends = 9 / (letters / 2)
    surprise = -(letters / 2) * (ends * math.log(ends) + (1 - ends) * math.log(1 - ends))
    assert table.floor == pytest.approx(surprise / (letters + 9))


@pytest.mark.parametrize("seed", range(5))
def test_the_vowels_gather(lesson, seed):
    lesson.letter_map.seed = seed
    figure = lesson.train("letter_map")
    knobs = figure.run.now.knobs
    places = [knobs[2 * token : 2 * token + 2] for token in range(27)]
    others = [place for token, place in enumerate(places) if token not in (0, *VOWELS, 25)]
    within = mean(math.dist(places[a], places[b]) for a, b in combinations(VOWELS, 2))
    between = mean(math.dist(places[vowel], other) for vowel in VOWELS for other in others)
    assert within < 0.6 * between
    assert {figure.layout()[0].neighbour(vowel) for vowel in VOWELS} <= {*VOWELS, 25}
    names = lesson.names.corpus
    assert best_table(names).test_loss < figure.loss < table_of(names, 1).test_loss - 0.1

    def vowel_after_b():
        return sum(figure.chances(b"\2")[vowel] for vowel in VOWELS)

    before, trained = vowel_after_b(), figure.loss
    left, top = figure.layout()[0].spots[1]
    lesson.act("letter_map.drag", "move", left / 100, top / 100, "2")
    assert vowel_after_b() < 0.25 < 0.6 < before and figure.loss > trained + 0.01
    assert figure.chances(b"\2") == pytest.approx(figure.chances(b"\1"), abs=0.02)
    lesson.act("letter_map.put_back")
    assert (vowel_after_b(), figure.loss) == (before, trained)


@pytest.mark.parametrize("seed", range(3))
def test_eight_numbers_beat_every_table_on_held_back_names(lesson, seed):
    lesson.wider.seed = seed
    wider, names = lesson.train("wider"), lesson.names.corpus
    assert wider.loss < best_table(names).test_loss and "It beat" in wider.status()
    assert sum(name in names.known for name in names.written(wider.names(100))) < 30
    angles = wider.fan.angles  # from "a"
    consonants = [angle for n, angle in enumerate(angles) if n not in (0, *VOWELS, 25)]
    assert wider.fan.order[1] in VOWELS and sum(angles[n] < 75 for n in VOWELS[1:]) >= 2
    assert sum(65 < angle < 115 for angle in consonants) > 0.7 * len(consonants)


def test_angles_by_hand():
    fan = Fan("abcd", [(2, 0, 0), (3, 3, 0), (0, 0, 1), (-1, 0, 0)], chosen=0)
    assert fan.angles == pytest.approx([0, 45, 90, 180])


def test_a_careful_blend_of_counts_is_ahead_again(lesson):
    """Kneser-Ney: each count gives up a little, which the next shorter context shares out."""
    names, given_up = lesson.names.corpus, 0.85
    tallies = [tally(names.learned, 4)]
    for _ in range(4):
        tallies.insert(0, Counter(run[1:] for run in tallies[0]))
    held = tally(names.held, 4)
    chances = dict.fromkeys(held, 1 / 27)
    for length, counts in enumerate(tallies, 1):
        totals, kinds = (Counter(run[:-1] for run in x) for x in (counts.elements(), counts))
        for run, shorter in chances.items():
            if total := totals[before := run[-length:-1]]:
                kept = max(counts[run[-length:]] - given_up, 0)
                chances[run] = (kept + given_up * kinds[before] * shorter) / total
    assert mean(-math.log(chances[run]) for run in held.elements()) == pytest.approx(
        1.93, abs=0.005
    )


def test_the_held_back_loss_is_the_models_own_surprise(lesson, towns):
    lesson.paste("\n".join(towns))
    figure = lesson.train("letter_map")
    surprises = [
        -math.log(figure.chances(name[:place])[letter])
        for name in lesson.names.corpus.held
        for place, letter in enumerate(name + b"\0")
    ]
    assert figure.loss == pytest.approx(mean(surprises), rel=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_words_of_a_kind_gather(lesson, seed):
    figure = lesson.word_map
    figure.seed = seed
    assert figure.among_their_own()[0] < 15
    assert lesson.train("word_map").among_their_own() == (35, 35)


@pytest.mark.parametrize(
    ("name", "answer"),
    {"berry": "1", "cold": "same", "race": "same", "longer": "worse", "nearest": "vowel"}.items(),
)
def test_each_question_is_settled_by_its_figure(lesson, name, answer):
    lesson.act(f"{name}.predict", answer)
    assert lesson.text(f"{name}.reply") == "Now press Try it."
    lesson.act(f"{name}.run")
    lesson.finish()
    assert lesson.text(f"{name}.reply").startswith("You called it.")
    assert lesson.reloaded().text(f"{name}.reply") == lesson.text(f"{name}.reply")
