"""What the prose says, held against the models that the page trains."""

import re
from statistics import fmean

import pytest

from fogwalk.language.limits import count_knobs
from fogwalk.lessons.gpt import dragons
from fogwalk.lessons.gpt.figures.race import SIZES
from fogwalk.lessons.gpt.figures.recite import LETTERS, RECIPE
from fogwalk.lessons.gpt.figures.scale import FAMOUS, in_words
from fogwalk.lessons.gpt.saved import progress_of
from harness.controls import words
from harness.gpt_page import SMALL, Visit
from harness.gpt_recording import recorded, rounded


@pytest.fixture(scope="module")
def trained():
    """The default model on all the plays, as far as the figure on reciting takes its own."""
    visit = Visit(link="", letters=None)
    visit.untrained = visit.passage.reading()[1]
    return visit.train_to(RECIPE.steps)


def test_untrained_it_guesses_and_one_passage_is_64_guesses(trained):
    assert trained.untrained == pytest.approx([trained.learner.guessing] * 64, abs=1)
    assert trained.learner.history[0].test_loss == pytest.approx(4.14, abs=0.05)
    assert trained.learner.tokens == 600 * 16 * 64


def test_each_guess_of_a_passage_is_made_from_only_the_tokens_before_it(trained):
    voice, tokens = trained.learner.voice, trained.passage.reading()[0]
    one_by_one = [voice.chances(tokens[:at])[tokens[at]] for at in range(1, 65)]
    at_once = [2.718281828**-cost for cost in voice.surprises(tokens)]
    assert at_once == pytest.approx(one_by_one, rel=1e-3)


def test_it_beats_the_grid_early(trained):
    assert trained.learner.counting == pytest.approx((2.46, 1.45), abs=0.01)
    trained.act("beats_counting.predict", "early")
    assert "You called it" in trained.beats_counting.reply()


def test_words_are_hard_to_start_and_easy_to_end(trained):
    text, voice = trained.learner.text.content[-3000:], trained.learner.voice
    costs = [0, *voice.surprises(voice.encode(text))]
    letters = [at for at in range(1, len(text) - 1) if text[at].isalpha()]
    starts = fmean(costs[at] for at in letters if text[at - 1] == " ")
    ends = fmean(costs[at] for at in letters if text[at - 1].isalpha() and text[at + 1] == " ")
    assert starts > ends + 1


def test_samples_go_from_noise_to_words_and_speakers_and_copy_nothing(trained):
    samples, known = trained.learner.samples, set(trained.learner.text.content.split())
    real = {at: fmean(word in known for word in s.text.split()) for at, s in samples.items()}
    assert real[0] < 0.1 and real[400] > 0.3
    assert samples[50].text.count(" ") > 3 * samples[0].text.count(" ")
    assert any(line.isupper() and line.endswith(":") for line in samples[400].text.splitlines())
    assert not any(sample.copies for sample in samples.values())
    assert abs(trained.learner.now.train_loss - trained.learner.test_loss) < 0.1


def test_the_recorded_run_is_the_default_models(trained):
    ours, run = rounded(progress_of(trained.learner)), recorded()["train"]
    for part in "samples", "history":
        assert ours[part] == [each for each in run[part] if each[0] <= RECIPE.steps]
    assert run["counting"] == ours["counting"]
    assert run["history"][-1][2] > run["counting"][1] + 0.05  # "this GPT loses"


def test_pieces_reach_about_twice_as_far():
    run = Visit(link=f"{SMALL}&tokens=pieces", letters=200_000).learner.text_run
    assert len(run.text) / sum(len(x) for part in run.tokens for x in part) == pytest.approx(
        2, abs=0.3
    )


def test_the_favourite_alone_gets_stuck_and_writing_turns_no_knob(trained):
    knobs = trained.knobs
    trained.act("favourite.run")
    trained.play()
    assert trained.favourite.finding.option == "loop"
    assert trained.knobs == knobs


def test_modern_words_surprise_it_and_backward_text_is_worse_than_guessing(trained):
    _, text, _, costs = trained.surprise.reading()
    edge = text.index("\n")
    assert fmean(costs[edge:]) > fmean(costs[:edge]) + 1
    means = {}
    for source in "held", "backward":
        trained.act("surprise.choose", source)
        means[source] = fmean(trained.surprise.reading().surprises)
    assert means["held"] < trained.learner.counting.pairs
    assert means["backward"] > trained.learner.guessing


def test_on_two_pages_it_recites_and_its_losses_part(trained):
    knobs = trained.knobs
    trained.act("two_pages.run")
    trained.work()
    result = trained.recite.results["page"]
    assert trained.two_pages.finding.option == "up"
    best = min(moment.test_loss for moment in result.history)
    assert result.history[-1].train_loss < 0.3 and result.history[-1].test_loss > best + 1
    assert result.sample.copied_share > 0.6
    assert 24 < trained.recite.reciter.knob_count / LETTERS["page"] < 48  # "dozens"
    assert trained.knobs == knobs
    assert rounded(trained.recite.keep()[1]["page"]) == recorded()["recite"][1]["page"]
    assert trained.reloaded().recite.table() == trained.recite.table()


def test_the_lead_passes_to_a_bigger_model():
    visit, leaders = Visit(letters=None), []
    while len(set(leaders)) < 2 and (lap := len(leaders) + 1) <= 4:  # "a few more times"
        visit.act("race.train")
        visit.work(knobs_a_second=3e6)
        leaders.append(list(SIZES).index(visit.race.winner()))
        for marks in visit.race.marks.values():
            assert marks[-1].seconds == pytest.approx(4 * lap, abs=1.3)
    assert leaders[0] < leaders[-1] < 3
    marks = visit.race.marks
    after_22_steps = [next(m.loss for m in marks[name] if m.steps == 22) for name in SIZES]
    assert after_22_steps == sorted(after_22_steps, reverse=True)
    assert visit.reloaded().race.table() == visit.race.table()


def test_the_formula_gives_the_published_sizes():
    knobs = [in_words(count_knobs(*build)) for build in FAMOUS.values()]
    assert knobs == ["1.56 billion", "175 billion"]


@pytest.fixture(scope="module", params=range(3))
def tuned(request):
    """The page's seed is 0."""
    visit = Visit()
    visit.assistant.school = dragons.new_school(request.param)
    visit.act("assistant.train")
    visit.work()
    assert list(visit.assistant.replies) == ["read"]
    visit.act("assistant.train")
    visit.work()
    return visit


def verdicts(visit, stage, group, forms=dragons.TOPICS):
    return {visit.assistant.verdict(stage, dragon, form) for dragon in group for form in forms}


def test_the_book_answers_no_question_and_describes_no_stranger():
    for paragraph in dragons.book():
        assert ("?" in paragraph) != ("." in paragraph)
        assert "?" in paragraph or not any(name in paragraph for name in dragons.STRANGERS)
    tuning = str(dragons.conversations())
    assert not any(name in tuning for name in dragons.UNCOACHED + dragons.STRANGERS)


def test_after_reading_it_knows_the_facts_but_asks_more_questions(tuned):
    assert verdicts(tuned, "read", dragons.DRAGONS) == {"asks"}
    assert verdicts(tuned, "read", dragons.KNOWN, ["story"]) == {"true"}


def test_after_tuning_it_answers_even_about_dragons_that_it_was_not_tuned_on(tuned):
    assert verdicts(tuned, "tuned", dragons.KNOWN) == {"true"}
    assert tuned.assistant.reply("tuned", "Ivy", "home").text == "It lives in the cave."


def test_it_makes_up_a_strangers_story_before_any_tuning(tuned):
    assert verdicts(tuned, "read", dragons.STRANGERS, ["story"]) == {"made up"}
    if not tuned.assistant.school.seed:  # the page says this only of its own model
        assert verdicts(tuned, "tuned", dragons.DRAGONS, ["story"]) == {"other"}
    assert "Kestrel, Lark|2 of 2 made up" in re.sub(
        r"\|+", "|", words(tuned.assistant.marks(), "|")
    )


def test_a_chance_is_given_in_plain_words(tuned):
    tuned.act("assistant.ask:dragon", "Ash")
    assert "Every word had a chance of 99% or more" in tuned.assistant.answers()


def test_about_a_stranger_it_makes_an_answer_up(tuned):
    assert verdicts(tuned, "tuned", dragons.STRANGERS) == {"made up"}
    chance = tuned.assistant.reply("tuned", "Kestrel", "home").chance
    assert chance > (0.5 if tuned.assistant.school.seed else 0.9)  # as the caption says
    tuned.act("stranger.run")
    assert tuned.stranger.finding.option == "made up"
    assert "Made up: the book never says" in words(tuned.assistant.answers())
    assert tuned.reloaded().assistant.answers() == tuned.assistant.answers()
