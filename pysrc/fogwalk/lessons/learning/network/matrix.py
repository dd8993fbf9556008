"""One layer of the network as a matrix, at work on one point."""

from ....draw.audit import neuron_name, sources
from ....draw.heat import shade
from ....ui.controls import button, radios
from ....ui.figure import Figure, Redraw, action, aside, drawing
from ....ui.markup import Html, join, tag
from ....ui.numbers import bracketed, fixed
from .any_knob import AnyKnob
from .data import points_of

LAYERS = {"0": "A", "1": "B", "2": "Score"}


def tinted(number: float, most: float) -> Html:
    colour = shade(number / (most or 1), "weight" if number > 0 else "loss")
    return tag("td", fixed(number), style=colour)


class Matrix(Figure):
    depth = row = 0

    def __init__(self, any_knob: AnyKnob) -> None:
        self.any_knob, self.network = any_knob, any_knob.network

    @action
    def choose_layer(self, depth: str) -> Redraw:
        self.depth, self.row = int(depth), 0
        return Redraw.ITSELF

    @action
    def choose_row(self, row: str) -> Redraw:
        self.row = int(row) % self.height
        return Redraw.ITSELF

    @action
    def next_point(self) -> None:
        self.any_knob.point = (self.any_knob.point + 1) % len(points_of(self.network.data))

    @drawing
    def choices(self) -> Html:
        layers = radios("Layer", "matrix.choose_layer", LAYERS, str(self.depth))
        return join(layers, button("Another dot", "matrix.next_point"))

    @aside
    def table(self) -> Html:
        if self.any_knob.is_broken:
            return tag("p", "With this activation the numbers run wild.")
        audit, depth = self.any_knob.audit, self.depth
        names = sources(audit.model, depth, self.network.data.inputs)
        rows = [[term.knob for term in audit.terms(depth, n)] for n in range(self.height)]
        most = max(abs(weight) for row in rows for weight in row[:-1])
        is_squashed = audit.neuron(depth, 0).activation
        after = {"= total": "total", "says": "result"} if is_squashed else {"= total": "result"}

        def neuron(n: int, *knobs: float) -> Html:
            name, is_chosen = neuron_name(audit.model, depth, n), n == self.row
            results = audit.total(depth, n), audit.outputs[depth][n].data
            return tag(
                "tr",
                tag("th", button(name, "matrix.choose_row", value=n, aria_pressed=is_chosen)),
                [tinted(weight, most) for weight in knobs[:-1]],
                tag("td", fixed(knobs[-1]), class_="bias"),
                [
                    tag("td", fixed(result), class_=kind)
                    for result, kind in zip(results, after.values(), strict=False)
                ],
                class_="chosen" if is_chosen else None,
            )

        titles = [tag("th", name, scope="col") for name in names]
        titles += [tag("th", "+ bias", scope="col", class_="bias")]
        titles += [tag("th", name, scope="col", class_=kind) for name, kind in after.items()]
        inputs = [tag("td", fixed(x)) for x in audit.inputs_to(depth)]
        return tag(
            "table",
            tag("caption", "There is no room here for the biases. Each is in its row’s sum."),
            tag(
                "thead",
                tag("tr", tag("td"), titles),
                tag("tr", tag("th", "inputs", scope="row"), inputs),
            ),
            tag("tbody", [neuron(n, *knobs) for n, knobs in enumerate(rows)]),
            class_="broad" if len(names) > 2 else None,
        )

    @property
    def height(self) -> int:
        return len(self.any_knob.audit.outputs[self.depth])

    @aside
    def working(self) -> str:
        if self.any_knob.is_broken or self.network.playing:
            return ""
        audit, place = self.any_knob.audit, (self.depth, self.row)
        *weights, bias = (bracketed(fixed(term.knob)) for term in audit.terms(*place))
        inputs = (bracketed(fixed(x)) for x in audit.inputs_to(self.depth))
        products = [f"{weight}\xa0×\xa0{x}" for weight, x in zip(weights, inputs, strict=True)]
        name, total = neuron_name(audit.model, *place), fixed(audit.total(*place))
        return f"{name}: {' + '.join([*products, bias])} ≈\xa0{total}"
