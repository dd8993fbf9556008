"""One ride's loss as a till receipt, with its slopes found by a nudge and by going backward."""

import math
from typing import NamedTuple

from ....draw.chart import Place
from ....engine import Value
from ....ui.controls import radios, select
from ....ui.figure import Figure, action, view
from ....ui.markup import Html, join, tag
from ....ui.numbers import bracketed, fixed, money
from .rides import ride_names
from .walk import Walker

CENT = 0.01
BLANK = "?"


class Bill(NamedTuple):
    """The lines of the receipt, from the top."""

    price: Value
    meter: Value
    fee: Value
    guess: Value
    miss: Value
    loss: Value


def ring_up(knobs: Place, ride: Place) -> Bill:
    (fee, price), (distance, paid) = map(Value, knobs), ride
    meter = distance * price
    guess = meter + fee
    miss = guess - paid
    loss = miss * miss
    loss.backward()
    return Bill(price, meter, fee, guess, miss, loss)


def nudge_slope(before: Bill, after: Bill) -> float:
    return (after.loss.data - before.loss.data) / CENT


LINES = len(Bill._fields)


class Receipt(Figure):
    def __init__(self, walker: Walker) -> None:
        self.walker = walker
        self.rides, self.chosen, self.knob = walker.problem.points, 0, "price"
        self.clear()

    @property
    def ride(self) -> Place:
        return self.walker.problem.points[self.chosen]

    def follow(self) -> None:
        """Stay with the same ride, whether it is dragged or others come and go."""
        before, self.rides = self.rides, self.walker.problem.points
        ride = before[self.chosen] if before else None
        if len(before) == len(self.rides) or ride in self.rides[self.chosen : self.chosen + 1]:
            return
        if ride in self.rides:
            self.chosen = self.rides.index(ride)
        else:
            self.chosen = 0
            self.clear()

    @action
    def clear(self) -> None:
        # Lines filled in so far. A fraction counts as a whole line, with time to read it.
        self.nudged = self.sloped = 0.0
        self.playing = False

    @action
    def nudge(self) -> None:
        self.nudged, self.playing = 0.01, True

    @action
    def backward(self) -> None:
        """Pressing again hurries it along."""
        self.sloped, self.playing = min(math.ceil(self.sloped) + 0.01, LINES), True

    def tick(self, seconds: float, reduced_motion: bool) -> None:
        seconds = math.inf if reduced_motion else seconds
        if self.nudged:
            self.nudged = min(self.nudged + seconds / 0.2, LINES)
        if self.sloped:
            self.sloped = min(self.sloped + seconds / 0.65, LINES)
        if self.sloped > LINES - 1:
            self.nudged = self.sloped = LINES  # the two answers end up side by side
        self.playing = any(0 < lines < LINES for lines in (self.nudged, self.sloped))

    @action
    def choose_ride(self, index: str) -> None:
        self.chosen = int(index)

    @action
    def choose_knob(self, knob: str) -> None:
        self.knob = knob

    def bills(self) -> tuple[Bill, Bill]:
        """As things stand, and after the nudge."""
        fee, price = self.walker.knobs
        nudged = (fee + CENT, price) if self.knob == "fee" else (fee, price + CENT)
        return ring_up((fee, price), self.ride), ring_up(nudged, self.ride)

    @view
    def heading(self) -> str:
        if not self.walker.problem.points:
            return "No rides, so no receipt"
        return f"Ride {self.chosen + 1} · {self.ride[0]} km · paid {fixed(self.ride[1])}"

    @view
    def lines(self) -> Html:
        if not self.walker.problem.points:
            return Html()
        (bill, nudged), (km, paid) = self.bills(), self.ride
        miss, back = bracketed(money(bill.miss.data)), bracketed(money(bill.meter.grad))
        words = [
            ("price", "", f"The meter moves {km} times as far as the price: {km}\xa0×\xa0{back}."),
            ("meter", f"{km} × price", "The other part of that sum, so the same slope again."),
            ("fee", "", "Part of a sum. Move it, and the guess moves just as far: same slope."),
            ("guess", "meter + fee", "Move the guess, and the miss moves just as far: same slope."),
            (
                "miss",
                f"guess − {fixed(paid)}",
                f"It is used twice in the line below: 2\xa0×\xa0{miss}.",
            ),
            ("loss", "miss × miss", "Start here. The loss moves one for one with itself."),
        ]
        rows = []
        for index, (name, working, reason) in enumerate(words):
            value, moved = bill[index], nudged[index].data - bill[index].data
            known = LINES - index <= math.ceil(self.sloped)
            slope = money(value.grad)
            shown = tag("span", slope if known else BLANK, data_readout=f"{name}-slope")
            change = ("+" if moved > 0 else "") + money(moved, 6) if moved else ""
            role = {"price": "weight", "fee": "bias", "loss": "loss"}.get(name)
            rows.append(
                tag(
                    "tr",
                    tag("th", tag("b", name, class_=role), tag("small", working), scope="row"),
                    tag("td", money(value.data), class_=role),
                    tag("td", change if index < self.nudged else "", class_="moved"),
                    tag("td", shown, tag("span", slope, class_="on-paper"), class_="slope"),
                    tag("td", reason, class_="reason"),
                    class_=("known " if known else "") + ("total" if name == "loss" else ""),
                )
            )
        return join(rows)

    @view
    def verdict(self) -> Html:
        working, estimate, exact = "", BLANK, BLANK
        if self.walker.problem.points:
            bill, nudged = self.bills()
            if self.nudged == LINES:
                working = f"{money(nudged.loss.data - bill.loss.data, 6)} ÷ {CENT} = "
                estimate = fixed(nudge_slope(bill, nudged), 4)
            if self.sloped == LINES:
                exact = money(getattr(bill, self.knob).grad)
        by_nudge = tag("dd", working, tag("b", estimate, data_readout="nudge-slope"))
        return join(
            tag("div", tag("dt", f"The {self.knob}’s slope, by nudging"), by_nudge),
            tag("div", tag("dt", "By going backward"), tag("dd", tag("b", exact))),
        )

    @view
    def gap(self) -> str:
        """For the prose."""
        if not self.walker.problem.points:
            return "A nudge is always a little off, because a cent is small but not tiny."
        bill, nudged = self.bills()
        exact = getattr(bill, self.knob).grad
        gap = abs(nudge_slope(bill, nudged) - exact)
        shows = " That stands out beside so gentle a slope." if gap > abs(exact) / 10 else ""
        return (
            f"The two answers differ by {money(gap)}, because a cent is small but not tiny.{shows}"
        )

    @view
    def status(self) -> str:
        if self.playing or not self.walker.problem.points or not self.nudged:
            return ""
        bill, nudged = self.bills()
        if self.sloped:
            return (
                f"The price’s slope is {money(bill.price.grad)}, the fee’s {money(bill.fee.grad)}."
            )
        return f"One cent on the {self.knob} makes the loss {money(nudged.loss.data, 6)}."

    @view
    def choices(self) -> Html:
        knobs = {"price": "The price", "fee": "The fee"}
        return join(
            select(
                "Ride",
                "receipt.choose_ride",
                ride_names(self.walker.problem.points),
                str(self.chosen),
            ),
            radios("Add the cent to", "receipt.choose_knob", knobs, self.knob),
        )
