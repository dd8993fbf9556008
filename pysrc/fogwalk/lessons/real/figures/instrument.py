"""What most figures here are: some text boxes, the requests that they make, and the answers."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from ....ui.controls import button
from ....ui.figure import Figure, Redraw, action, drawing, view
from ....ui.host import Host
from ....ui.markup import Child, Html, join, tag
from ....ui.refusal import Refusal, quoted
from ....ui.work import Label
from ..model import Answer, Model, Request
from .parts import go_and_stop

Texts = Sequence[str]
MOST_LETTERS = 4000


class Instrument(Figure):
    """It shows the answers for the texts that were last `asked`, which the boxes may have left."""

    title: ClassVar[str]
    boxes: ClassVar[Texts]  # their labels
    examples: ClassVar[Mapping[str, Texts]]  # what each puts in the boxes. All are recorded

    def __init__(self, name: str, host: Host, model: Model) -> None:
        self.name, self.host, self.model = name, host, model
        self.first = self.asked = tuple(next(iter(self.examples.values())))
        self.answers: list[Answer] = []

    def requests(self, texts: Texts) -> list[Request]:
        raise NotImplementedError

    def draw(self, *results: list[Any]) -> Child:
        """Each answer's items so far."""
        raise NotImplementedError

    async def get_ready(self) -> None:
        self.ask(self.first)

    def record(self, box: int) -> str:
        return f"{self.name}/{box}"

    @property
    def typed(self) -> tuple[str, ...]:
        store = self.host.store
        return tuple(store.typed(self.record(n), text) for n, text in enumerate(self.first))

    def work_label(self) -> Label | None:
        if (typed := self.typed) in map(tuple, self.examples.values()):
            return None
        return Label(self.title, [quoted(text) for text in typed if text], len("".join(typed)) / 3)

    def ask(self, texts: Texts) -> None:
        if max(map(len, texts)) > MOST_LETTERS:
            raise Refusal(f"A box here takes at most {MOST_LETTERS:,} letters.")
        requests = self.requests(texts)
        self.model.check_can_answer(*requests)
        self.halt()
        self.asked, self.answers = tuple(texts), []
        self.answers = [self.model.ask(request, self.notice) for request in requests]

    def notice(self) -> None:
        self.touch(Redraw.ITSELF if self.is_busy else Redraw.GROUP)

    def halt(self) -> None:
        for answer in self.answers:
            self.model.drop(answer)

    @property
    def is_busy(self) -> bool:
        return not all(answer.is_done for answer in self.answers)

    def results_for(self, example: str) -> list[list[Any]] | None:
        """For a question, once that example's are all here."""
        is_whole = all(x.is_done and not (x.is_cut_short or x.problem) for x in self.answers)
        is_shown = self.asked == tuple(self.examples[example])
        return [answer.items for answer in self.answers] if is_whole and is_shown else None

    @action
    def run(self) -> None:
        self.ask(self.typed)

    @action
    def stop(self) -> None:
        self.halt()

    @action
    def choose(self, example: str) -> None:
        self.put_aside()
        for n, text in enumerate(self.examples[example]):
            self.host.store.put(self.record(n), None if text == self.first[n] else text)
        self.run()

    @view
    def controls(self) -> Html:
        typed = self.typed
        examples = [
            button(name, f"{self.name}.choose", value=name, aria_pressed=tuple(texts) == typed)
            for name, texts in self.examples.items()
        ]
        listed = tag("div", tag("span", "Examples", class_="name"), examples, class_="row examples")
        return join(go_and_stop("Ask", f"{self.name}.run", self.is_busy), listed)

    @drawing
    def result(self) -> Html:
        if any(answer.problem for answer in self.answers):
            return Html()
        return join(self.draw(*(answer.items for answer in self.answers)))

    @view
    def alert(self) -> str:
        return self.problem or next((x.problem for x in self.answers if x.problem), "")

    @view
    def source(self) -> Html:
        stale = "It is not for the text above: press Ask." * (self.typed != self.asked)
        return join(provenance(self.model, self.answers), " ", stale)


def provenance(model: Model, answers: Sequence[Answer]) -> Html:
    """Whether a result is recorded or live, and how far it has got."""
    if waiting := [answer for answer in answers if not answer.is_done]:
        is_queued = all(map(model.is_queued, waiting))
        return join("Waiting for another figure…" if is_queued else "Working…")
    if any(answer.is_recorded for answer in answers):
        return join(tag("b", "Recorded", class_="stamp"), " from the same model and code.")
    if any(answer.problem for answer in answers):
        return Html()
    words = " and stopped early." if any(x.is_cut_short for x in answers) else " on your device."
    return join(tag("b", "Live", class_="stamp live"), words)
