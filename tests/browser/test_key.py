"""The teachers' key, held by following each exercise on the real page, as a student would.

A week is done in one tab, so what an exercise leaves behind is there for the next. Nobody can
pause on an exact step, so no answer may depend on one.
"""

import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from fogwalk import Value, cross_entropy
from fogwalk.engine.arrays import numbers_of
from fogwalk.language.rewards import advantages
from fogwalk.language.transformer import no_peeking
from fogwalk.lessons.assistant.cups import FIRST_PUZZLE, solution
from fogwalk.lessons.assistant.names import Judge
from fogwalk.lessons.tokens.counting import tally
from harness.figures import NO_MOTION, Figure
from harness.pages import TWO_FRAMES, wait_for_python

ANSWERS = {}
EXERCISES = """(items) => items.map((item) => [
  item.id,
  item.querySelector(".open")?.href,
  [...item.querySelectorAll("details b")].map((b) => b.textContent)
])"""
UNFOLD = "document.querySelectorAll('figure details, details[id]').forEach((d) => (d.open = true))"
SHOW_READOUT = """(figure, name) =>
  figure.querySelector(`[data-readout=${name}]`).scrollIntoView({ block: "nearest" })"""
REACHED = """([name, least]) => [...document.querySelectorAll(`[data-readout=${name}]`)]
  .some((shown) => Number(shown.textContent.replaceAll(",", "")) >= least)"""


def answer(follow):
    """It gives what the exercise of that name has in bold, in order."""
    ANSWERS[follow.__name__.replace("_", "-")] = follow


class Desk(Figure):
    def settle(self):
        for _ in range(3):  # views take turns
            self.page.evaluate(TWO_FRAMES)

    def read(self, name):
        self.readout(name).first.wait_for(state="attached")
        self.root.evaluate(SHOW_READOUT, name)  # in one go, since any frame may redraw it
        self.settle()
        expect(self.readout(name).first).not_to_have_text("…")  # its data is still on the way
        return self.readout(name).first.inner_text()

    def number(self, name):
        return number_in(self.read(name))

    def fill(self, role, name, value):
        self.root.scroll_into_view_if_needed()
        self.settle()
        self.control(role, name).fill(str(value))

    def choose(self, name, value):
        self.control("combobox", name).select_option(str(value))
        self.settle()

    def train(self, epochs):
        """At least this many more. Gives the accuracy, if there is one."""
        goal = self.number("epochs") + epochs
        self.choose("Speed", "max")
        self.press("Train")
        self.page.wait_for_function(REACHED, arg=["epochs", goal])
        self.press("Pause")
        return self.number("accuracy") if self.readout("accuracy").count() else None

    def knobs(self):
        """As Look inside a neuron shows them."""
        found, menu = [], self.control("combobox", "Neuron")
        menu.scroll_into_view_if_needed()
        self.settle()
        for index in range(menu.locator("option").count()):
            menu.select_option(index=index)
            self.settle()
            boxes = self.root.get_by_role("textbox", name=re.compile("^Weight on|^Bias$")).all()
            found += [number_in(box.input_value()) for box in boxes]
        return found


def number_in(text):
    return float(text.replace("−", "-").replace(",", ""))


def percent(share):
    return f"{share:.0%}"


# Week 1


@answer
def best_fare(page):
    Desk(page, "#rides").press("Jump to the answer")
    valley, fare = Desk(page, "#valley"), Desk(page, "#fare")
    fee, price = (f"{valley.number(name):.1f}" for name in ("fee", "price"))
    fare.fill("slider", "Starting fee", fee)
    fare.fill("slider", "Price per km", price)
    return fee, price, fare.read("loss")


def two_steps_at(page, rate):
    descent = Desk(page, "#descent")
    descent.press("Reset")
    descent.fill("spinbutton", "Learning rate", rate)
    for _ in range(2):
        slope = descent.read("slope")
        descent.press("Step")
        yield slope, descent.read("weight")


@answer
def two_steps(page):
    return [number for step in two_steps_at(page, 0.05) for number in step]


@answer
def too_big(page):
    return [weight for _, weight in two_steps_at(page, 0.5)]


@answer
def own_receipt(page):
    fare, rides, receipt = (Desk(page, f"#{name}") for name in ("fare", "rides", "receipt"))
    fare.fill("slider", "Starting fee", 3)
    fare.fill("slider", "Price per km", 2)
    rides.fill("slider", "Distance", 2)
    rides.fill("slider", "Paid", 9)
    receipt.press("Backward")
    receipt.choose("Ride", 7)
    rows = (receipt.root.locator(f"tr:has(b:text-is('{name}')) td") for name in ("guess", "loss"))
    amounts = [number_in(row.first.inner_text()) for row in rows]
    return [f"{x:g}" for x in (*amounts, *map(receipt.number, ("fee-slope", "price-slope")))]


# Week 2


@answer
def one_input(page):
    lab, scores = Desk(page, "main"), {}
    for extra in "x²", "y²", "xy", "sin x", "sin y":
        lab.control("checkbox", extra).check()
        scores[extra] = lab.train(100)
        lab.control("checkbox", extra).uncheck()
    [enough] = [extra for extra in scores if scores[extra] > 90]
    return enough, f"{scores[enough]:.0f}%"


@answer
def fewest(page):
    lab = Desk(page, "main")

    def succeeds(neurons):
        lab.choose("Neurons in layer A", neurons)
        return lab.train(1000) > 90

    return [next(filter(succeeds, range(1, 5)))]


@answer
def stuck(page):
    (lab := Desk(page, "main")).train(50)
    *others, last_bias = knobs = lab.knobs()
    assert last_bias and not any(others)
    return sum(map(bool, knobs)), lab.read("knobs")


@answer
def blow_up(page):
    lab = Desk(page, "main")
    menu = lab.control("combobox", "Learning rate").locator("option")

    def works(rate):
        lab.press("Reset")
        lab.choose("Learning rate", rate)
        lab.press("Train")
        trained = lab.readout("epochs").filter(has_text=re.compile(r"\d\d"))
        expect(
            trained.or_(lab.root.get_by_role("alert").get_by_text("diverged")).first
        ).to_be_visible()
        lab.press("Pause")
        return trained.count() and lab.number("train-loss") < 0.01

    return [next(filter(works, reversed(menu.evaluate_all("(all) => all.map((x) => x.value)"))))]


@answer
def parting(page):
    (lab := Desk(page, "main")).train(2000)
    assert lab.number("train-loss") < 0.2 and lab.number("test-loss") > 0.4
    lab.choose("Regularization", "L2")
    lab.choose("Regularization rate", 0.03)
    lab.train(2000)
    return [0.2, 0.4, *{f"{lab.number(loss):.1f}" for loss in ("train-loss", "test-loss")}]


@answer
def sparse(page):
    lab = Desk(page, "main")
    for kind in "L1", "L2":
        lab.choose("Regularization", kind)
        lab.train(100)
        yield lab.knobs().count(0)


@answer
def spiral(page):
    large = (lab := Desk(page, "main")).read("knobs")
    for layer in "AB":
        lab.choose(f"Neurons in layer {layer}", 8)
    assert any(lab.train(epochs) > 90 for epochs in (500, 20, 20))
    return lab.read("knobs"), large, "90%"


@answer
def penguins(page):
    (lab := Desk(page, "main")).shows(rows="333")
    accuracy = lab.train(200)
    assert 96 < accuracy <= 100
    return lab.read("left-out"), "96%", f"{lab.number('baseline'):.0f}%"


# Week 3


@answer
def strawberries(page):
    pieces = Desk(page, "#pieces")
    for text in "a strawberry", "A STRAWBERRY":
        pieces.fill("textbox", "Your text", text)
        pieces.shows(characters="12")
        yield pieces.read("real-tokens")


@answer
def own_die(_):
    counts = tally([b"anna", b"ada", b"dan"], 1)
    after_a = sum(times for pair, times in counts.items() if pair.startswith(b"a"))
    return [percent(counts[pair] / after_a) for pair in (b"an", b"ad", b"a\0")]


@answer
def same_gaps(page):
    scores = Desk(page, "#scores")
    for top in "2", "3":
        expect(scores.root.get_by_role("slider").first).to_have_value(top)
        yield scores.root.locator("td.chance").first.inner_text()
        scores.press("Add 1 to all")


@answer
def rows(page):
    (book := Desk(page, "#runs-out")).control("radio", "4").check()
    expect(heading := book.root.locator(".heading")).to_contain_text(" of ")
    return [f"{27 * number_in(re.search('of ([0-9,]+)', heading.inner_text())[1]):,.0f}"]


# Week 4


def look_up(page, across, up):
    lookup = Desk(page, "#lookup")
    lookup.fill("slider", "Query, across", across)
    lookup.fill("slider", "Query, up", up)
    shares = [f"{lookup.read(f'{animal}-share')}%" for animal in ("fox", "hen", "owl")]
    matches = lookup.root.locator("table").first.locator("tbody td:nth-child(3)").all_inner_texts()
    return [f"{number_in(match):g}" for match in matches], dict.fromkeys(shares)


@answer
def own_lookup(page):
    matches, shares = look_up(page, 0, 1)
    return *matches, *shares


@answer
def no_query(page):
    return look_up(page, 0, 0)[1]


@answer
def unmasked(_):
    return [list(numbers_of(no_peeking(8))).count(0)]


@answer
def shuffled(page):
    (order := Desk(page, "#order")).press("Shuffle")
    order.settle()
    return ["No" if "the same mix" in order.root.get_by_role("status").inner_text() else "Yes"]


# Week 5


@answer
def twice_as_wide(page):
    train = Desk(page, "#train")
    expect(train.control("combobox", "Width")).to_have_value("128")
    wide = train.read("knobs")
    train.choose("Width", 64)
    expect(train.readout("knobs")).not_to_have_text(wide)
    return [f"{number_in(wide) / train.number('knobs'):.1f}"]


@answer
def too_fast(page):
    train = Desk(page, "#train")
    expect(train.control("combobox", "Width")).to_have_value("32")

    def passes():
        train.press("Train")
        ending = train.root.get_by_text(re.compile("^Finished|went back"))
        expect(ending.first).to_be_visible(timeout=120_000)
        grid = re.search(r"grid\D*(\d\.\d+)", train.root.locator(".losses").text_content())
        return train.number("test-loss") < float(grid[1])

    yield "Yes" if passes() else "No"
    train.press("Reset")
    train.choose("Learning rate", 0.01)
    train.shows(steps="0")
    yield "yes" if passes() else "no"


@answer
def reread(_):
    return [round(1000 * 16 * 64 / 20_000)]


@answer
def blind(_):
    return [f"{cross_entropy(Value([0.0] * tokens), 0).data:.2f}" for tokens in (64, 512)]


# Week 6


@answer
def four_tries(_):
    first, *_, last = advantages([1, 0, 0, 0])
    return first, last, advantages([11, 10, 10, 10])[0]


@answer
def gamed(_):
    return map(Judge({"e": 0, "l": 2, "a": 0}, -1).score, ["ella", "l" * 12])


@answer
def slip(page):
    working = Desk(page, "#working")
    working.control("radio", "Show the working").check()
    working.press("Train")
    expect(working.root.get_by_role("status")).to_contain_text("It gets", timeout=120_000)
    yield working.root.locator(".chip").last.inner_text()
    working.press("Write A after swap 3")
    expect(working.root.get_by_text("yours")).to_be_visible()
    yield working.root.locator(".chip").last.inner_text()


@answer
def worth_it(_):
    guess, worked = (len(solution(FIRST_PUZZLE, shown)) for shown in (False, True))
    tie = (1 - 1 / 3) / (worked - guess)
    return f"{1 / 3 - 0.1 * guess:.2f}", f"{1 - 0.1 * worked:.1f}", f"{tie:.3f}"


# Week 7


@answer
def shots(page):
    (figure := Desk(page, "#shots")).press("The past")
    figure.root.locator(".result").scroll_into_view_if_needed()
    expect(figure.root.locator(".shot").first).to_contain_text("take:")
    favourites = figure.root.locator(".chances li:first-child .chip").all_inner_texts()
    return [favourites.index("·took")]


@answer
def misled(page):
    (figure := Desk(page, "#invention")).press("A false fact")
    figure.root.locator(".result").scroll_into_view_if_needed()
    expect(replies := figure.root.locator(".speech")).to_contain_text(["France", "France"])
    return [reply.split()[-1].rstrip(".") for reply in replies.all_inner_texts()]


@answer
def copiers(page):
    yield (before := (figure := Desk(page, "#heads")).read("second"))
    figure.press("The top 12")
    expect(figure.readout("second")).not_to_have_text(before)
    yield figure.read("second")


@answer
def patch_size(_):
    return [f"{1536 * 576:,}", f"{1536 * 4 + 4 * 576:,}"]


@pytest.mark.parametrize("week", range(1, 8))
def test_the_key_is_what_a_student_finds(visit, week):
    page = visit("teachers.html", **NO_MOTION)
    exercises = page.locator(f"[aria-labelledby=week-{week}] .exercises li").evaluate_all(EXERCISES)
    assert len(exercises) >= 4
    for name, link, bold in exercises:
        if link:
            page.goto(link)
            wait_for_python(page)
            if question := unquote(link.partition("question=")[2]):
                expect(page.locator(".asked").first).to_contain_text(question)
            page.evaluate(UNFOLD)
        assert [str(found).replace("-", "−") for found in ANSWERS[name](page)] == bold, name
