"""One neuron: a fence to place by hand, and then to train."""

import math

from ....draw.chart import Scale, svg
from ....engine import MLP, Neuron
from ....ui.controls import slider
from ....ui.figure import action, drawing, view
from ....ui.markup import Html, join
from ....ui.numbers import fixed
from ....ui.work import Label
from ...question import Experiment, Finding
from .data import INPUTS
from .fence import facing, fence, is_in_view
from .trainable import TrainableClassifier

START = (1.6, 1.2, 1.0)
KNOBS = {"Temperature weight": "weight", "Humidity weight": "weight", "Bias": "bias"}
RANGE = Scale(-4, 4)
ARM = 0.9  # how far along the fence its turning handle sits
FAIR_TRIAL = 300  # steps


class OneNeuron(TrainableClassifier):
    title = "One neuron"

    def new_model(self) -> MLP:
        model = MLP([2, 1])
        for knob, number in zip(model.parameters(), START, strict=True):
            knob.data = number
        return model

    def halt(self) -> None:
        super().halt()
        self.last_step = math.inf  # only the question's trial has an end

    @property
    def neuron(self) -> Neuron:
        return self.model.layers[0].neurons[0]

    def work_label(self) -> Label | None:
        knobs = ", ".join(map(fixed, self.knobs))
        if self.steps or knobs == ", ".join(map(fixed, START)):
            return super().work_label()
        return Label(self.title, ["placed by hand", f"knobs {knobs}"])

    def set_knobs(self, *numbers: float) -> None:
        if self.steps:  # a fence that is placed by hand only moves
            self.put_aside()
        self.halt()
        for knob, number in zip(self.run.parameters, numbers, strict=True):
            knob.data = round(RANGE.clamp(number), 2)
        self.open_run(())

    @action
    def set_knob(self, number: float, index: str) -> None:
        numbers = [knob.data for knob in self.run.parameters]
        numbers[int(index)] = number
        self.set_knobs(*numbers)

    @action
    def drag(self, phase: str, left: float, top: float, part: str) -> None:
        (x, y), (across, up) = INPUTS.place(left, top), (w.data for w in self.neuron.weights)
        if phase == "start":
            self.pivot = facing(self.neuron)[0]
        if phase != "move":
            return
        if part == "turn":
            angle, size = math.atan2(y - self.pivot[1], x - self.pivot[0]), math.hypot(across, up)
            (x, y), across, up = self.pivot, size * math.sin(angle), -size * math.cos(angle)
        self.set_knobs(across, up, -across * x - up * y)

    def one_is_not_enough(self) -> Experiment:
        def run() -> None:
            self.reset()
            self.last_step = FAIR_TRIAL
            self.train()

        def observe() -> Finding | None:
            if self.steps < FAIR_TRIAL:
                return None
            accuracy = self.accuracy
            option = "all" if accuracy > 95 else "most" if accuracy > 75 else "few"
            return Finding(option, f"After {self.steps} steps it had {accuracy:.0f} of them right.")

        return Experiment(
            "Once it is trained, how many of the 100 days will one neuron get right?",
            {"few": "About 65", "most": "About 85", "all": "All 100"},
            run,
            observe,
        )

    @drawing
    def marks(self) -> Html:
        (x, y), (across, up) = facing(self.neuron)
        grips = {"slide": (x, y, "bias"), "turn": (x - ARM * up, y + ARM * across, "weight")}
        handles = [
            INPUTS.handle(*grip, data_drag="neuron.drag", data_value=part)
            for part, grip in grips.items()
            if INPUTS.holds(*grip[:2]) and not self.playing
        ]
        return join(svg(fence(self.neuron, "yes")), handles)

    @view
    def sliders(self) -> Html:
        limits = {"min": RANGE.low, "max": RANGE.high, "step": 0.01}
        return join(
            slider(
                label,
                "neuron.set_knob",
                round(knob.data, 2),
                fixed(knob.data),
                role,
                data_value=n,
                **limits,
            )
            for n, (knob, (label, role)) in enumerate(
                zip(self.run.parameters, KNOBS.items(), strict=True)
            )
        )

    @view
    def status(self) -> str:
        if is_in_view(self.neuron):
            return super().status()
        answer = "yes" if self.neuron.bias.data > 0 else "no"
        return f"{super().status()} The fence has left the map: it says “{answer}” to every day."
