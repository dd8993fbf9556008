"""Talk to it, with the die under every token of its latest reply, and the hidden text on show."""

import math
from functools import lru_cache
from typing import Any

from ....draw.tokens import percent, spoken
from ....ui.controls import button, readout
from ....ui.figure import Figure, Redraw, action, drawing, view
from ....ui.host import Host
from ....ui.markup import Child, Html, join, tag
from ....ui.numbers import counted
from ....ui.refusal import Refusal, quoted
from ....ui.work import Label
from ..model import Answer, Model
from .instrument import provenance
from .parts import Message, die, go_and_stop, said, speech, text_of
from .tailor import Tailor

BOX, EXAMPLE = "chat/message", "Why is the sky blue?"
LONGEST_REPLY, MOST_LETTERS = 300, 20_000
SAVED_EVERY = 20  # tokens


class Chat(Figure):
    """It opens on a recorded exchange, which is no part of the reader's chat."""

    def __init__(self, host: Host, model: Model, tailor: Tailor) -> None:
        self.host, self.model, self.tailor = host, model, tailor
        self.turns: list[Message] = []  # all but a reply that is still the `latest`
        self.latest: Answer | None = None
        self.ringed: int | None = None
        self.is_cleared = self.is_patched = False
        self.saved = 0, 0

    async def get_ready(self) -> None:
        self.example = self.model.ask(self.request([said("user", EXAMPLE)], False), self.notice)

    def request(self, turns: list[Message], is_patched: bool) -> tuple[Any, ...]:
        return "reply", turns, LONGEST_REPLY, is_patched

    @property
    def all_turns(self) -> list[Message]:
        reply = text_of(self.latest.items) if self.latest else ""
        return [*self.turns, said("assistant", reply)] if reply else self.turns

    @property
    def is_example(self) -> bool:
        return not (self.turns or self.is_cleared)

    @property
    def items(self) -> list[Any]:
        answer = self.example if self.is_example else self.latest
        return answer.items if answer else []

    @property
    def is_busy(self) -> bool:
        return bool(self.latest and not self.latest.is_done)

    def keep(self) -> object:
        return {"version": 1, "turns": self.all_turns}

    def is_worth_saving(self) -> bool:
        """A reply that is growing is stored only now and then."""
        stretch = len(self.turns), len(self.items) // SAVED_EVERY
        before, self.saved = self.saved, stretch
        return not self.is_busy or stretch != before

    def restore(self, kept: Any) -> None:
        turns = [said(str(turn["role"]), str(turn["content"])) for turn in kept["turns"]]
        self.halt()
        self.turns, self.latest, self.ringed = turns, None, None

    def work_label(self) -> Label | None:
        if not self.turns:
            return None
        mine = [turn["content"] for turn in self.turns if turn["role"] == "user"] or [""]
        details = [quoted(mine[0]), counted(len(mine), "message")]
        return Label("A chat with the real model", details, 20 * len(mine))

    def halt(self) -> None:
        if self.latest:
            self.model.drop(self.latest)

    def notice(self) -> None:
        if self.latest and self.latest.problem:  # the message goes back, to be changed
            self.problem, self.latest = self.latest.problem, None
            message = self.turns.pop()["content"]
            self.host.store.put(BOX, message + self.host.store.typed(BOX, ""))
        self.training = self.is_busy  # so that another tab cannot cut a reply short
        self.touch(Redraw.ITSELF if self.is_busy else Redraw.GROUP)

    @action
    def send(self) -> None:
        message = self.host.store.typed(BOX, "").strip()
        if not self.model.is_ready:
            is_off = self.model.state == "off"
            raise Refusal("Load the model first." if is_off else "The model is still loading.")
        if not message and self.is_busy:  # the second half of a double click
            return
        if not message:
            raise Refusal("Type a message first.")
        if len(message) > MOST_LETTERS:
            raise Refusal(f"That is more than it can hold. Keep under {MOST_LETTERS:,} letters.")
        self.is_patched = self.tailor.dress()
        self.halt()
        self.turns, self.latest, self.ringed = [*self.all_turns, said("user", message)], None, None
        self.host.store.put(BOX, None)
        self.latest = self.model.ask(self.request(self.turns, self.is_patched), self.notice)
        self.notice()

    @action
    def stop(self) -> None:
        self.halt()

    @action
    def new(self) -> None:
        self.halt()
        self.put_aside()
        self.turns, self.latest, self.ringed, self.is_cleared = [], None, None, True

    @property
    def place(self) -> int:
        """Of the ringed token among the items, where the first is not a token."""
        last = len(self.items) - 1
        return min(self.ringed or (last if self.is_busy else 1), last)

    @action
    def look(self, place: str) -> Redraw:
        self.ringed = int(place)
        return Redraw.ITSELF

    @action
    def move(self, right: str | float, *_: object) -> Redraw:
        self.ringed = max(self.place + int(right), 1)
        return Redraw.ITSELF

    @view
    def buttons(self) -> Html:
        return join(
            go_and_stop("Send", "chat.send", self.is_busy),
            button("New chat", "chat.new"),
        )

    @view
    def earlier(self) -> Html:
        turns = [said("user", EXAMPLE)] if self.is_example else self.turns
        if self.is_reply_kept:
            turns = turns[:-1]
        return join(speech(turn["content"], class_=turn["role"]) for turn in turns)

    @property
    def is_reply_kept(self) -> bool:
        """As after a reload, when its text is known and its dice are not."""
        return bool(self.turns) and self.turns[-1]["role"] == "assistant"

    @view
    def reply(self) -> Html:
        if self.is_reply_kept:
            return join(self.turns[-1]["content"])
        place = self.place
        return join(
            token(n, text, faces[0][1], n == place)
            for n, (text, faces) in enumerate(self.items[1:], 1)
        )

    @view
    def chances(self) -> Child:
        if len(self.items) < 2:
            return tag("p", "The die of each new token will show here.", class_="when")
        _, faces = self.items[self.place]
        heading = f"Token {self.place}: it took {spoken(faces[0][0])}, at {percent(faces[0][1])}"
        return join(tag("p", heading, class_="when"), die(faces, marked=0))

    @view
    def readouts(self) -> Html:
        read = self.items[0]["tokens"] if self.items else 0
        return join(
            readout("tokens read", "read", str(read)),
            readout("tokens written", "written", str(max(len(self.items) - 1, 0))),
        )

    @drawing
    def hidden(self) -> Html:
        if not self.items:
            return join("Send a message to see it.")
        runs = self.items[0]["shown"]
        return join(tag("b", text) if is_marker else text for text, is_marker in runs)

    @view
    def source(self) -> Html:
        answer = self.example if self.is_example else self.latest
        if not answer:
            return Html()
        notes = []
        if self.items and (dropped := self.items[0]["dropped"]):
            notes.append(
                f" To fit its context, it was not shown the oldest {dropped} of the turns."
            )
        if len(self.items) > LONGEST_REPLY:
            notes.append(f" A reply is cut off at {LONGEST_REPLY} tokens.")
        if self.is_patched and answer is self.latest:
            notes.append(" This reply is with your patch from section 9.")
        return join(provenance(self.model, [answer]), notes)


@lru_cache(maxsize=2 * LONGEST_REPLY)  # a growing reply is drawn again on every frame
def token(place: int, text: str, chance: float, is_ringed: bool) -> Html:
    """Coloured by surprise. Even a favourite can be a long shot."""
    strength = min(-math.log(max(chance, 1e-4)) / 4, 1)
    style, class_ = f"--strength:{strength:.2f}", "ringed" if is_ringed else None
    return tag("span", text, style=style, class_=class_, data_value=place)
