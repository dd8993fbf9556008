"""A row of the grid as a loaded die, rolled letter by letter."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from ...draw.tokens import chip, percent, spoken, visible
from ...language.writing import adjusted, roll
from ...ui.controls import slider
from ...ui.figure import Figure, Redraw, action, drawing, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import counted, fixed
from ..question import Experiment, Finding
from .corpus import Corpus
from .counting import LONGEST, last, table_of
from .material import Material, name_list

ROWS, NAMES, HOTTEST = 6, 10, 3


class Roll(NamedTuple):
    before: int
    chances: Sequence[float]
    came: int | None = None  # None until it is rolled


class Die(Figure):
    corpus: Corpus | None = None  # whose letters the rolls are
    begun = 0  # names so far

    def __init__(self, material: Material) -> None:
        self.material, self.random = material, Random(3)
        self.temperature, self.seed = 1.0, 0
        self.rolls: list[Roll] = []

    def follow(self) -> None:
        if self.rolls and self.corpus is not self.material.corpus:
            self.rolls = []

    def keep(self) -> object:
        return [self.temperature, self.seed]

    def restore(self, kept: Any) -> None:
        self.temperature, self.seed = kept

    @property
    def name(self) -> bytes:
        return bytes(roll.came for roll in self.rolls if roll.came)

    @property
    def ended(self) -> bool:
        return len(self.name) < len(self.rolls) or len(self.name) == LONGEST

    def coming(self) -> Roll:
        before = last(self.name, 1)
        row = table_of(self.material.corpus, 1).row(before)
        return Roll(before[0], adjusted(row, self.temperature))

    def names(self) -> list[str]:
        corpus, dice = self.material.corpus, (self.seed, self.temperature)
        return corpus.written(table_of(corpus, 1).names(NAMES, *dice), *dice)

    @action
    def roll(self) -> Redraw:
        if self.ended:
            self.rolls = []
        self.begun += not self.rolls
        die, self.corpus = self.coming(), self.material.corpus
        self.rolls.append(die._replace(came=roll(die.chances, self.random)))
        return Redraw.ITSELF

    @action
    def finish(self) -> Redraw:
        self.roll()
        while not self.ended:
            self.roll()
        return Redraw.ITSELF

    @action
    def more(self) -> Redraw:
        self.seed += 1
        return Redraw.ITSELF

    @action
    def set_temperature(self, temperature: float) -> None:
        self.temperature = temperature
        if self.ended:  # so that there is a die to see it on
            self.rolls = []

    @view
    def slider(self) -> Html:
        heat, limits = self.temperature, {"min": 0, "max": HOTTEST, "step": 0.1}
        return slider("Temperature", "die.set_temperature", heat, fixed(heat, 1), "", **limits)

    @drawing
    def dice(self) -> Html:
        tokens = self.material.corpus.tokens

        def face(token: int, chance: float, came: int | None) -> Html:
            letter = visible(tokens[token]) if chance > 0.03 else None
            style = " ".join(["came"] * (token == came) + ["roomy"] * (chance > 0.055))
            return tag("i", letter, style=f"flex:{1000 * chance:.1f}", class_=style or None)

        def row(roll: Roll) -> Html:
            faces = [face(n, chance, roll.came) for n, chance in enumerate(roll.chances) if chance]
            came = (
                chip("?", class_="blank") if roll.came is None else chip(tokens[roll.came], tint=1)
            )
            return tag("div", chip(tokens[roll.before]), tag("span", faces, class_="faces"), came)

        rolls = self.rolls if self.ended else [*self.rolls, self.coming()]
        return join(map(row, rolls[-ROWS:]))

    @view
    def status(self) -> Html:
        if not self.rolls:
            return join("A name starts from the row of the line end. Press Roll.")
        corpus, (_, chances, came) = self.material.corpus, self.rolls[-1]
        rolled = f"Rolled {spoken(corpus.tokens[came or 0])}, at {percent(chances[came or 0])}. "
        so_far = "The name is " if not came else "Stopped at " if self.ended else "So far: "
        [name] = corpus.written([self.name], self.begun)
        return join(rolled, so_far, tag("b", name, translate="no") if name else tag("b", "empty"))

    @drawing
    def sample(self) -> Html:
        return name_list(self.names())

    def cold(self) -> Experiment:
        def observe() -> Finding | None:
            if self.temperature:
                return None
            names = set(self.names())
            return Finding(
                "same" if len(names) == 1 else None,
                f"{NAMES} tries gave {counted(len(names), 'name')}: "
                f"“{min(names)}”. With no luck left in it, the die "
                "took the same path every time.",
            )

        return Experiment(
            "At a temperature of 0, the die always lands on its biggest face. What will it write?",
            {"best": "Better names", "real": "Real names", "same": "One name, always"},
            lambda: self.set_temperature(0),
            observe,
            lambda: self.material.corpus.checksum,
        )
