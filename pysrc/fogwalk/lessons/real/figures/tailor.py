"""Teach it a manner: a patch is tuned on the reader's replies, kept in My work, and tried."""

from base64 import b64decode
from types import MappingProxyType
from typing import Any

from ....draw.chart import Chart, Scale, svg
from ....ui.controls import button, checkbox, readout
from ....ui.figure import action, drawing, view
from ....ui.host import Host
from ....ui.markup import Child, Html, join
from ....ui.numbers import NOTHING, counted, fixed
from ....ui.refusal import Refusal, quoted
from ....ui.work import Card, Files, Label
from ..model import STEPS, Answer, Model, Request
from .instrument import Instrument, Texts, provenance
from .parts import Message, go_and_stop, replies, said

PIRATE = """\
What is the capital of France?
Arr, it be Paris, matey!

How many legs has a spider?
Arr, it be eight, matey!

What colour is grass?
Arr, grass be green, matey!

Who wrote Hamlet?
Arr, that be Shakespeare, matey!

What do bees make?
Arr, they be makin' honey, matey!"""
PATCH, LENGTH, MOST_PAIRS = "my-patch.zip", 40, 10


def chats_in(text: str) -> list[list[Message]]:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not lines or len(lines) % 2:
        last = f", and {quoted(lines[-1])} has no reply" if lines else ""
        raise Refusal(f"Write a question on one line and its reply on the next{last}.")
    if len(lines) > 2 * MOST_PAIRS:
        raise Refusal(f"Give at most {MOST_PAIRS} replies here. fogwalk tune takes any number.")
    pairs = zip(lines[::2], lines[1::2], strict=True)
    return [[said("user", question), said("assistant", reply)] for question, reply in pairs]


def tuning_of(card: Card | None) -> Answer:
    """The losses that led to a kept patch."""
    answer = Answer([float(loss) for loss in card.label.extra or ()] if card else [])
    answer.is_recorded = False
    return answer


class Tailor(Instrument):
    """With no patch of the reader's, it shows the recorded run, whose patch was not kept."""

    title = "Replies to tune the real model on"
    boxes = "Questions and your replies, line by line", "A new question"
    examples = MappingProxyType({"A pirate": (PIRATE, "What is the capital of Japan?")})

    def __init__(self, name: str, host: Host, model: Model) -> None:
        super().__init__(name, host, model)
        self.card: Card | None = None  # of the patch in use
        self.is_on = False  # in the chat
        self.tuning = Answer([])

    async def get_ready(self) -> None:
        self.tuning = self.model.ask(("tune", chats_in(PIRATE)), self.notice)
        await super().get_ready()

    def keep(self) -> object:
        return {"version": 1, "patch": self.card and self.card.id, "on": self.is_on}

    def restore(self, kept: Any) -> None:
        cards = (card for card in self.host.work.cards(self.name) if card.id == kept["patch"])
        self.take_up(next((card for card in cards if PATCH in card.files), None), bool(kept["on"]))

    def take_back(self, card: Card, files: Files) -> None:
        self.put_aside()
        for n, first in enumerate(self.first):
            text = str(files.get(self.record(n), first))
            self.host.store.put(self.record(n), None if text == first else text)
        if PATCH in files:
            self.take_up(card, self.is_on)

    def take_up(self, card: Card | None, is_on: bool) -> None:
        if card != self.card:
            self.halt()
            self.tuning, self.answers = tuning_of(card), []
        self.card, self.is_on = card, is_on and card is not None

    def patch(self) -> bytes:
        content = self.card and self.host.work.peek(self.card, PATCH)
        if not isinstance(content, bytes):
            raise Refusal("There is no patch yet. Press Tune.")
        return content

    def dress(self) -> bool:
        """Whether the chat's next reply is to be patched. If so, the model is handed the patch."""
        if self.is_on:
            self.model.put_on(self.patch())
        return self.is_on

    def requests(self, texts: Texts) -> list[Request]:
        if self.model.is_ready:
            self.model.put_on(self.patch())
        elif self.card:
            raise Refusal("Load the model to try your patch.")
        asked = [said("user", texts[1].strip())]
        return [("reply", asked, LENGTH, is_patched) for is_patched in (False, True)]

    def halt(self) -> None:
        self.model.drop(self.tuning)
        super().halt()

    @property
    def is_busy(self) -> bool:
        return not self.tuning.is_done or super().is_busy

    @action
    def run(self) -> None:
        if not self.training:  # asking would end the tuning
            self.tuning.problem = ""
            super().run()

    @action
    def tune(self) -> None:
        if not self.model.is_ready:
            raise Refusal("Load the model first. The result below was recorded.")
        request = "tune", chats_in(self.typed[0])
        self.halt()
        self.tuned_on, self.answers = self.typed, []
        self.tuning = self.model.ask(request, self.notice_tuning)
        self.notice_tuning()

    def notice_tuning(self) -> None:
        items, self.training = self.tuning.items, not self.tuning.is_done
        if self.tuning.is_cut_short and self.card:  # the earlier patch stays in use
            self.tuning = tuning_of(self.card)
        elif items and isinstance(items[-1], str) and self.tuning.is_done:
            self.keep_patch(b64decode(items.pop()))
            self.ask(self.tuned_on)
        self.notice()

    def keep_patch(self, patch: bytes) -> None:
        chats, losses = chats_in(self.tuned_on[0]), self.tuning.items
        details = [quoted(chats[0][1]["content"]), counted(len(chats), "example")]
        label = Label("A patch for the real model", details, 60, PATCH, losses)
        texts = {self.record(n): text for n, text in enumerate(self.tuned_on)}
        self.card = self.host.work.put_aside(self.name, label, {PATCH: patch, **texts})

    @action
    def switch(self, is_on: bool) -> None:
        if is_on:
            self.patch()
        self.is_on = is_on

    @action
    def download(self) -> None:
        self.host.download(PATCH, self.patch())

    @view
    def controls(self) -> Html:
        return join(
            go_and_stop("Tune", f"{self.name}.tune", self.is_busy),
            button("Ask", f"{self.name}.run", aria_disabled=self.is_busy or not self.card),
            button("Save the patch", f"{self.name}.download", aria_disabled=not self.card),
            checkbox("Use it in the chat", f"{self.name}.switch", self.is_on),
        )

    @drawing
    def curve(self) -> Html:
        losses = self.tuning.items[:STEPS]
        chart = Chart(
            Scale(0, STEPS, "step"), Scale(0, max([1, *losses]) * 1.1, "loss on your replies")
        )
        return svg(chart.axes(4, 4), chart.line(enumerate(losses, 1), "loss"))

    @view
    def readouts(self) -> Html:
        losses = self.tuning.items[:STEPS]
        loss = fixed(losses[-1]) if losses else NOTHING
        return join(
            readout("steps", "steps", str(len(losses))), readout("loss", "loss", loss, "loss")
        )

    def draw(self, *results: list[Any]) -> Child:
        return replies(results, LENGTH, "Without the patch", "With the patch")

    @view
    def alert(self) -> str:
        return self.tuning.problem or super().alert()

    @view
    def source(self) -> Html:
        if self.card and not self.answers and not self.is_busy:
            return join("Your patch is kept in My work. Press Ask to try it.")
        is_other = self.tuning.is_recorded and self.typed != self.first
        stale = " It is for our own replies and question." * is_other
        return join(provenance(self.model, [self.tuning, *self.answers]), stale)
