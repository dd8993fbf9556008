"""One block and two blocks learn to answer the stories, with their lookups on show."""

import re
from collections.abc import Sequence
from itertools import pairwise, starmap
from typing import Any

from ...draw.chart import Chart, Scale, still_axes, svg
from ...draw.heat import heat_labels, heat_map
from ...draw.tokens import chance_bars, percent
from ...engine import Value
from ...training.history import Grade
from ...ui.controls import readout
from ...ui.figure import Figure, action, aside, drawing, view
from ...ui.markup import Html, join, tag
from ...ui.refusal import quoted
from ...ui.store import Store
from ...ui.work import Label
from ..question import Experiment, Finding
from .arcs import Arcs, looks_from, middles, strongest
from .models import surprise_at_answer
from .rivals import Rival, Rivals
from .stories import (
    ANIMALS,
    COLOURS,
    CONTEXT,
    FIRST,
    HELD,
    TOKEN,
    WORDS,
    hue,
    is_well_formed,
    stories,
    words_of,
)

LEARNED_IT = 0.95
FIRST_SEED = 1  # of the first ten, it stays stuck the longest. The page says so.
ALONE = tag("p", "With two blocks, the first one’s lookups go here.", class_="of-below")


class OwnStory(Figure):
    """What is in the text box, as far as the model can read it."""

    still, turn = True, 0

    def __init__(self, store: Store) -> None:
        self.store = store

    @property
    def typed(self) -> list[str]:
        text = self.store.typed("story/own", FIRST)
        return re.findall(r"\w+|\.", text[-2000:].lower())

    @property
    def known(self) -> list[str]:
        return [word for word in self.typed if word in TOKEN]

    @property
    def words(self) -> list[str]:
        return self.known[-CONTEXT:] or FIRST.split()

    def work_label(self) -> Label | None:
        """A story that was drawn from the held-back ones is no work of the reader's."""
        text = self.store.text("story/own")
        if not text or text == self.store.text("story/drawn"):
            return None
        return Label("A story", [quoted(text, 120)], len(text) / 3)

    @action
    def another(self) -> None:
        self.put_aside()
        self.turn += 1
        for record in "story/drawn", "story/own":
            self.store.put(record, " ".join(words_of(stories()[1][self.turn % HELD][:-1])))

    @view
    def notice(self) -> str:
        if not self.known:
            return "There is no word here that it knows, so it reads the first story."
        if strange := [word for word in self.typed if word not in TOKEN]:
            return f"It leaves out words that it does not know, such as {quoted(strange[0], 20)}."
        if len(self.known) > CONTEXT:
            return f"It reads only the last {CONTEXT} words, so it misses the start of this story."
        return unlike_the_stories(self.words)


def unlike_the_stories(words: Sequence[str]) -> str:
    """The first way in which these words are of a kind that the model has never met."""
    *told, asked = words
    animals = [word for word in told if word in ANIMALS]
    if asked not in ANIMALS:
        return "It has only learned to answer a story that ends on an animal."
    if len(animals) != 3:
        return f"It has met only stories of three animals. With {len(animals)}, it may go wrong."
    if asked not in animals:
        return f"The story has no {asked}, but it will name a colour all the same."
    coloured = [animal for word, animal in pairwise(told) if word in COLOURS]
    if coloured != animals or len(set(animals)) < 3:
        return "It has met only three different animals, each just after its colour."
    if not is_well_formed(" ".join([*words, COLOURS[0]])):
        return "Its stories were all worded like the first one, so this one may go wrong."
    return ""


class Answerer(Rival):
    title = "A model that answers stories"
    last_step, seconds, rate, l2 = 1200, 11.0, 0.002, 1.0

    def __init__(self, label: str, blocks: int) -> None:
        super().__init__("recall", label, blocks)
        self.seed = FIRST_SEED

    def loss(self, scores: Value, following: Any) -> Value:
        return surprise_at_answer(scores, following)

    def grade(self, knobs: Sequence[float]) -> Grade:
        return Grade(measures={"accuracy": self.examiner.accuracy(knobs)})

    @property
    def accuracy(self) -> float:
        return self.run.now.measures["accuracy"]

    def verdict(self) -> str:
        good = [now.age for now in self.run.history if now.measures["accuracy"] >= LEARNED_IT]
        if self.accuracy >= LEARNED_IT:
            return f"Done. It had found the trick by step {good[0]:,}."
        again = " Press Train for a new start." if self.blocks > 1 else ""
        return f"Done, with {self.accuracy:.0%} right. It has not found the trick.{again}"


class Recall(Rivals[Answerer]):
    legend = "Model"

    def __init__(self, story: OwnStory) -> None:
        answerers = {
            "one_block": Answerer("One block", blocks=1),
            "two_blocks": Answerer("Two blocks", blocks=2),
        }
        super().__init__("recall", answerers)
        self.story = story
        self.chart = Chart(Scale(0, Answerer.last_step, "steps"), Scale(0, 100, "% right"))
        self.read: tuple[Sequence[float], list[str], dict[str, list[Any]]] = (), [], {}

    @property
    def seen(self) -> dict[str, list[Any]]:
        """The stages of the chosen model, as it reads the story in the box."""
        knobs, words = self.chosen.run.now.knobs, self.story.words
        if self.read[0] is not knobs or self.read[1] != words:
            stages = self.chosen.examiner.reading(knobs)([TOKEN[word] for word in words])
            self.read = knobs, words, {name: numbers.tolist() for name, numbers in stages.items()}
        return self.read[2]

    def shares(self, block: int) -> list[list[float]]:
        return list(self.seen[f"{block}.shares"][0])

    @property
    def chances(self) -> list[float]:
        return list(self.seen["chances"][-1])

    def alone(self) -> Experiment:
        one = self.rivals["one_block"]

        def observe() -> Finding | None:
            if not one.done:
                return None
            option = "all" if one.accuracy > 0.7 else "third" if one.accuracy > 0.24 else "sixth"
            return Finding(option, f"It ended with {one.accuracy:.0%} of the new stories right.")

        return Experiment(
            "There are six colours, and three in each story. How often will one block be right?",
            {"sixth": "One time in six", "third": "One time in three", "all": "Nearly always"},
            lambda: self.start("one_block"),
            observe,
        )

    @view
    def readouts(self) -> Html:
        return join(
            readout("steps", "steps", str(self.chosen.steps)),
            readout(
                "new stories right", "accuracy", f"{100 * self.chosen.accuracy:.0f}", "yes", "%"
            ),
        )

    @view
    def axes(self) -> Html:
        line = self.chart.line([(0, 100 / 3), (Answerer.last_step, 100 / 3)], "dashed muted")
        return join(still_axes(self.chart, 3, 2), svg(line))

    @aside
    def progress(self) -> Html:
        return self.curves(self.chart, lambda moment: 100 * moment.measures["accuracy"], "yes")

    @drawing
    def lookups(self) -> Html:
        """Each side is drawn twice: for words in a row, and in a column on a narrow screen."""
        words, blocks = self.story.words, self.chosen.blocks
        widths = [len(word) + 2 for word in [*words, "?"]]
        across, down = middles(widths), middles([1] * len(widths))

        def side(block: int, places: list[int], who: str, *ways: Arcs) -> Html:
            rows = [(place, self.shares(block)[place]) for place in places]
            looks = [look for row in rows for look in looks_from(*row)]
            labelled = [look for row in rows for look in strongest(*row)]
            name = tag("p", tag("b", f"Block {block + 1}"), f" {who}", class_=f"of-{ways[0].side}")
            return join(name, (way.draw(looks, labelled) for way in ways))

        last, found = len(words) - 1, self.shares(blocks - 1)[-1]
        animals = [place for place in range(last) if words[place] in ANIMALS and blocks > 1]

        def box(place: int, word: str) -> Html:
            style = f"flex:{widths[place]};--strength:{found[place]:.2f}"
            looking = "looking" * (place in (*animals, last))
            return tag("span", word, class_=f"{hue(word)} {looking}", style=style)

        blank = tag("span", "?", class_="muted", style=f"flex:{widths[-1]}")
        later = Arcs(across, "above"), Arcs(down, "right", reach=160)
        earlier = Arcs(across, "below", reach=25), Arcs(down, "left", reach=50)
        return join(
            side(blocks - 1, [last], "the last word looks", *later),
            tag(
                "div",
                starmap(box, enumerate(words)),
                blank,
                class_=f"words {'' if self.chosen.steps else 'untrained'}",
                translate="no",
            ),
            side(0, animals, "the animals look", *earlier) if blocks > 1 else ALONE,
        )

    @aside
    def guess(self) -> Html:
        return chance_bars(self.chances, WORDS.__getitem__, most=3)

    @aside
    def grids(self) -> Html:
        words = self.story.words

        def grid(block: int) -> Html:
            marks = svg(heat_map(self.shares(block), role="query"), heat_labels((), words))
            plot = tag("div", marks, class_="plot", translate="no")
            return tag("div", tag("b", f"Block {block + 1}"), plot, class_="every-look")

        return join(map(grid, range(self.chosen.blocks)))

    @aside
    def summary(self) -> str:
        words, shares = self.story.words, self.shares(self.chosen.blocks - 1)[-1]
        place, best = shares.index(max(shares)), self.chances.index(max(self.chances))
        return (
            f"The last word looks most at word {place + 1}, “{words[place]}”, with "
            f"{percent(shares[place])}. The model’s answer is “{WORDS[best]}”."
        )
