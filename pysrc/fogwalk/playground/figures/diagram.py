"""The network as a diagram: its shape, what each neuron sees, and how strong each weight is."""

from ...draw.audit import neuron_name
from ...draw.wiring import MOST_WIRES, WIDTH, Layout, Node, frames, placed
from ...ui.controls import button, field
from ...ui.figure import action, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import counted
from ..data.names import short_names
from ..lab import Lab
from ..learning.scoring import SOFTMAX
from ..settings.kinds import MOST_LAYERS, MOST_NEURONS, as_text
from ..settings.schema import read_setting
from .base import LabFigure, stamped
from .explanations import why
from .marks import swatch
from .wiring import is_bundled, layout_of


class Diagram(LabFigure):
    still = True

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.pointed: tuple[int, ...] = ()  # a column and a row
        self.chosen: tuple[int, ...] = ()

    @property
    def layout(self) -> Layout:
        return layout_of(self.lab.run.task)

    def subject(self) -> object:
        return len(self.lab.run.task.sizes)

    def find(self, place: tuple[int, ...]) -> Node | None:
        return next((node for node in self.layout.nodes if node[:2] == place), None)

    def point_at(self, place: str) -> None:
        self.pointed = tuple(map(int, place.split()))

    def enlarged(self) -> Node | None:
        """The node to show in place of the network's answer, if any."""
        shown = range(is_bundled(self.lab.run.task), len(self.layout.lefts) - 1)
        return self.find(self.pointed) if self.pointed and self.pointed[0] in shown else None

    def chosen_node(self) -> Node:
        return self.find(self.chosen) or self.layout.nodes[-1]

    def name(self, node: Node) -> str:
        run = self.lab.run
        if node.column:
            return neuron_name(run.model, node.column - 1, node.row)
        if is_bundled(run.task):
            return f"all {run.task.sizes[0]:,}"
        return short_names(tuple(run.task.input_names), 18)[node.row]

    @action
    def choose(self, place: str) -> None:
        if not place.startswith("0"):
            self.chosen = tuple(map(int, place.split()))

    @action
    def add_layer(self) -> None:
        shape = self.lab.settings.shape
        self.reshape((*shape, shape[-1] if shape else 4))

    @action
    def remove_layer(self) -> None:
        self.reshape(self.lab.settings.shape[:-1])

    @action
    def resize(self, layer: str, neurons: str) -> None:
        shape = enumerate(self.lab.settings.shape)
        self.reshape(tuple(int(neurons) if n == int(layer) else size for n, size in shape))

    def reshape(self, shape: tuple[int, ...]) -> None:
        allowed = read_setting("networkShape", as_text(shape))
        self.lab.change(self.lab.settings.with_values(networkShape=allowed))

    @view
    def depth(self) -> Html:
        count = len(self.lab.settings.shape)
        label = tag("span", counted(count, "hidden layer"), class_="number")
        if not self.shows("numHiddenLayers"):
            return label
        none, full = count == 0, count == MOST_LAYERS
        fewer = button("−", "diagram.remove_layer", aria_label="Remove a layer", aria_disabled=none)
        more = button("+", "diagram.add_layer", aria_label="Add a layer", aria_disabled=full)
        return join(fewer, more, label, why("networkShape"))

    @view
    @stamped
    def headings(self) -> Html:
        layout, shape = self.layout, self.lab.run.task.sizes[1:-1]
        first, last = ("pixels", "digits") if self.has_images else ("inputs", "output")
        titles = [first, *map(self.size_menu, range(len(shape)), shape), last]
        # Thumbnails stay large enough to touch, even if the diagram then has to scroll.
        least = max(46 * len(titles), 25 * WIDTH // (layout.size + layout.size // 4))
        return tag(
            "div",
            [
                tag("div", title, style=f"left:{100 * (left + layout.size / 2) / WIDTH:.2f}%")
                for title, left in zip(titles, layout.lefts, strict=True)
            ],
            style=f"min-width:{0 if self.has_images else least}px",
        )

    def size_menu(self, layer: int, neurons: int) -> Html:
        letter = chr(ord("A") + layer)
        if not self.shows(f"numNodes{layer + 1}"):
            return join(letter)
        sizes = [tag("option", str(n), selected=n == neurons) for n in range(1, MOST_NEURONS + 1)]
        name, action = f"Neurons in layer {letter}", f"diagram.resize:{layer}"
        return join(
            letter, tag("select", sizes, data_action=action, aria_label=name, autocomplete="off")
        )

    @view
    def nodes(self) -> Html:
        layout, chosen = self.layout, self.chosen_node()
        legend = tag("legend", "Neuron to look at", class_="visually-hidden")
        nodes = [self.node(node, node is chosen, layout) for node in layout.nodes]
        named = self.lab.run.task.is_real and not self.has_images  # long names get a margin
        room = (
            tag("style", ".diagram{--names:6.6rem;--outside:calc(-100% - 3px)}") if named else None
        )
        return join(frames(layout, legend, nodes, element="fieldset"), room)

    def node(self, node: Node, chosen: bool, layout: Layout) -> Html:
        place, name, task = f"{node.column} {node.row}", self.name(node), self.lab.run.task
        style = placed(layout, node)
        pointing = {"style": style, "data_point": "shading.point", "data_value": place}
        if node.column == 0:
            return tag("div", tag("span", name), **pointing)
        radio = field(
            "radio", "diagram.choose", name="neuron", aria_label=name, value=place, checked=chosen
        )
        is_class = task.scoring is SOFTMAX and node.column == len(layout.lefts) - 1
        title = task.data.classes[node.row] if is_class else name
        return tag("label", radio, swatch(node.row) if is_class else None, title=title, **pointing)

    @view
    def note(self) -> str:
        task, wires, notes = self.lab.run.task, len(self.layout.wires), []
        if is_bundled(task):
            notes.append("Each first neuron’s strongest weight stands for all of its weights.")
        if wires > MOST_WIRES:
            notes.append(f"Only the strongest {MOST_WIRES} of {wires:,} are drawn.")
        if self.lab.run.plane.is_slice:
            notes.append("The squares are the same slice as the picture.")
        return " ".join(notes)
