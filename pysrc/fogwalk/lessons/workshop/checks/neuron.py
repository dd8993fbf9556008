"""Step 2."""

import math

from ....cells.example import Mistake, Names, close, hint_for
from ....draw.portraits import series
from .drawing import Picture
from .judging import NO_SLOPES, UNFINISHED, demand, own

CASES = ([0.4, -0.7, 0.2], 0.3, [1.9, 0.5, 1.1]), ([-0.6], -0.25, [0.8])


def check(names: Names) -> str:
    for weights, bias, inputs in CASES:
        check_neuron(names, weights, bias, inputs)
    check_descent(names)
    return "That is a machine that learns. Everything after this is a better shape for its knobs."


def check_neuron(names: Names, weights: list[float], bias: float, inputs: list[float]) -> None:
    Value = names["Value"]
    neuron = own("Neuron", names, "weights", "bias")(weights, bias)
    got = neuron([Value(x) for x in inputs])
    demand(got is not ..., UNFINISHED)
    demand(isinstance(got, Value), "The neuron should `return` one of your `Value`s.")
    products = [weight * x for weight, x in zip(weights, inputs, strict=True)]
    total = sum(products) + bias
    if not close(got.data, math.tanh(total)):
        slips = [
            ([total], "The total is right. Now squash it with `.tanh()`."),
            ([math.tanh(total - bias)], "The bias is left out of the total."),
            ([math.tanh(total - bias) + bias], "Add the bias before the squash, not after it."),
            ([math.tanh(products[-1] + bias)], "Only the last input counts. Add each to `total`."),
            (
                [math.tanh(products[0] + bias)],
                "It returns too soon. Move `return` out of the loop.",
            ),
            ([math.tanh(sum(weights) + sum(inputs) + bias)], "Multiply each input by its weight."),
        ]
        rule = "Add each weight times its input to the bias, and squash the total once."
        raise Mistake(hint_for([got.data], slips, rule))
    got.backward()
    steepness, knobs = 1 - got.data**2, [*neuron.weights, neuron.bias]
    pairs = zip(knobs, [*inputs, 1], strict=True)
    demand(all(close(knob.grad, steepness * x) for knob, x in pairs), NO_SLOPES)


def check_descent(names: Names) -> None:
    descend = own("descend", names, "loss", "knobs", "rate")
    for rate in 0.1, 0.03:
        a, b = names["Value"](0.7), names["Value"](-1.3)
        descend(a * b, [a, b], rate)
        got = [a.data, b.data]
        demand(all(isinstance(x, float) for x in got), "A knob’s `data` must stay a plain number.")
        if not all(map(close, got, [0.7 + rate * 1.3, -1.3 - rate * 0.7])):
            slips = [
                ([0.7, -1.3], "No knob moved. Call `loss.backward()`, then set each `knob.data`."),
                ([0.7 - rate * 1.3, -1.3 + rate * 0.7], "That goes uphill. Subtract the step."),
                ([2.0, -2.0], "That steps by the whole slope. Multiply it by `rate`."),
                ([rate * 1.3, -rate * 0.7], "That is only the step. Start from the old `data`."),
            ]
            raise Mistake(hint_for(got, slips, "Each knob moves by `-rate` times its `grad`."))


def picture(names: Names) -> Picture:
    Value, neuron, losses = names["Value"], names["Neuron"]([0.1, -0.2], 0.0), []
    for _ in range(40):
        loss = Value(0.0)
        for a, b in (0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0):
            miss = neuron([Value(a), Value(b)]) + Value(-1.0 if a and b else 1.0)
            loss = loss + miss * miss
        losses.append(float(loss.data))
        names["descend"](loss, [*neuron.weights, neuron.bias], 0.1)
    note = "Your neuron, learning to say yes only when both of its inputs are on."
    return [["note", note], ["series", True, *series.describe(losses)]]
