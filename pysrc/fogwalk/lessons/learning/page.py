"""Every figure of the lesson, under the name that the templates use."""

from typing import Any

from ...cells.cell import Cell
from ...cells.files import KEEPER, Keeper
from ...ui.asked import texts_in
from ...ui.host import Host
from ...ui.markup import Html
from ...ui.page import Page
from ..question import Question
from .examples import EXAMPLES
from .network.any_knob import AnyKnob
from .network.box import Box
from .network.chance import Chance, Squash
from .network.diagram import Diagram
from .network.matrix import Matrix
from .network.network import Network
from .network.neuron import OneNeuron
from .one_weight import OneWeight
from .slope import Probes
from .strips import Strips
from .valley import wave
from .valley.comparison import Comparison
from .valley.fare import Fare
from .valley.receipt import Receipt
from .valley.rides import Rides
from .valley.scene import Scene
from .valley.taxi import RIDES, Taxi
from .valley.valley import Valley
from .valley.votes import Votes
from .valley.walk import Walker


def make_page(host: Host) -> Page:
    taxi = Walker(Taxi(RIDES))
    valley = Valley("valley", taxi)
    valley.rests_on = ("rides",)
    lumpy = Valley("lumpy", Walker(wave.readings()), wave.STARTS)
    one_weight, neuron, network = OneWeight(), OneNeuron("neuron"), Network("network")
    any_knob = AnyKnob(network)

    def use_activation(recorded: Any) -> Html:
        from . import activation  # most readers never press Run, and need not wait for this

        formula = activation.read(*recorded)
        network.use_activation(activation.as_function(formula), recorded)
        network.touch()
        return activation.describe(formula)

    cells = {name: Cell(host, f"{name}_cell", example) for name, example in EXAMPLES.items()}
    cells["activation"].deliver = use_activation
    page = Page(
        host,
        {
            "rides": Rides("rides", valley),  # first, since kept rides set the range of the knobs
            "fare": Fare("fare", taxi),
            "valley": valley,
            "valley_scene": Scene("valley_scene", valley, turn=0.68),
            "too_big": Question("too_big", valley.too_big()),
            "walks": Comparison(taxi),
            "receipt": Receipt(taxi),
            "votes": Votes(taxi),
        },
        {KEEPER: Keeper(host)},
        {"probes": Probes()},
        {"strips": Strips()},
        {"one_weight": one_weight, "overshoot": Question("overshoot", one_weight.overshoot())},
        {"lumpy": lumpy, "lumpy_scene": Scene("lumpy_scene", lumpy, turn=-0.45)},
        {"neuron": neuron, "enough": Question("enough", neuron.one_is_not_enough())},
        {"chance": Chance()},
        {"squash": Squash()},
        {"box": Box()},
        {
            "network": network,
            "diagram": Diagram(network),
            "any_knob": any_knob,
            "matrix": Matrix(any_knob),
        },
        *({cell.name: cell} for cell in cells.values()),
    )
    if texts_in(host.link).get("start") == "fog":  # for a class that has just solved the fare
        page.act("valley.reset")
        page.act("valley_scene.set_fog", True)
    return page
