"""The reader's own rides, beside the valley that they make."""

from typing import Any, cast

from ....draw.chart import Place, Scale, still_axes, svg
from ....ui.controls import button, select, slider
from ....ui.figure import action, aside, drawing, view
from ....ui.markup import Html, join, tag
from ....ui.numbers import counted, fixed
from ....ui.work import Label
from . import scenery
from .flat_map import ABOVE, flat_axes, flat_map, small_terrain
from .on_walker import OnWalker
from .taxi import RIDES, Taxi
from .terrain import Terrain
from .valley import Valley

MOST_RIDES = 16
DISTANCES, FARES = Scale(0.1, Taxi.data.across.high), Taxi.data.up


def ride_names(rides: tuple[Place, ...]) -> dict[str, str]:
    return {str(n): f"{n + 1}: {km} km, paid {fixed(paid)}" for n, (km, paid) in enumerate(rides)}


class Rides(OnWalker):
    dragging = False

    def __init__(self, name: str, valley: Valley) -> None:
        super().__init__(name, valley.walker)
        self.valley = valley
        self.chosen = len(RIDES) - 1

    @property
    def taxi(self) -> Taxi:
        return cast(Taxi, self.walker.problem)

    @property
    def terrain(self) -> Terrain:
        """Coarse during a drag, to keep up with the hand."""
        return small_terrain("rides", self.taxi, nodes=21 if self.dragging else 49)

    def keep(self) -> object:
        return self.taxi.points

    def restore(self, kept: Any) -> None:
        self.change(*((float(km), float(paid)) for km, paid in kept))

    def work_label(self) -> Label | None:
        taxi = self.taxi
        if taxi.points == RIDES:
            return None
        own = [f"{km} km for {fixed(paid)}" for km, paid in taxi.points if (km, paid) not in RIDES]
        return Label("Your taxi rides", [counted(len(taxi.points), "ride"), *own], 5 * len(own))

    def change(self, *rides: Place) -> None:
        self.chosen = max(min(self.chosen, len(rides) - 1), 0)
        if rides != self.taxi.points:
            self.walker.change_problem(Taxi(rides))

    def place(self, km: float, paid: float) -> None:
        rides = list(self.taxi.points)
        ride = round(float(DISTANCES.clamp(km)), 1), round(round(FARES.clamp(paid) * 20) / 20, 2)
        rides[self.chosen : self.chosen + 1] = [ride]
        self.change(*rides)

    @action
    def choose(self, index: str) -> None:
        self.chosen = int(index)
        self.change(*self.taxi.points)

    @action
    def drag(self, phase: str, left: float, top: float, index: str) -> None:
        self.choose(index)
        self.dragging = phase == "move"
        if self.dragging:
            self.place(*Taxi.data.place(left, top))

    @action
    def set_distance(self, km: float) -> None:
        if self.taxi.points:
            self.place(km, self.taxi.points[self.chosen][1])

    @action
    def set_paid(self, paid: float) -> None:
        if self.taxi.points:
            self.place(self.taxi.points[self.chosen][0], paid)

    @action
    def add(self) -> None:
        """At the distance that is farthest from the other rides', and on the line."""
        rides = self.taxi.points
        if len(rides) < MOST_RIDES:
            km = max(
                DISTANCES.spread(30)[:-1], key=lambda x: min([9, *(abs(x - r[0]) for r in rides)])
            )
            self.chosen = len(rides)
            self.place(km, Taxi.guess(*self.walker.knobs, km))

    @action
    def remove(self) -> None:
        if set(self.taxi.points[self.chosen : self.chosen + 1]) - set(RIDES):
            self.put_aside()
        self.change(*(ride for n, ride in enumerate(self.taxi.points) if n != self.chosen))

    @action
    def restore_the_eight(self) -> None:
        self.put_aside()
        self.change(*RIDES)

    @action
    def jump(self) -> None:
        self.valley.send_to(self.taxi.best)

    @drawing
    def line(self) -> Html:
        return join(still_axes(Taxi.data, 3, 3), svg(self.model_line()))

    @drawing
    def marks(self) -> Html:
        return join(
            Taxi.data.handle(
                *ride,
                "ride chosen" if n == self.chosen else "ride",
                data_drag="rides.drag",
                data_value=n,
            )
            for n, ride in enumerate(self.taxi.points)
        )

    @aside
    def map(self) -> Html:
        terrain = self.terrain
        cross = scenery.text(terrain.locate(ABOVE, *self.taxi.best), "×", "best")
        cube = scenery.cube(terrain.locate(ABOVE, *self.walker.knobs))
        return join(flat_map(terrain), svg(cross if self.taxi.has_one_best_line else None, cube))

    @drawing
    def map_axes(self) -> Html:
        return flat_axes(self.taxi.knobs)

    @view
    def buttons(self) -> Html:
        count = len(self.taxi.points)
        return join(
            button("Jump to the answer", "rides.jump", class_="primary"),
            button("Add a ride", "rides.add", aria_disabled=count == MOST_RIDES),
            button("Remove ride", "rides.remove", aria_disabled=not count),
            button("Restore the eight", "rides.restore_the_eight"),
        )

    @drawing
    def editor(self) -> Html:
        if not self.taxi.points:
            return tag("p", "Add a ride first.")
        km, paid = self.taxi.points[self.chosen]
        return join(
            select("Ride", "rides.choose", ride_names(self.taxi.points), str(self.chosen)),
            slider(
                "Distance",
                "rides.set_distance",
                km,
                f"{km} km",
                min=0.1,
                max=DISTANCES.high,
                step=0.1,
            ),
            slider("Paid", "rides.set_paid", paid, fixed(paid), min=0, max=FARES.high, step=0.05),
        )

    @view
    def status(self) -> str:
        taxi = self.taxi
        if not taxi.points:
            return "With no rides, no line misses anything, so there is no single best line."
        if not taxi.has_one_best_line:
            which = "one ride" if len(taxi.points) == 1 else "every ride at one distance"
            return (
                f"With {which} there is no single best line: a higher fee makes up for a lower "
                "price exactly, so the valley is a level trough."
            )
        full = f" {MOST_RIDES} rides is the most." if len(taxi.points) == MOST_RIDES else ""
        best, floor = taxi.in_words(taxi.best), fixed(taxi.floor)
        return f"The best line (×) has {best}, and a loss of {floor}.{full}"
