"""A close look: one neuron's knobs, and one point's receipt."""

import math
from itertools import pairwise

from ...draw.audit import receipt, sources, verdict
from ...draw.chart import svg
from ...draw.wiring import Node
from ...training.audit import Audit, KnobPlace
from ...training.run import BlewUp
from ...ui.controls import select
from ...ui.figure import Redraw, action, aside, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import brief, fixed
from ...ui.refusal import Refusal, quoted
from ..data.names import short_names
from ..lab import Lab
from .base import LabFigure, read_typed, stamped, typed
from .diagram import Diagram
from .explanations import explained

LIVE_RECEIPT_KNOBS = 60  # a receipt is plain Python, so a larger one waits for a pause
MOST_RECEIPT_INPUTS, MOST_FIELDS = 100, 40


class Inspector(LabFigure):
    def __init__(self, lab: Lab, diagram: Diagram) -> None:
        super().__init__(lab)
        self.diagram = diagram
        self.point = self.place = 0

    def subject(self) -> object:
        return self.lab.run.task.sizes, self.lab.run.task.input_names

    def knob_labels(self) -> list[str]:
        run, node = self.lab.run, self.diagram.chosen_node()
        names = sources(run.model, node.column - 1, short_names(tuple(run.task.input_names), 24))
        return [*(f"Weight on {name}" for name in names), "Bias"]

    def places_of(self, node: Node) -> range:
        """Where a neuron's weights and bias are among all the knobs."""
        sizes = self.lab.run.task.sizes
        each = sizes[node.column - 1] + 1
        before = sum((inputs + 1) * count for inputs, count in pairwise(sizes[: node.column]))
        return range(before + node.row * each, before + (node.row + 1) * each)

    @action
    def set_knob(self, place: str, text: str) -> None:
        number = read_typed(text, "A knob", 1000)
        self.lab.bench.finish_building()
        try:
            for index in self.places_of(self.diagram.chosen_node())[int(place) :][:1]:
                self.lab.set_knob(index, number)
        except BlewUp:
            raise Refusal(f"A knob of {brief(number)} would make the loss blow up.") from None

    @action
    def choose_knob(self, place: str) -> None:
        self.place = int(place)

    @action
    def choose_point(self, text: str) -> None:
        count = self.lab.run.task.data.size
        if not (text.strip().isdecimal() and len(text) < 9 and 1 <= int(text) <= count):
            raise Refusal(f"Points are numbered from 1 to {count}, not {quoted(text)}.")
        self.point = int(text) - 1

    @action
    def pick(self, phase: str, left: float, top: float, _value: str) -> Redraw:
        plane = self.lab.run.plane
        dots = plane.shown_dots(self.lab.settings.shows_test_data)
        if phase == "end" and dots:
            pointer = 100 * left, 100 * top
            gaps = [math.dist(plane.chart.percent(x, y), pointer) for x, y, _ in dots]
            self.point = gaps.index(min(gaps))
        return Redraw.ITSELF

    @view
    def ring(self) -> Html:
        chart, dots = self.lab.run.plane.chart, self.lab.run.plane.dots
        chosen = dots[self.point :][:1] or dots[:1]
        return svg([chart.dot(x, y, "ring", 10) for x, y, _ in chosen if chart.holds(x, y)])

    @aside
    @stamped
    def knob_fields(self) -> Html:
        node, numbers = self.diagram.chosen_node(), self.lab.run.now.knobs
        places = self.places_of(node)
        more = len(places) - 1 - MOST_FIELDS
        fields = [
            typed(
                tag("span", label, class_="bias" if label == "Bias" else "weight"),
                f"inspector.set_knob:{place}",
                fixed(numbers[index], 4),
            )
            for place, (label, index) in enumerate(zip(self.knob_labels(), places, strict=True))
            if place < MOST_FIELDS or label == "Bias"
        ]
        neurons = {
            f"{n.column} {n.row}": self.diagram.name(n)
            for n in self.diagram.layout.nodes
            if n.column
        }
        return join(
            select("Neuron", "diagram.choose", neurons, f"{node.column} {node.row}"),
            fields,
            tag("span", f"and {more:,} more weights") if more > 0 else None,
        )

    @aside
    def biases(self) -> Html:
        numbers = self.lab.run.now.knobs
        biases = [
            tag(
                "span",
                f"{self.diagram.name(node)} ",
                tag("b", fixed(numbers[self.places_of(node)[-1]], 3), class_="bias"),
                class_="number",
            )
            for node in self.diagram.layout.nodes
            if node.column
        ]
        return join("Every bias: ", biases)

    @aside
    @stamped
    def receipt(self) -> Html:
        run, task, node = self.lab.run, self.lab.run.task, self.diagram.chosen_node()
        if not task.data.size:
            return tag("p", "There are no points yet.")
        if task.sizes[0] > MOST_RECEIPT_INPUTS:
            return tag("p", f"A receipt is written for up to {MOST_RECEIPT_INPUTS} inputs.")
        if self.lab.training and len(run.parameters) > LIVE_RECEIPT_KNOBS:
            return tag("p", "Pause to see a receipt.")
        point = self.point if self.point < task.data.size else 0
        place = min(self.place, len(self.places_of(node)) - 1)
        knob = KnobPlace(node.column - 1, node.row, place)
        audit = Audit(run.model_now(), task.points[point], task.scoring.loss, knob)
        columns = *task.data.columns, task.data.target
        facts = [f"{c.name} {c.shown(c.values[task.order[point]])}" for c in columns]
        story = (
            f"A {'training' if point < task.learned else 'test'} point, ringed on the picture: "
            f"{', '.join(facts)}. "
            + ("The receipt shows these after scaling. " if task.is_real else "")
            + f"Here {task.scoring.working}."
        )
        labels = {str(n): label for n, label in enumerate(self.knob_labels())}
        choices = (
            typed("Point number", "inspector.choose_point", str(point + 1), inputmode="numeric"),
            explained(
                "The receipt", select("Knob to nudge", "inspector.choose_knob", labels, str(place))
            ),
        )
        lines = receipt(audit, short_names(tuple(task.input_names), 24))
        return join(tag("div", choices, class_="fields"), tag("p", story), verdict(audit), lines)
