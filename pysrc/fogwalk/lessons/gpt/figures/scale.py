"""The reader's model beside two famous ones.

Their sizes are from Radford and others (2019) and Brown and others (2020).
"""

import math
from typing import Any, NamedTuple

from ....language.limits import count_knobs
from ....ui.controls import radios
from ....ui.figure import Figure, action, view
from ....ui.markup import Html, join, tag
from ....ui.numbers import counted
from ..studio import Studio


class Build(NamedTuple):
    vocabulary: int
    context: int
    width: int
    blocks: int


FAMOUS = {
    "GPT-2": Build(50_257, 1024, 1600, 48),
    "GPT-3": Build(50_257, 2048, 12_288, 96),
}
GPT3_TOKENS = 300e9
RULERS = {"log": "Ten times as many", "plain": "20 billion more"}
NAMES = {9: "billion", 6: "million", 3: "thousand"}
POWERS = 12
YEAR = 365.25 * 24 * 3600


class ToScale(Figure):
    still = True

    def __init__(self, studio: Studio) -> None:
        self.studio, self.ruler = studio, "log"

    def keep(self) -> object:
        return self.ruler

    def restore(self, kept: Any) -> None:
        self.ruler = kept if kept in RULERS else "log"

    @action
    def choose(self, ruler: str) -> None:
        self.ruler = ruler

    def share(self, knobs: float) -> float:
        return math.log10(knobs) / POWERS if self.ruler == "log" else knobs / 240e9

    @view
    def rulers(self) -> Html:
        return radios("Each mark on the ruler stands for", "scale.choose", RULERS, self.ruler)

    @view
    def bars(self) -> Html:
        def row(name: str, build: Build) -> Html:
            knobs = count_knobs(*build)
            about = f"{counted(build.blocks, 'block')} of width {build.width:,}"
            label = tag("b", name), f", with {about}: ", tag("b", f"{in_words(knobs)} knobs")
            bar = tag("i", style=f"width:{self.share(knobs):.2%}")
            return tag("li", tag("p", label), tag("div", bar, class_="ruled"))

        gpt = self.studio.learner.text_run.gpt
        yours = Build(len(gpt.tokenizer), gpt.context, gpt.width, len(gpt.blocks))
        ticks = [1e3, 1e6, 1e9] if self.ruler == "log" else [60e9, 120e9, 180e9]
        labels = (tag("span", in_words(tick)) for tick in ticks)
        rows = (row(*each) for each in {"Yours": yours, **FAMOUS}.items())
        return join(tag("ul", rows), tag("div", labels, class_="ruler", aria_hidden="true"))

    @view
    def wait(self) -> str:
        """The work of training is close to proportional to knobs times tokens."""
        learner = self.studio.learner
        words = f"GPT-3 read {in_words(GPT3_TOKENS)} tokens."
        if learner.tokens:
            words += f" Yours has read {in_words(learner.tokens)}."
        if not learner.speed:
            return f"{words} Train yours, to see how long this machine would need for GPT-3."
        recipe = learner.text_run.recipe
        pace = learner.speed * recipe.batch_size * recipe.context * learner.knob_count
        years = count_knobs(*FAMOUS["GPT-3"]) * GPT3_TOKENS / pace / YEAR
        about = in_words(float(f"{years:.1g}"))
        return (
            f"{words} At the pace of yours, this machine would need about {about} years for GPT-3."
        )


def in_words(number: float) -> str:
    number = float(f"{number:.3g}")
    power = next((power for power in NAMES if number >= 10**power), 0)
    return f"{number / 10**power:g} {NAMES.get(power, '')}".strip()
