"""A knob's slope, through a lookup so small that each line follows from the one above it.

The fox looks at itself and at the owl. It ought to find itself.
"""

from operator import mul
from typing import Any, NamedTuple

from ...draw.audit import verdict
from ...engine import Value
from ...ui.controls import button
from ...ui.figure import Figure, action, view
from ...ui.markup import Child, Html, join, tag
from ...ui.numbers import bracketed, brief
from ...ui.tables import row, table
from .making import EMBEDDINGS, MATRICES, group, made

NUDGE = 0.001
FOX, OWL = EMBEDDINGS["fox"], EMBEDDINGS["owl"]
WAYS = "across", "up"


class Knob(NamedTuple):
    role: str
    column: int
    row: int


KNOBS = [Knob(role, n, m) for role in ("query", "key") for n in range(2) for m in range(3)]


def chain(knob: Knob, nudge: float = 0.0) -> list[Value]:
    """The knob, the number that it feeds, the fox's lead over the owl, its share, and the loss."""
    weights = {k: Value(MATRICES[k.role][k.column][k.row] + nudge * (k == knob)) for k in KNOBS}

    def through(role: str, embedding: tuple[int, ...]) -> list[Value]:
        columns = ([weights[Knob(role, n, m)] for m in range(3)] for n in range(2))
        return [sum(map(mul, column, embedding), Value(0.0)) for column in columns]

    query = through("query", FOX)
    gap = [x - y for x, y in zip(through("key", FOX), through("key", OWL), strict=True)]
    lead = query[0] * gap[0] + query[1] * gap[1]
    share = lead.sigmoid()  # which is the softmax of two
    fed = (query if knob.role == "query" else gap)[knob.column]
    return [weights[knob], fed, lead, share, -share.log()]


class Check:
    nudge, felt = NUDGE, True

    def __init__(self, knob: Knob) -> None:
        self.knob, before = knob, chain(knob)
        before[-1].backward()
        self.amounts, self.backward_slope = [x.data for x in before], before[0].grad
        self.moves = [x.data - y for x, y in zip(chain(knob, NUDGE), self.amounts, strict=True)]
        self.loss_change = self.moves[-1]
        self.nudge_slope = self.loss_change / NUDGE

    def links(self) -> list[tuple[str, float, str]]:
        """For each line after the knob: its name, its slope on the line above, and why."""
        (role, column, n), share = self.knob, self.amounts[3]
        way, keys = WAYS[column], MATRICES["key"][column]
        gap, query = made("fox", keys) - made("owl", keys), made("fox", MATRICES["query"][column])
        if role == "query":
            fed = f"the query, {way}", FOX[n], f"the knob multiplies the fox’s {brief(FOX[n])}"
            other, why = gap, f"the two keys are {brief(gap)} apart, {way}"
        else:
            why = f"the knob multiplies the fox’s {brief(FOX[n])} and the owl’s {OWL[n]}"
            fed = f"fox’s key − owl’s, {way}", FOX[n] - OWL[n], why
            other, why = query, f"the query is {brief(query)} {way}"
        return [
            fed,
            ("fox’s match − owl’s", other, why),
            ("fox’s share", share * (1 - share), f"the shares: {share:.3f} × {1 - share:.3f}"),
            ("loss: the surprise", -1 / share, f"−1 ÷ {share:.3f}"),
        ]


class Nudge(Figure):
    number = 3

    def keep(self) -> object:
        return self.number

    def restore(self, kept: Any) -> None:
        self.pick(kept)

    @action
    def pick(self, number: str) -> None:
        self.number = int(number) % len(KNOBS)

    @view
    def choices(self) -> Html:
        def weight(knob: Knob) -> Html:
            n, shown = KNOBS.index(knob), brief(MATRICES[knob.role][knob.column][knob.row])
            name = f"{shown}: {knob.role}, row {knob.row + 1}, column {knob.column + 1}"
            return button(
                shown, "nudge.pick", value=n, aria_pressed=n == self.number, aria_label=name
            )

        def columns(role: str) -> Child:
            return [
                tag("div", tag("div", (weight(Knob(role, n, m)) for m in range(3))))
                for n in range(2)
            ]

        return join(group(f"weights for the {x}", columns(x), "", x) for x in ("query", "key"))

    @view
    def receipt(self) -> Html:
        check = Check(KNOBS[self.number])
        lines = [row("the knob", brief(check.amounts[0]), brief(NUDGE))]
        for (name, slope, why), amount, moved in zip(
            check.links(), check.amounts[1:], check.moves[1:], strict=True
        ):
            link = tag(
                "td", tag("span", why), tag("b", f"× {bracketed(brief(slope, 3))}"), colspan=3
            )
            lines += [tag("tr", link, class_="link"), row(name, brief(amount, 3), brief(moved, 3))]
        return table(("line", "amount", "moved by"), lines)

    @view
    def slopes(self) -> Html:
        return verdict(Check(KNOBS[self.number]))
