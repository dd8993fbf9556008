"""Two models that multiply: one by itself, and one that has been taught to ask."""

from collections.abc import Iterator, Sequence
from operator import mul

from ....draw.tokens import chip, chips
from ....ui.controls import checkbox, slider
from ....ui.figure import action, view
from ....ui.markup import Html, join, tag
from ...question import Experiment, Finding
from ...school import School, Stage
from .. import products
from ..products import ALONE, FAULT, HELD_BACK, NUMBERS, WITH_TOOL, Reply
from .schooled import Schooled

TITLES = {ALONE: "By itself", WITH_TOOL: "With a calculator"}


class Calculator(Schooled):
    title = "Models that multiply"
    remembered = ("numbers", "is_broken")
    numbers: Sequence[int] = (47, 83)
    is_broken = False

    def new_school(self) -> School:
        return School(products.LETTERS, products.CONTEXT, self.seed)

    def stages(self) -> dict[str, Stage]:
        return {"One model studies products": ALONE, "The other learns to ask": WITH_TOOL}

    def plan(self) -> Iterator[object]:
        for stage in TITLES:
            yield from self.school.teach(stage)
            self.results[stage.name] = yield from products.examine(self.school, stage)
            self.answer()
        self.mark_done()

    def answer(self) -> None:
        (a, b), tool = self.numbers, products.broken if self.is_broken else mul
        for stage in TITLES:
            if stage.name in self.results:
                reply = products.ask(self.school.writer(stage), a, b, tool)
                self.results[f"{stage.name} reply"] = reply

    def reply(self, stage: Stage) -> Reply:
        return Reply(*self.results.get(f"{stage.name} reply", ("", "", "")))

    @action
    def set_number(self, which: str, number: float) -> None:
        self.numbers = [int(number) if at == int(which) else x for at, x in enumerate(self.numbers)]
        self.answer()

    @action
    def set_broken(self, is_broken: bool) -> None:
        self.is_broken = is_broken
        self.answer()

    def verdict(self) -> str:
        alone, helped = (round(HELD_BACK * self.results[stage.name]) for stage in TITLES)
        return (
            f"Of {HELD_BACK} products that they never saw, one got {alone} right by itself. "
            f"The other got {helped}, with a sound calculator."
        )

    def when_broken(self) -> Experiment:
        def run() -> None:
            self.set_broken(True)
            self.train_unless_done()

        def observe() -> Finding | None:
            if not (self.done and self.is_broken):
                return None
            _, pasted, answer = self.reply(WITH_TOOL)
            story = f"It was handed {pasted.rstrip('→') or 'nothing'}, and answered {answer}."
            return Finding("repeat" if pasted == f"{answer}→" else None, story)

        prompt = f"We break the calculator, so that it adds {FAULT}. What will the model do?"
        options = {"mend": "Correct it", "again": "Ask again", "repeat": "Repeat the mistake"}
        return Experiment(prompt, options, run, observe)

    @view
    def settings(self) -> Html:
        limits = {"min": NUMBERS[0], "max": NUMBERS[-1], "step": 1}
        sliders = (
            slider(label, f"calculator.set_number:{at}", number, str(number), "", **limits)
            for at, (label, number) in enumerate(
                zip(("This", "Times this"), self.numbers, strict=True)
            )
        )
        return join(
            sliders, checkbox("Break the calculator", "calculator.set_broken", self.is_broken)
        )

    @view
    def replies(self) -> Html:
        a, b = self.numbers

        def line(stage: Stage, title: str) -> Html:
            request, pasted, answer = self.reply(stage)
            text = chips(
                [
                    map(chip, f"{a}×{b}="),
                    (chip(letter, tint=0.6) for letter in request),
                    (chip(letter, tint=0.6, role="key", class_="pasted") for letter in pasted),
                    (chip(letter, tint=0.6) for letter in answer),
                ]
            )
            note = "✓ Right." if answer == str(a * b) else f"✗ Wrong: it is {a * b}."
            is_trained = stage.name in self.results
            return tag(
                "div", tag("p", tag("b", title), " ", note * is_trained, class_="when"), text
            )

        return join(line(*each) for each in TITLES.items())
