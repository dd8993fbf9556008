"""A chat with the dragon model, beside the one text that it really is."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ....draw.tokens import chip, chips
from ....language.tokenizer import WORD
from ....ui.controls import button
from ....ui.figure import action, view
from ....ui.markup import Html, join, tag
from ....ui.numbers import counted
from ....ui.refusal import Refusal, quoted
from ...gpt.dragons import FOODS, HOMES
from ...school import END, School, Stage
from ..dragons import CONTEXT, LONGEST_ANSWER, UNKNOWN, Dragon, World
from .parts import empty
from .schooled import Schooled

FIRST_DRAGON = Dragon("Zog", "library", "socks")
LONGEST_QUESTION = CONTEXT - LONGEST_ANSWER - 3  # tokens: three markers go round it
MOST_LETTERS, LONGEST_WORD, MOST_TURNS = 300, 16, 50

world_with = lru_cache(maxsize=2)(World)


class Chat(Schooled):
    title = "A chat about dragons"
    remembered = ("dragon",)
    dragon: Sequence[str] = FIRST_DRAGON  # the one that is in the book

    @property
    def world(self) -> World:
        return world_with(Dragon(*self.dragon))

    @property
    def turns(self) -> list[tuple[str, list[int]]]:
        """Each question, and the tokens of its answer, which has none until it is written."""
        return list(self.results.get("turns", ()))

    def new_school(self) -> School:
        return School(self.world.words, CONTEXT, self.seed)

    def stages(self) -> dict[str, Stage]:
        return {"Reading the book": self.world.reading, "Tuning on chats": self.world.light_tuning}

    def made_by_hand(self) -> Sequence[str]:
        asked = [quoted(question) for question, _ in self.turns[:1]]
        return [*asked, counted(len(self.turns), "question")] if asked else ()

    def plan(self) -> Iterator[object]:
        for stage in self.stages().values():
            yield from self.school.teach(stage)
        self.school.forget(self.world.reading)
        yield from self.school.ready_writer(self.last)
        self.mark_done()
        self.answer()

    def typed_dragon(self) -> Dragon:
        boxes = FIRST_DRAGON._asdict().items()
        return Dragon(*(self.host.store.typed(f"chat/{box}", x).strip() for box, x in boxes))

    @action
    def train(self) -> None:
        if (dragon := self.typed_dragon()) != tuple(self.dragon):
            check(dragon)
            self.put_aside()
            self.dragon = dragon
            self.clear()
        super().train()

    @action
    def send(self) -> None:
        self.say(self.host.store.typed("chat/message", ""))
        self.host.store.put("chat/message", None)

    @action
    def say(self, question: str) -> None:
        if not (question := " ".join(question.split())):
            raise Refusal("Type a question first, or press one of ours.")
        if len(question) > MOST_LETTERS or len(self.world.encode(question)) > LONGEST_QUESTION:
            raise Refusal(
                f"That is too long. This model has room for {LONGEST_QUESTION} words and marks, "
                f"in {MOST_LETTERS} letters."
            )
        if len(self.turns) == MOST_TURNS:
            raise Refusal(f"This chat has {MOST_TURNS} questions. Press New chat.")
        if not (self.done or self.turns):
            self.train()
        self.results["turns"] = [*self.turns, (question, [])]
        if self.done:
            self.answer()
        else:
            super().train()

    @action
    def new_chat(self) -> None:
        if self.turns:
            self.put_aside()
            del self.results["turns"]

    def written_out(self) -> list[list[int]]:
        return [self.world.turn(question) + answer for question, answer in self.turns]

    def answer(self) -> None:
        for number, (question, answer) in enumerate(self.turns):
            if not answer:
                seen = self.world.in_view(self.written_out()[:number], question)
                answer += self.school.writer(self.last).likeliest(seen)

    def verdict(self) -> str:
        if self.typed_dragon() != tuple(self.dragon):
            return "Your dragon has changed. Press Train to have a new model read about it."
        return f"It has read the book, with {self.dragon[0]} in it, and is tuned. Ask away."

    @view
    def suggestions(self) -> Html:
        ours = "Where does Gale live?", "What does it eat?", f"Tell me what {self.dragon[0]} eats."
        return join(button(text, "chat.say", value=text, translate="no") for text in ours)

    @view
    def bubbles(self) -> Html:
        def exchange(question: str, answer: list[int]) -> Html:
            words = zip(WORD.findall(question), self.world.encode(question), strict=True)
            lacking = ", ".join(dict.fromkeys(quoted(w, 20) for w, t in words if t == UNKNOWN))
            text = self.world.words.decode([token for token in answer if token != END])
            return join(
                tag("p", question, class_="bubble user", dir="auto", translate="no"),
                lacking and tag("p", f"It has no token for {lacking}.", class_="lacking"),
                tag("p", text or "…", class_="bubble reply", translate="no"),
            )

        said = [exchange(*turn) for turn in self.turns]
        return tag("div", said) if said else empty("Nothing has been said yet.")

    @view
    def one_text(self) -> Html:
        if not self.turns:
            return empty("The same chat will appear here, as tokens.")
        *earlier, latest = self.written_out()
        question, answer = self.turns[-1]
        tokens = [token for turn in (*earlier, latest) for token in turn]
        first_written = len(tokens) - len(answer)
        first_seen = first_written - len(self.world.in_view(earlier, question)) + 1

        def drawn(place: int, token: int) -> Html:
            look = "faint" if place < first_seen else "blank" if token == UNKNOWN else ""
            tint = 0.6 if place >= first_written else None
            marker = "marker" if token < UNKNOWN else ""
            return chip(self.world.words.show(token), tint=tint, class_=f"{look} {marker}")

        return chips(drawn(*each) for each in enumerate(tokens))


def check(dragon: Dragon) -> None:
    for box, word in dragon._asdict().items():
        if len(word) > LONGEST_WORD or WORD.findall(word) != [word]:
            raise Refusal(f"Give its {box} as one word, of up to {LONGEST_WORD} letters.")
        if word.lower() in World().numbers and (box == "name" or word.lower() not in HOMES + FOODS):
            raise Refusal(f"The book has another use for {quoted(word)}. Choose a different {box}.")
    if len({word.lower() for word in dragon}) < len(dragon):
        raise Refusal("Use three different words for your dragon.")
