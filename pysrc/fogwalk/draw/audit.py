"""One point's receipt through a network, and the names of its neurons and knobs."""

from collections.abc import Sequence
from typing import Protocol

from ..engine import MLP
from ..training.audit import Audit, KnobPlace
from ..ui.markup import Child, Html, tag
from ..ui.numbers import bracketed, brief, fixed, scientific
from ..ui.tables import table

MOST_LISTED = 8


def knob_names(model: MLP, input_names: Sequence[str]) -> dict[KnobPlace, str]:
    """A name for each knob, in the order of `model.parameters()`."""
    names = {}
    for depth, layer in enumerate(model.layers):
        places = [f"weight on {name}" for name in sources(model, depth, input_names)] + ["bias"]
        for row in range(len(layer.neurons)):
            for place, text in enumerate(places):
                names[KnobPlace(depth, row, place)] = f"{neuron_name(model, depth, row)}: {text}"
    return names


def neuron_name(model: MLP, depth: int, row: int) -> str:
    """A1, A2… in the first layer, B1, B2… in the second, and the score in the last."""
    if depth < len(model.layers) - 1:
        return f"{chr(ord('A') + depth)}{row + 1}"
    return "score" if len(model.layers[-1].neurons) == 1 else f"score {row + 1}"


def sources(model: MLP, depth: int, input_names: Sequence[str]) -> Sequence[str]:
    if depth == 0:
        return input_names
    return [neuron_name(model, depth - 1, n) for n in range(len(model.layers[depth - 1].neurons))]


def receipt(audit: Audit, input_names: Sequence[str]) -> Html:
    layers = [layer_table(audit, depth, input_names) for depth in range(len(audit.outputs))]
    return tag("div", layers, class_="till several")


def path(audit: Audit, input_names: Sequence[str]) -> Html:
    """Only the lines that the nudge runs through, with how each comes from the one before."""
    (depth, row, place), model = audit.knob, audit.model
    name, term = neuron_name(model, depth, row), audit.terms(depth, row)[place]
    names, last = sources(model, depth, input_names), len(model.layers) - 1
    role = "weight" if place < len(names) else "bias"
    knob = tag("span", role, class_=role)
    lines = [line(knob, term.knob, audit.nudge, audit.backward_slope, "chosen")]
    if role == "weight":
        source = figures(audit.inputs_to(depth)[place], 3)
        lines.append(why(f"× {names[place]}, which is {source}"))
        lines.append(line("product", term.amount, term.moved, term.slope))
    others = figures(audit.total(depth, row) - term.amount, 3)
    lines.append(why(f"+ the other terms, which come to {others}"))
    if depth < last:
        output = audit.outputs[depth][row]
        lines.append(line(f"{name}’s total", audit.total(depth, row), term.moved, term.slope))
        if audit.neuron(depth, row).activation:
            steepness = figures(audit.steepness(depth, row), 3)
            lines.append(why(f"squashed, which here multiplies a nudge by {steepness}"))
        lines.append(line(name, output.data, audit.moved(depth, row), output.grad))
        lines.append(why(handed_back(audit, sources(model, depth + 2, input_names))))
    for index, score in enumerate(audit.outputs[last]):
        label = neuron_name(model, last, index)
        lines.append(line(label, score.data, audit.moved(last, index), score.grad))
    return till([*lines, loss_line(audit)])


def handed_back(audit: Audit, fed: Sequence[str]) -> str:
    """The neurons of the next layer each hand back their own slope, times their weight on this."""
    depth, row, _ = audit.knob
    terms = [audit.terms(depth + 1, other)[row] for other in range(min(len(fed), MOST_LISTED))]
    if len(fed) == 1:
        return f"× its weight in {fed[0]}, which is {figures(terms[0].knob, 3)}, + the other terms"
    slopes = [bracketed(figures(term.knob * term.slope, 4)) for term in terms]
    listed = " + ".join([*slopes, *["…"] * (len(fed) > MOST_LISTED)])
    return f"feeds {fed[0]} to {fed[-1]}, and its slope is the sum of what they hand back: {listed}"


def why(words: str) -> Html:
    return tag("tr", tag("td", words, colspan=4), class_="why")


def loss_line(audit: Audit) -> Html:
    return line("loss", audit.loss.data, audit.loss_change, audit.loss.grad, "total")


def ledger(title: str, lines: Sequence[Html]) -> Html:
    return table((title, "amount", "moved", "slope"), lines)


def till(lines: Sequence[Html]) -> Html:
    return tag("div", ledger("line", lines), class_="till several")


def layer_table(audit: Audit, depth: int, input_names: Sequence[str]) -> Html:
    lines = [] if depth else list(map(line, input_names, audit.inputs))
    for row, output in enumerate(audit.outputs[depth]):
        if (depth, row) == audit.knob[:2]:
            lines += working(audit, sources(audit.model, depth, input_names))
        name = neuron_name(audit.model, depth, row)
        if audit.neuron(depth, row).activation:
            name += f" = squash({fixed(audit.total(depth, row))})"
        lines.append(line(name, output.data, audit.moved(depth, row), output.grad))
    last = depth == len(audit.outputs) - 1
    if last:
        lines.append(loss_line(audit))
    return ledger("Output" if last else f"Layer {chr(ord('A') + depth)}", lines)


def working(audit: Audit, names: Sequence[str]) -> list[Html]:
    """The chosen knob's neuron, term by term."""
    lines = []
    for place, term in enumerate(audit.terms(*audit.knob[:2])):
        name: Child = tag("span", "bias", class_="bias")
        if place < len(names):
            name = [tag("span", bracketed(fixed(term.knob)), class_="weight"), f" × {names[place]}"]
        style = "term chosen" if place == audit.knob.place else "term"
        lines.append(line(name, term.amount, term.moved, term.slope, style))
    return lines


def line(
    name: Child, amount: float, moved: float = 0.0, slope: float | None = None, style: str = ""
) -> Html:
    return tag(
        "tr",
        tag("th", name, scope="row"),
        tag("td", figures(amount, 3)),
        tag("td", figures(moved, 5) if moved else "", class_="moved"),
        tag("td", "" if slope is None else figures(slope, 4), class_="slope"),
        class_=style or None,
    )


def figures(number: float, places: int) -> str:
    """A trained network's slopes are tiny, and must not all read as zero."""
    if 0 < abs(number) < 5 * 10**-places:
        return scientific(number, 2)
    return fixed(number, places)


class TwoSlopes(Protocol):
    """One knob's slope, found both ways."""

    nudge: float
    loss_change: float
    felt: bool
    nudge_slope: float
    backward_slope: float


def verdict(audit: TwoSlopes) -> Html:
    """The two answers, side by side."""
    found = brief(audit.nudge_slope, 4)
    working = f"{brief(audit.loss_change, 4)} ÷ {brief(audit.nudge)} = "
    if not audit.felt and audit.backward_slope:
        working, found = "", "too faint to measure"
    nudge = tag("span", found, data_readout="knob-nudge-slope")
    backward = tag("span", brief(audit.backward_slope, 4), data_readout="knob-slope")
    return tag(
        "dl",
        tag("div", tag("dt", "Slope by nudging"), tag("dd", working, tag("b", nudge))),
        tag("div", tag("dt", "Slope by backpropagation"), tag("dd", tag("b", backward))),
        class_="verdict",
    )
