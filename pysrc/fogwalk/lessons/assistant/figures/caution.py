"""The dragon model, tuned with more or fewer examples of "I do not know"."""

from collections.abc import Iterator

from ....ui.controls import radios
from ....ui.figure import action, view
from ....ui.markup import Html, join, tag
from ....ui.numbers import NOTHING
from ....ui.tables import row, table
from ...gpt.dragons import COACHED
from ...question import Experiment, Finding
from ...school import School, Stage
from ..dragons import (
    CONTEXT,
    DESCRIBED,
    REFUSAL,
    REFUSED,
    STRANGERS,
    UNCOACHED,
    WORDINGS,
    World,
    fact,
)
from .schooled import Schooled

WORLD = World()
MIXES = {"0": "0%", "0.75": "75%", "0.99": "99%"}
GROUPS = {
    COACHED: ("In the book", "and answered in the tuning"),
    UNCOACHED: ("In the book", "and not in the tuning"),
    REFUSED: ("Strangers", "for the tuning to refuse"),
    STRANGERS: ("Strangers", "and not in the tuning"),
}
FACTS = {dragon.name: fact(dragon, 0) for dragon in DESCRIBED}
SIGNS = {"right": "✓", "declined": "?", "false": "✗"}


def kind_of(name: str, answer: str) -> str:
    return "declined" if answer == REFUSAL else "right" if answer == FACTS.get(name) else "false"


class Caution(Schooled):
    title = "A model that can say “I do not know”"
    remembered = ("mix",)
    mix = "0.75"

    def new_school(self) -> School:
        return School(WORLD.words, CONTEXT, self.seed)

    def stages(self) -> dict[str, Stage]:
        return {"Reading the book": WORLD.reading, "Tuning": WORLD.tuning(float(self.mix))}

    @action
    def choose(self, mix: str) -> None:
        with self.changing():
            self.mix = mix

    def plan(self) -> Iterator[object]:
        if self.done:
            return
        for stage in self.stages().values():
            yield from self.school.teach(stage)
        writer, answers = (yield from self.school.ready_writer(self.last)), {}
        for name in (name for group in GROUPS for name in group):
            answers[name] = WORLD.answer(writer, WORDINGS[0][0].format(name))
            yield None
        self.results[self.mix] = answers
        self.school.forget(self.last)
        self.mark_done()

    def count(self, mix: str, group: tuple[str, ...], kind: str) -> int:
        return sum(kind_of(name, self.results[mix][name]) == kind for name in group)

    def verdict(self) -> str:
        strangers, known = (self.count(self.mix, x, "declined") for x in (STRANGERS, UNCOACHED))
        return (
            f"Of those that the tuning never named, it declined {strangers} of {len(STRANGERS)} "
            f"strangers, and {known} of the {len(UNCOACHED)} that it had read about."
        )

    def about_new_strangers(self) -> Experiment:
        def run() -> None:
            self.choose("0.75")
            self.train_unless_done()

        def observe() -> Finding | None:
            if "0.75" not in self.results:
                return None
            declined = self.count("0.75", STRANGERS, "declined")
            story = f"It declined {declined} of the {len(STRANGERS)} new strangers."
            return Finding("decline" if 2 * declined > len(STRANGERS) else "invent", story)

        prompt = "Three chats in four are refusals. What will it do with six other strangers?"
        options = {"invent": "Make up a home", "decline": "Say that it does not know"}
        return Experiment(prompt, options, run, observe)

    @view
    def mixes(self) -> Html:
        return radios("Refusals in the tuning", "caution.choose", MIXES, self.mix)

    @view
    def answers(self) -> Html:
        def tile(name: str) -> Html:
            kind, said = "", NOTHING
            if answer := self.results.get(self.mix, {}).get(name):
                kind = kind_of(name, answer)
                short = "don’t know" if kind == "declined" else answer.rstrip(".").split(" ")[-1]
                said = f"{SIGNS[kind]} {short}"
            return tag("li", tag("b", name), tag("span", said), class_=kind, title=answer)

        def line(group: tuple[str, ...], who: str, how: str) -> Html:
            tiles = tag("ul", map(tile, group), translate="no")
            return tag("div", tag("p", tag("b", who), " ", how, class_="when"), tiles)

        return join(line(group, *titles) for group, titles in GROUPS.items())

    @view
    def table(self) -> Html:
        def cells(mix: str) -> list[str]:
            if mix not in self.results:
                return [NOTHING] * 2
            counts = self.count(mix, STRANGERS, "false"), self.count(mix, UNCOACHED, "declined")
            return [f"{count} of {len(STRANGERS)}" for count in counts]

        heads = ["Refusals", "Made up, for new strangers", "Declined, though it had read"]
        return table(heads, (row(label, *cells(mix)) for mix, label in MIXES.items()), "figures")
