"""Going back: to an earlier moment of this run, or to earlier work."""

from ...training.history import Moment
from ...ui.controls import button, slider
from ...ui.figure import action, view
from ...ui.markup import Html, join, tag
from ..keeping.shelf import ITEMS, Card
from ..lab import Lab
from .base import LabFigure
from .explanations import explained


def listed(lab: Lab) -> list[Card]:
    """What is in hand is left out, unless it was brought back from here.

    Then it keeps its place, so that the second click of a double click finds the same button.
    """
    cards = lab.shelf.cards.values()
    return [c for c in cards if c.name == lab.brought_back or not lab.is_in_hand(c.name)]


class Runs(LabFigure):
    still = True

    def reachable(self) -> list[Moment]:
        return [moment for moment in self.lab.run.history if moment.knobs]

    def hear(self, key: str) -> None:
        if key.startswith(ITEMS):
            self.lab.shelf.hear(key)
            self.lab.logbook.hear(key.removeprefix(ITEMS))

    @action
    def rewind(self, index: float) -> None:
        self.lab.bench.finish_building()
        moments = self.reachable()
        self.lab.rewind(moments[min(int(index), len(moments) - 1)])

    @action
    async def bring_back(self, name: str) -> None:
        await self.lab.bring_back(name)

    @view
    def scrubber(self) -> Html:
        moments, epoch, training = self.reachable(), self.lab.run.now.age, self.lab.coach.training
        last = max(len(moments) - 1, 1)
        index = last if training else sum(moment.age < epoch for moment in moments)
        shown = "now" if training else f"epoch {epoch}"
        control = slider("Rewind", "runs.rewind", index, shown, "muted", min=0, max=last, step=1)
        return explained("Rewind", control)

    @view
    def earlier(self) -> Html:
        items = []
        for number, card in enumerate(listed(self.lab), 1):
            in_hand = self.lab.is_in_hand(card.name)
            words = "In use" if in_hand else "Bring back"
            name = f"{words}{':' * in_hand} {card.kind} {number}"
            control = button(
                words,
                "runs.bring_back",
                value=card.name,
                aria_label=name,
                aria_disabled=in_hand or None,
            )
            items.append(tag("li", tag("span", card.label), control))
        return join(tag("h2", "Earlier runs"), tag("ol", items)) if items else Html()
