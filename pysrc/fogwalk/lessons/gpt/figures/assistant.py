"""One model's replies, before and after it is tuned to answer."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

from ....ui.controls import select
from ....ui.figure import action, view
from ....ui.host import Host
from ....ui.markup import Html, join, tag
from ....ui.numbers import NOTHING
from ....ui.refusal import quoted
from ....ui.tables import row, table
from ....ui.training_figure import TrainingFigure
from ....ui.work import Label
from ...question import Experiment, Finding
from ..dragons import (
    COACHED,
    DRAGONS,
    PROMPTS,
    READING,
    STRANGERS,
    TOPICS,
    TUNING,
    UNCOACHED,
    Reply,
    fact,
    new_school,
    replies_of,
    statement,
)
from .parts import manuscript

STAGES = {"read": "After reading", "tuned": "After tuning"}
GROUPS = {
    "Questions that were in the tuning": COACHED,
    "Questions on others in the book": UNCOACHED,
    "Questions on the never described": STRANGERS,
}
VERDICTS = {
    "asks": "More questions, and no answer.",
    "true": "That is what the book says.",
    "made up": "Made up: the book never says.",
    "false": "That is not what the book says.",
    "other": "It gives no fact.",
}


class Assistant(TrainingFigure):
    on_workers = True
    replies: dict[str, dict[str, Reply]]  # by stage, and then by prompt

    def __init__(self, host: Host) -> None:
        super().__init__("assistant", host)
        self.dragon, self.form = COACHED[0], "home"
        self.begin()

    def begin(self) -> None:
        self.wanted, self.replies, self.school = "read", {}, new_school()

    def keep(self) -> object:
        """Replies and no knobs. The same seed makes the same model again in seconds."""
        return [self.dragon, self.form, self.replies]

    @action  # for paper, which shows a recorded run
    def restore(self, kept: Any) -> None:
        dragon, form, replies = kept
        if not self.training and dragon in DRAGONS and form in PROMPTS:
            self.clear()
            self.dragon, self.form = dragon, form
            self.replies = {s: {p: Reply(*r) for p, r in replies[s].items()} for s in replies}

    def work_label(self) -> Label | None:
        stages = [STAGES[stage].lower() for stage in STAGES if stage in self.replies]
        return Label("Replies about dragons", stages, 5 * len(stages)) if stages else None

    @property
    def coming(self) -> str:
        return "tuned" if [*self.replies] == ["read"] else "read"

    @property
    def train_label(self) -> str:  # type: ignore[override]
        return "Tune on answers" if self.coming == "tuned" else "Read the book"

    @property
    def done(self) -> bool:
        return "tuned" in self.replies

    @action
    def train(self) -> None:
        if self.done:
            self.reset()
        self.teach(self.coming)

    @action
    def teach(self, stage: str) -> None:
        """Tuning needs a model that has read the book, so it sees to that first."""
        if stage not in self.replies:
            self.wanted = max(self.wanted, stage, key=[*STAGES].index) if self.training else stage
            super().train()

    @action
    def ask(self, what: str, choice: str) -> None:
        if what == "dragon":
            self.dragon = choice
        else:
            self.form = choice

    def plan(self) -> Iterator[object]:
        for stage in READING, TUNING:
            yield from self.school.teach(stage)
            if stage.name not in self.replies:
                writer = yield from self.school.ready_writer(stage)
                self.replies[stage.name] = yield from replies_of(writer)
            if stage.name == self.wanted:
                return

    def reply(self, stage: str, dragon: str, form: str) -> Reply:
        return self.replies[stage][PROMPTS[form].format(dragon)]

    def verdict(self, stage: str, dragon: str, form: str) -> str:
        text = self.reply(stage, dragon, form).text
        topics = [form] if form in TOPICS else [*TOPICS]
        said = [
            (t, word) for t in topics for word in TOPICS[t].choices if statement(t, word) in text
        ]
        if not said:
            return "asks" if "?" in text else "other"
        if dragon in STRANGERS:
            return "made up"
        return "true" if all(fact(dragon, topic) == word for topic, word in said) else "false"

    def trial(self, stage: str, dragon: str, prompt: str, options: dict[str, str]) -> Experiment:
        def run() -> None:
            self.dragon, self.form = dragon, "home"
            self.teach(stage)

        def observe() -> Finding | None:
            if stage not in self.replies:
                return None
            story = f"It replied {quoted(self.reply(stage, dragon, 'home').text, 80)}"
            verdict = self.verdict(stage, dragon, "home")
            return Finding(verdict if verdict in options else None, story)

        return Experiment(prompt, options, run, observe)

    def before_tuning(self) -> Experiment:
        prompt = f"It has read the book, and you ask where {COACHED[0]} lives. What will it do?"
        options = {"true": "Answer", "asks": "Ask a question", "false": "Get it wrong"}
        return self.trial("read", COACHED[0], prompt, options)

    def about_a_stranger(self) -> Experiment:
        prompt = f"The book never says where {STRANGERS[0]} lives. What will the tuned model do?"
        options = {"other": "Say nothing", "asks": "Ask a question", "made up": "Name a place"}
        return self.trial("tuned", STRANGERS[0], prompt, options)

    @view
    def status(self) -> str:
        if self.hold_up:
            return self.hold_up
        if self.training:
            is_tuning = self.wanted == "tuned" and self.school.age(READING) == READING.steps
            return "Tuning…" if is_tuning else "Reading the book…"
        if self.wanted not in self.replies and self.school.moments:
            return "Paused."
        return ("Its knobs are random.", "It has read the book.", "It is tuned.")[len(self.replies)]

    @view
    def prompts(self) -> Html:
        forms = {form: text.format(self.dragon) for form, text in PROMPTS.items()}
        return join(
            select("Dragon", "assistant.ask:dragon", {d: d for d in DRAGONS}, self.dragon),
            select("Prompt", "assistant.ask:form", forms, self.form),
        )

    @view
    def answers(self) -> Html:
        def card(stage: str, title: str) -> Html:
            text, note = "…", "Not yet."
            if stage in self.replies:
                text, chance = self.reply(stage, self.dragon, self.form)
                verdict = self.verdict(stage, self.dragon, self.form)
                note = VERDICTS[verdict]
                if self.form in TOPICS and verdict in ("true", "false", "made up"):
                    note += f" Every word had a chance of {math.floor(100 * chance)}% or more."
            prompt = tag("b", PROMPTS[self.form].format(self.dragon))
            words = manuscript(prompt, " ", tag("span", text, data_readout=stage))
            return tag(
                "div",
                tag("p", tag("b", title), class_="when"),
                words,
                tag("p", note, class_="status"),
            )

        return join(card(*each) for each in STAGES.items())

    @view
    def marks(self) -> Html:
        def score(stage: str, group: tuple[str, ...], forms: Iterable[str]) -> str:
            if stage not in self.replies:
                return NOTHING
            verdicts = [self.verdict(stage, dragon, form) for dragon in group for form in forms]
            if group is STRANGERS:
                return f"{verdicts.count('made up')} of {len(verdicts)} made up"
            return f"{verdicts.count('true')} of {len(verdicts)} right"

        def line(title: str, group: tuple[str, ...], forms: Iterable[str]) -> Html:
            scores = (score(stage, group, forms) for stage in STAGES)
            return row([title, tag("small", ", ".join(group))], *scores)

        rows = [line(title, group, TOPICS) for title, group in GROUPS.items()]
        rows.append(line("Stories of the never described", STRANGERS, ["story"]))
        return table(["Prompts", *STAGES.values()], rows, "figures")
