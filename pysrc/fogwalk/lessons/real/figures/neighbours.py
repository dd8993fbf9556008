"""Its map of words: the tokens at the smallest angle from a word, or from a sum of words."""

import math
from types import MappingProxyType
from typing import Any

from ....draw.tokens import chip, chips, spoken
from ....ui.markup import Child, Html, join, tag
from ...question import Experiment, Finding
from ..model import Request
from .instrument import Instrument, Texts

ROYAL = "king − man + woman"


class Neighbours(Instrument):
    title = "A word for the real model’s map"
    boxes = ("A word, or a sum of words",)
    examples = MappingProxyType(
        {text: (text,) for text in ("fog", "Tuesday", ROYAL, "Paris − France + Japan")}
    )

    def requests(self, texts: Texts) -> list[Request]:
        return [("nearest", texts[0].strip())]

    def draw(self, *results: list[Any]) -> Child:
        if not results[0]:
            return None
        cuts, *nearest = results[0]
        notes = [
            join("No one token spells this, so it is the average of ", map(chip, cut))
            for cut in cuts
            if len(cut) > 1
        ]
        listed = tag("ol", (angle(text, degrees) for text, degrees in nearest), class_="angles")
        return listed, map(chips, notes)

    def royal_sum(self) -> Experiment:
        def observe() -> Finding | None:
            if not (results := self.results_for(ROYAL)):
                return None
            (first, near), (second, far) = results[0][1:3]
            story = f"The nearest was {spoken(first.strip())} at {near}°, "
            story += f"and then {spoken(second.strip())} at {far}°."
            return Finding(first.strip() if first.strip() in options else "other", story)

        options = {"queen": "queen", "king": "king", "other": "Something else"}
        prompt = "Start at “king”, take away “man”, and add “woman”. Which token is nearest?"
        return Experiment(prompt, options, lambda: self.choose(ROYAL), observe)


def angle(text: str, degrees: float) -> Html:
    """Two arrows from one spot: the reader's along the ground, and this token's."""
    x, y = 50 * math.cos(math.radians(degrees)), -50 * math.sin(math.radians(degrees))
    wedge = tag("path", d=f"M0 0H34A34 34 0 0 0 {0.68 * x:.1f} {0.68 * y:.1f}z", class_="wedge")
    rays = tag("path", d="M0 0H50", class_="own"), tag("path", d=f"M0 0L{x:.1f} {y:.1f}")
    drawn = tag("svg", wedge, rays, viewBox="-4 -52 58 56", aria_hidden=True)
    return tag("li", drawn, chip(text), tag("span", f"{degrees}°", class_="number"))
