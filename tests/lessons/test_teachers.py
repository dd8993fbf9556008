"""Each answer on the teachers' page is worked out here, from the exercise's own link."""

import html
import re
from functools import cache
from urllib.parse import unquote

import pytest

from fogwalk import GPT, SGD, Tokenizer, Value, cross_entropy, softmax
from fogwalk.engine.arrays import numbers_of
from fogwalk.language.limits import count_knobs
from fogwalk.language.recipe import TextRun
from fogwalk.language.transformer import no_peeking
from fogwalk.lessons.attention.lookup import KEYS, percents_for, shares_for
from fogwalk.lessons.gpt.counting import counting_on
from fogwalk.lessons.gpt.settings import keys_in, read_settings
from fogwalk.lessons.learning.valley.taxi import RIDES, Taxi
from fogwalk.lessons.tokens.counting import tally
from fogwalk.lessons.tokens.page import make_page
from fogwalk.playground.settings.parts import FEATURES
from fogwalk.playground.settings.schema import RATE
from fogwalk.publish.data import names, plays, romeo, vocabulary
from fogwalk.publish.table import entries
from fogwalk.ui.host import Host
from fogwalk.ui.slicing import finish
from harness.playground import notice, open_page, said, train

ANSWERS = {}


def answer(work_out):
    """Its results are what the exercise of that name has in bold, in order."""
    ANSWERS[work_out.__name__.replace("_", "-")] = work_out


def percent(share):
    return f"{share:.0%}"


def trained(link, epochs):
    return train(open_page(link), epochs)


def descend(rate):
    weight = Value(1.0)
    for _ in range(2):
        ((weight * 2 - 6) ** 2).backward()
        slope = float(weight.grad)
        SGD([weight], rate).step()
        yield f"{slope:g}", f"{weight.data:g}"


@cache
def the_plays():
    return plays.build()["plays.txt"].decode()


def recipe_in(link):
    settings, problems = read_settings(keys_in(link))
    assert not problems
    return settings.recipe()


@answer
def best_fare(_):
    fee, price = (taxi := Taxi(RIDES)).best
    return f"{fee:.1f}", f"{price:.1f}", f"{taxi.loss(fee, price):.2f}"


@answer
def two_steps(_):
    return [number for step in descend(0.05) for number in step]


@answer
def too_big(_):
    return [weight for _, weight in descend(0.5)]


@answer
def own_receipt(_):
    fee, price = Value(3.0), Value(2.0)
    guess = Taxi.guess(fee, price, 2)
    (error := (guess - 9) ** 2).backward()
    return [f"{number:g}" for number in (guess.data, error.data, fee.grad, price.grad)]


@answer
def one_input(link):
    extras = [key for key in FEATURES if key not in ("x", "y")]
    scores = {key: trained(f"{link}&{key}=true", 200).measures["accuracy"] for key in extras}
    [enough] = [key for key in extras if scores[key] > 0.9]
    return FEATURES[enough].label, percent(scores[enough])


@answer
def fewest(link):
    def succeeds(neurons):
        return trained(link.replace("Shape=1", f"Shape={neurons}"), 1000).measures["accuracy"] > 0.9

    return [next(filter(succeeds, range(1, 5)))]


@answer
def stuck(link):
    *others, last_bias = knobs = trained(link, 500).knobs
    assert last_bias and not any(others)
    return sum(map(bool, knobs)), len(knobs)


@answer
def blow_up(link):
    def works(rate):
        page = open_page(link.replace("Rate=10", f"Rate={rate}"))
        return train(page, 100).train_loss < 0.01 and "diverged" not in notice(page)

    return [next(filter(works, reversed(RATE.menu)))]


@answer
def parting(link):
    runs = trained(link, 2000), trained(f"{link}&regularization=L2&regularizationRate=0.03", 2000)
    return [f"{loss:.2f}" for run in runs for loss in (run.train_loss, run.test_loss)]


@answer
def sparse(link):
    return [list(trained(link.replace("=L1", kind), 200).knobs).count(0) for kind in ("=L1", "=L2")]


@answer
def spiral(link):
    small = trained(link.replace("=16,16", "=8,8"), 1000)
    return len(small.knobs), len(trained(link, 1).knobs), percent(small.measures["accuracy"])


@answer
def penguins(link):
    accuracy = train(page := open_page(link), 200).measures["accuracy"]
    baseline = float(said(page, "counts.baseline")) / 100
    return said(page, "counts.left_out"), percent(accuracy), percent(baseline)


@answer
def strawberries(_):
    page = make_page(Host(data=names.build() | romeo.build() | vocabulary.build()))
    real = page.figures["pieces"].tokenizer
    return [len(real.encode(text)) for text in ("a strawberry", "A STRAWBERRY")]


@answer
def own_die(_):
    counts = tally([b"anna", b"ada", b"dan"], 1)
    after_a = sum(times for pair, times in counts.items() if pair.startswith(b"a"))
    return [percent(counts[pair] / after_a) for pair in (b"an", b"ad", b"a\0")]


@answer
def same_gaps(_):
    scores = Value([2, 1, 0, -1])
    return [percent(numbers_of(softmax(scores + shift).data)[0]) for shift in (0, 1)]


@answer
def rows(_):
    return [f"{27**4:,}"]


@answer
def own_lookup(_):
    fox, hen, owl = percents_for((0, 1))
    assert list(KEYS.values()) == [(2, 1), (-2, 1), (1, -2)] and fox == hen
    return [*(up for _, up in KEYS.values()), f"{fox}%", f"{owl}%"]


@answer
def no_query(_):
    return set(map(percent, numbers_of(shares_for([(0, 0)]).data)))


@answer
def unmasked(_):
    return [list(numbers_of(no_peeking(8))).count(0)]


@answer
def shuffled(_):
    gpt = GPT(Tokenizer.letters("dbmt"), context=4, width=8, blocks=1, heads=1)
    gpt.places.data = gpt.places.data * 0
    first, second = (gpt.chances(gpt.tokenizer.encode(words)) for words in ("dbmt", "mbdt"))
    return ["No" if first == pytest.approx(second, abs=1e-6) else "Yes"]


@answer
def twice_as_wide(link):
    wide, usual = recipe_in(link), recipe_in("")
    assert wide.width == 2 * usual.width == 128
    letters = len(set(the_plays()))
    more, fewer = (count_knobs(letters, r.context, r.width, r.blocks) for r in (wide, usual))
    return [f"{more / fewer:.1f}"]


@answer
def too_fast(link):
    def passes(recipe):
        run = TextRun.start(the_plays(), recipe)
        run.trainer.run(300)
        run.trainer.store()
        return run.held_back_loss() < finish(counting_on(run)).pairs

    recipe = recipe_in(link)
    return "Yes" if passes(recipe) else "No", "yes" if passes(recipe._replace(rate=0.01)) else "no"


@answer
def reread(_):
    return [round(1000 * 16 * 64 / 20_000)]


@answer
def blind(_):
    return [f"{cross_entropy(Value([0.0] * tokens), 0).data:.2f}" for tokens in (64, 512)]


@pytest.fixture(scope="module")
def page(site_dir):
    return (site_dir / "teachers.html").read_text("utf-8")


def exercises(page):
    return dict(re.findall(r'<li id="([\w-]+)">(.*?)</li>', page, re.DOTALL))


def links(markup):
    return list(map(html.unescape, re.findall(r'<a [^>]*href="([^"]+)"', markup)))


def test_every_exercise_has_its_answer_held(page):
    assert list(exercises(page)) == list(ANSWERS)


@pytest.mark.parametrize("name", ANSWERS)
def test_the_answer_is_right(page, name):
    exercise = exercises(page)[name]
    link = "".join(links(exercise)).partition("#")[2]
    right = [str(result).replace("-", "−") for result in ANSWERS[name](link)]
    assert re.findall("<b>(.*?)</b>", exercise) == right
    if "=" in link:
        assert unquote(link.partition("&question=")[2]) in html.unescape(exercise)


def test_every_link_leads_to_its_place(page, site_dir):
    for link in links(page):
        file, place = re.fullmatch(r"([^?#]*)(?:\?figure=|#)?(.*)", link).groups()
        target = (site_dir / (file or "teachers.html")).read_text("utf-8")
        assert not place or "=" in place or f'id="{place}"' in target, link


def test_each_class_takes_an_hour_and_the_reading_adds_up(page, site_dir):
    weeks = re.findall(r'<table class="times">.*?</table>', page, re.DOTALL)
    assert [sum(map(int, re.findall(r"<td>(\d+)<", week))) for week in weeks] == [60] * 5

    def minutes(text):
        return sum(map(int, re.findall(r"about (\d+) minutes", text)))

    parts = [(site_dir / entry.file).read_text("utf-8") for entry in entries() if entry.kind]
    assert minutes(page) == pytest.approx(sum(map(minutes, parts)), rel=0.1)
