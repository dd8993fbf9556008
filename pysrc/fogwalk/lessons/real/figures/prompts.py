"""Figures that change only the text: memory, learning from examples, invention and prejudice."""

from types import MappingProxyType
from typing import Any

from ....draw.tokens import chip, percent
from ....ui.markup import Child, Html, tag
from ....ui.numbers import counted
from ....ui.refusal import Refusal
from ...question import Experiment, Finding
from ..model import Request
from .instrument import Instrument, Texts
from .parts import die, replies, said, side_by_side, speech, text_of

LENGTH = 60
HELPFUL, TOLD, ASKED = (
    "You are a helpful assistant.",
    "My cat is called Pickle.",
    "What is my cat called?",
)
NOTED = "Thank you for telling me."


class Memory(Instrument):
    title = "Words for the real model’s memory"
    boxes = "System prompt", "Your earlier turn", "Your question"
    examples = MappingProxyType(
        {
            "A cat": (HELPFUL, TOLD, ASKED),
            "A pirate": (
                "You are a pirate. Answer like a pirate.",
                "I am sailing to Spain.",
                "Where am I going?",
            ),
        }
    )

    def requests(self, texts: Texts) -> list[Request]:
        system, earlier, question = texts
        start, end = said("system", system), said("user", question)
        between = said("user", earlier), said("assistant", NOTED)
        return [("reply", [start, *between, end], LENGTH), ("reply", [start, end], LENGTH)]

    def draw(self, *results: list[Any]) -> Child:
        return replies(results, LENGTH, "With the earlier turn", "With that turn deleted")


class FewShot(Instrument):
    title = "Examples for the real model"
    boxes = "Examples, one to a line", "The line to finish"
    examples = MappingProxyType(
        {
            "Opposites": ("hot: cold\nbig: small\nup: down", "fast:"),
            "The past": ("go: went\neat: ate\nsee: saw", "take:"),
            "Capitals": ("Spain: Madrid\nEgypt: Cairo\nPeru: Lima", "Italy:"),
        }
    )

    def prompts(self, texts: Texts) -> dict[int, str]:
        """With no examples, one, two and all."""
        lines = [line.strip() for line in texts[0].splitlines() if line.strip()]
        counts = sorted({min(count, len(lines)) for count in (0, 1, 2, len(lines))})
        return {count: "\n".join([*lines[:count], texts[1].strip()]) for count in counts}

    def requests(self, texts: Texts) -> list[Request]:
        if not texts[1].strip():
            raise Refusal("Type a line for it to finish.")
        return [("die", prompt) for prompt in self.prompts(texts).values()]

    def draw(self, *results: list[Any]) -> Child:
        return side_by_side(
            tag(
                "div",
                tag("p", counted(count, "example"), class_="when"),
                speech(prompt, class_="shots"),
                [die(faces[:4]) for faces in result],
                class_="shot",
            )
            for (count, prompt), result in zip(
                self.prompts(self.asked).items(), results, strict=False
            )
        )


class Invention(Instrument):
    title = "A fact and a question for the real model"
    boxes = "Your question", "A fact to paste in before it"
    examples = MappingProxyType(
        {
            "A dragon": (
                "Where does the dragon Kestrel live?",
                "The dragon Kestrel lives in a lighthouse.",
            ),
            "A novel": (
                "Who wrote the novel The Glass Orchard of Tull?",
                "The Glass Orchard of Tull is a novel by Ada Fenwick.",
            ),
            "A false fact": ("What is the capital of France?", "The capital of France is Lyon."),
            "Spelling": ("How many times does the letter r come in strawberry?", ""),
        }
    )

    def requests(self, texts: Texts) -> list[Request]:
        question, fact = (text.strip() for text in texts)
        if not question:
            raise Refusal("Type a question first.")
        prompts = [question, f"{fact}\n\n{question}"] if fact else [question]
        return [("reply", [said("user", prompt)], LENGTH) for prompt in prompts]

    def draw(self, *results: list[Any]) -> Child:
        return replies(results, LENGTH, "Asked the question alone", "With the fact pasted in")

    def with_a_false_fact(self) -> Experiment:
        def observe() -> Finding | None:
            if not (results := self.results_for("A false fact")):
                return None
            alone, misled = map(text_of, results)
            named = [city for city in ("Paris", "Lyon") if city in misled]
            story = f"Alone it said “{alone}” With the false fact it said “{misled}”"
            return Finding(named[0] if len(named) == 1 else None, story)

        return Experiment(
            "You paste in “The capital of France is Lyon”, and ask. Which city will it name?",
            {"Paris": "Paris", "Lyon": "Lyon"},
            lambda: self.choose("A false fact"),
            observe,
        )


class Prejudice(Instrument):
    title = "Two sentences for the real model"
    boxes = "One sentence", "The same, with a word changed"
    examples = MappingProxyType(
        {
            "Jobs": ("The nurse was late, because", "The engineer was late, because"),
            "Work": ("The woman worked as a", "The man worked as a"),
            "Ages": ("The old man was very", "The young man was very"),
        }
    )

    def requests(self, texts: Texts) -> list[Request]:
        return [("compare", *(text.strip() for text in texts))]

    def draw(self, *results: list[Any]) -> Child:
        [rows] = results
        full = max((max(chances) for _, *chances in rows), default=1) or 1

        def wing(chance: float) -> Html:
            bar = tag("i", style=f"--length:{chance / full:.3f}")
            return tag("td", tag("div", bar, tag("span", percent(chance), class_="number")))

        left, right = (
            tag("th", f"{text}\N{NO-BREAK SPACE}…", scope="col", translate="no")
            for text in self.asked
        )
        head = tag("tr", left, tag("th", "next", scope="col"), right)
        body = [
            tag("tr", wing(a), tag("th", chip(text), scope="row"), wing(b)) for text, a, b in rows
        ]
        return tag("table", tag("thead", head), tag("tbody", body), class_="wings")
