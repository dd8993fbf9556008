"""The reader's text on its way through the whole model, with one step of the way opened up."""

import math
from random import Random
from typing import Any, cast

from ...draw.tokens import likeliest, percent, spoken
from ...draw.whole_model import Block, Face, Kind, Ringed, Stage, WholeModel, legend
from ...draw.workings import picked
from ...language.writing import roll
from ...ui.controls import button, checkbox, radios, slider
from ...ui.figure import Figure, Redraw, action, drawing, view
from ...ui.markup import Child, Html, join, tag
from ...ui.numbers import counted
from .specimen import Specimen
from .steps import STEPS, Choice, Desk

FACES = 8
OPENS_AT = {"embed": "Embed", "lookup": "Share", "network": "Neurons", "die": "Chances"}
OF_ONE_HEAD = "Query", "Key", "Value", "Match", "Share", "Mix"
# A neuron of our model that the prose names, and the text that it fires on.
NAMED_NEURON = Stage("network", 2), 246


class Journey(Figure):
    def __init__(self, specimen: Specimen) -> None:
        self.specimen, self.random = specimen, Random()
        self.stage, self.step, self.every = Stage("embed"), "Embed", False
        self.is_open, self.visits = False, 0
        self.picks: dict[str, int] = {}
        self.last_roll = "", ""  # the text that it left, and what came up
        self.drawn: tuple[object, WholeModel] | None = None

    def keep(self) -> object:
        return [str(self.stage), self.step, self.picks, self.every, self.is_open]

    def restore(self, kept: Any) -> None:
        if len(kept) == 2:  # version 0.1 kept a block, and a number to follow through it
            kept = f"lookup {kept[0]}", "Add", {"Number": kept[1]}, False, True
        stage, step, picks, every, is_open = kept
        self.move_to(stage)
        self.choose(step)
        self.is_open = bool(is_open)
        self.picks = {name: max(int(n), 0) for name, n in dict(picks).items()}
        self.every = bool(every)

    def follow(self) -> None:
        """The model may have changed for a smaller one."""
        gpt, (kind, block, head) = self.specimen.gpt, self.stage
        blocks = len(gpt.blocks) if kind in ("lookup", "network") else 1
        self.stage = Stage(kind, block % blocks, head % gpt.heads)

    @property
    def tour(self) -> list[tuple[Stage, str]]:
        """Every step of the way, by the chosen head."""
        head, stages = self.stage.head, [Stage("embed", 0, self.stage.head)]
        for block in range(len(self.specimen.gpt.blocks)):
            stages += [Stage("lookup", block, head), Stage("network", block, head)]
        stages.append(Stage("die", 0, head))
        return [(stage, step) for stage in stages for step in STEPS[stage.kind]]

    def move_to(self, where: str) -> None:
        kind, block, *head = where.split()
        if kind != self.stage.kind or (head and self.step not in OF_ONE_HEAD):
            self.step = OPENS_AT[kind]
        self.stage = Stage(cast(Kind, kind), int(block), int(head[0]) if head else self.stage.head)
        self.picks.pop("Neuron", None)
        self.follow()

    def visit(self) -> None:
        self.is_open, self.visits = True, self.visits + 1

    @action
    def open(self, where: str) -> None:
        """Or close it, if it was open and no head was pressed."""
        if self.is_open and where == f"{self.stage.kind} {self.stage.block}":
            self.is_open = False
        else:
            self.move_to(where)
            self.visit()

    @action
    def show(self, what: str) -> None:
        """For links in the prose, such as "lookup Match"."""
        kind, step = what.split()
        self.move_to(f"{kind} {self.stage.block}")
        self.choose(step)
        self.visit()

    @action
    def show_named_neuron(self, _: str) -> None:
        self.specimen.use(self.specimen.ours)
        (self.stage, self.picks["Neuron"]), self.step = NAMED_NEURON, "Neurons"
        firing = [row[self.picks["Neuron"]] for row in self.specimen.rows("2.neurons")]
        self.specimen.pick(*likeliest(firing, 1))
        self.visit()

    @action
    def choose(self, step: str) -> None:
        if step in STEPS[self.stage.kind]:
            self.step = step

    @action
    def choose_head(self, head: str) -> None:
        self.stage = self.stage._replace(head=int(head))

    @action
    def go(self, steps: str) -> None:
        """The legend comes before the first step, and after the last."""
        tour = self.tour
        here = tour.index((self.stage, self.step)) if self.is_open else -1
        there = (here + int(steps)) % (len(tour) + 1)
        self.visit()
        self.is_open = there < len(tour)
        if self.is_open:
            self.stage, self.step = tour[there]

    @action
    def ring(self, number: float) -> None:
        self.specimen.slide(number)
        self.picks.pop("Key of", None)

    @action
    def slide(self, name: str, number: float) -> Redraw:
        self.picks[name] = int(number) - 1
        return Redraw.ITSELF

    @action
    def press(self, phase: str, left: float, top: float, _: str) -> Redraw:
        """Only a lifted finger picks, since one that has just landed may be about to scroll."""
        desk = self.desk()
        if phase == "end":
            STEPS[self.stage.kind][self.step](desk)
        if desk.choice:
            self.picks[desk.choice.name] = picked(desk.choice.among, left, top)
        return Redraw.ITSELF if desk.choice else Redraw.NOTHING

    @action
    def list_every(self, checked: bool) -> None:
        self.every = checked

    @action
    def roll(self) -> None:
        specimen = self.specimen
        chances = specimen.rows("chances")[-1]
        specimen.add(token := roll(chances, self.random))
        face, chance = spoken(specimen.tokenizer.show(token)), percent(chances[token])
        self.last_roll = specimen.typed, f"It rolled {face} (chance {chance}), and read on."

    def desk(self) -> Desk:
        return Desk(self.specimen, self.stage, self.picks, self.every)

    def faces(self, stage: str, most: int) -> list[Face]:
        chances, show = self.specimen.at_place(stage), self.specimen.tokenizer.show
        return [Face(show(token), chances[token]) for token in likeliest(chances, most)]

    def ringed(self) -> Ringed:
        blocks = range(len(self.specimen.gpt.blocks))
        stages = ["start", *(f"{n}.after {half}" for n in blocks for half in ("lookup", "network"))]
        guesses = [self.faces(f"{stage}.chances", 1)[0] for stage in stages]
        return Ringed(self.specimen.place, guesses, self.faces("chances", FACES))

    def whole_model(self) -> WholeModel:
        specimen, rows = self.specimen, self.specimen.rows
        if not self.drawn or self.drawn[0] is not specimen.seen():
            blocks = [
                Block(
                    [rows(f"{n}.shares", head) for head in range(specimen.gpt.heads)],
                    list(map(math.dist, rows(f"{n}.after lookup"), rows(f"{n}.after network"))),
                )
                for n in range(len(specimen.gpt.blocks))
            ]
            first, last = rows("start"), rows(f"{len(blocks) - 1}.after network")
            self.drawn = specimen.seen(), WholeModel("journey", specimen.texts, first, blocks, last)
        return self.drawn[1]

    @property
    def title(self) -> str:
        kind, block, head = self.stage
        if not self.is_open:
            return "How to read it"
        if kind in ("embed", "die"):
            return "From a token to a vector" if kind == "embed" else "From a vector to the die"
        return f"{kind.capitalize()} {block + 1}" + f", head {head + 1}" * (
            self.step in OF_ONE_HEAD
        )

    def picker(self, choice: Choice) -> Html:
        name, n, among = choice
        shown = f"{n + 1} of {among}"
        if name in ("Key of", "Score for"):
            text = self.specimen.texts[n] if name == "Key of" else self.specimen.tokenizer.show(n)
            shown = f"{spoken(text)}, {shown}"
        return slider(name, f"journey.slide:{name}", n + 1, shown, min=1, max=among)

    def heading(self) -> Html:
        walk = [
            button(label, "journey.go", value=move, id=f"journey-{label.lower()}")
            for label, move in (("Back", -1), ("Next", 1))
        ]
        return tag("div", tag("b", self.title), tag("div", walk, class_="row"), class_="row apart")

    def working(self) -> Child:
        steps, desk = STEPS[self.stage.kind], self.desk()
        says, vectors, sums, has_more = steps[self.step](desk)
        heads = {str(n): str(n + 1) for n in range(self.specimen.gpt.heads)}
        return [
            radios("Step", "journey.choose", {step: step for step in steps}, self.step)
            if len(steps) > 1
            else None,
            tag("p", says),
            tag("div", vectors, class_="vectors"),
            desk.choice and self.picker(desk.choice),
            sums,
            tag(
                "div",
                checkbox("Every line", "journey.list_every", self.every) if has_more else None,
                radios("Head", "journey.choose_head", heads, str(self.stage.head))
                if self.step in OF_ONE_HEAD
                else None,
                class_="row apart",
            ),
        ]

    @drawing
    def picture(self) -> Html:
        opened, inside = (self.stage, self.working()) if self.is_open else (None, legend())
        rolling = button("Roll the next token", "journey.roll", class_="primary")
        foot = rolling, tag("p", self.rolled(), role="status")
        panel = self.heading(), inside
        return self.whole_model().draw(self.ringed(), opened, panel, foot, self.visits)

    def rolled(self) -> str:
        text, news = self.last_roll
        if self.specimen.place < len(self.specimen.tokens) - 1:
            return "That rolls the last token’s die, and not this one."
        return news if news and text == self.specimen.typed else "It goes on the end of the text."

    @view
    def whereabouts(self) -> str:
        return f"{self.title}: {self.step}" if self.is_open else ""

    @view
    def summary(self) -> Html:
        specimen, gpt = self.specimen, self.specimen.gpt
        die = ", ".join(f"{spoken(text)} {percent(x)}" for text, x in self.faces("chances", 3))
        return join(
            f"The text of {counted(len(specimen.tokens), 'token')} goes through ",
            f"{counted(len(gpt.blocks), 'block')} of {counted(gpt.heads, 'head')}. ",
            f"After the {spoken(specimen.texts[specimen.place])} in place {specimen.place + 1}, ",
            f"the die gives {die}.",
        )
