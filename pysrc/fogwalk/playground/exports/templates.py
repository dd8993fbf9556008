"""The text of the exported programs, with gaps for programs.py to fill."""

SHARED = '''\
# In the order that predict takes them. Each is (name, centre, spread, words), and the network works
# with (value - centre) / spread. A column of words becomes a 1 or a 0 for each word, or for the
# second word alone if there are only two.
COLUMNS = [
{columns}
]
NAMES = [*(name for name, *_ in COLUMNS), {target}]  # the target comes last
UNITS = {units}  # for each of NAMES. In percent, 80 is 80%
TARGET = {target_scaling}  # its centre and spread
CLASSES = {classes}  # none, if the target is a number

# For each layer, for each neuron: its weights, then its bias.
LAYERS = [
{layers}
]


def number(value, name, unit):
    """It may be text, as the table had it: "70 kg", "80%" or "$1,200"."""
    if not isinstance(value, str):
        return value
    text = normalize("NFKC", value.strip().removesuffix(unit)).replace("−", "-")
    text = re.sub("[$€£¥₹]", "", text).strip()
    if not re.fullmatch({number}, text):
        raise ValueError(f"{{name!r}} takes a number{{unit and ' in ' + unit}}, not {{value!r}}.")
    return float(re.sub({grouping}, "", text).replace(",", "."))


def place_among(words, value, name):
    """Unless they tell two of the words apart, case and a last full stop do not count."""
    word = f"{{value:.15g}}" if isinstance(value, float) else " ".join(str(value).split())
    for spelling in str, lambda text: normalize("NFKC", text).casefold().rstrip({stops}):
        found = [place for place, known in enumerate(words) if spelling(known) == spelling(word)]
        if len(found) == 1:
            return found[0]
    raise ValueError(f"{{name!r}} takes one of {{words}}, not {{value!r}}.")


def features(*point):
    if len(point) != len(COLUMNS):
        raise ValueError(f"Give a value for each of {{NAMES[:-1]}}.")
    numbers = [
        place_among(words, value, name) if words else (number(value, name, unit) - centre) / spread
        for value, (name, centre, spread, words), unit in zip(point, COLUMNS, UNITS)
    ]
    inputs = []
    for column in {used}:
        words = COLUMNS[column][3]
        flags = [float(numbers[column] == place) for place in range(len(words))]
        inputs += flags[1:] if len(words) == 2 else flags or [numbers[column]]{extras}
    return inputs
'''

PREDICT = '''\
def predict({given}):
    """The answer for one point, with a value for each column, in the data's own units and words."""
    values = outputs({given})
    return {answer}
'''

PLAIN = '''\
"""A network trained in the Fogwalk playground. Call predict({given}), or outputs({given})."""

import math
import re
from unicodedata import normalize

{shared}

def activation(total):
    return {activation}


def weigh(layer, values):
    return [sum(w * v for w, v in zip(weights, values)) + bias for *weights, bias in layer]


def outputs({given}):
    """{meaning}"""
    values = features({given})
    for layer in LAYERS[:-1]:
        values = [activation(total) for total in weigh(layer, values)]
    scores = weigh(LAYERS[-1], values)
    {plain_outputs}


{predict}'''

TORCH = '''\
"""A network from the Fogwalk playground, in PyTorch. Run this file to train it further."""

import math
import re
from unicodedata import normalize

import torch
from torch import nn

# The playground's settings: #{link}
RATE, BATCH_SIZE, L1, L2, DROPOUT = {rate}, {batch_size}, {l1}, {l2}, {dropout}
{shared}

def build():
    modules = []
    for layer in LAYERS:
        knobs = torch.tensor(layer)
        linear = nn.Linear(knobs.shape[1] - 1, knobs.shape[0])
        linear.load_state_dict({{"weight": knobs[:, :-1], "bias": knobs[:, -1]}})
        modules += [linear, nn.{module}(), nn.Dropout(DROPOUT)]
    return nn.Sequential(*modules[:-2])  # the last layer gives raw scores


model = build().eval()  # dropout is on only while it trains


@torch.no_grad()
def outputs({given}):
    """{meaning}"""
    scores = model(torch.tensor(features({given})))
    return {torch_outputs}


{predict}

def loss(rows):
    scores = model(torch.tensor([features(*row[:-1]) for row in rows]))
    answers = torch.tensor([(row[-1] - TARGET[0]) / TARGET[1] for row in rows])
    return {torch_loss}


def train(epochs):
    optimizer = torch.optim.{optimizer}
    model.train()
    for _ in range(epochs):
        for start in range(0, len(TRAIN), BATCH_SIZE):
            optimizer.zero_grad()
            loss(TRAIN[start : start + BATCH_SIZE]).backward()
            before = [linear.weight.clone() for linear in model[::3]]
            optimizer.step()
            for linear, old in zip(model[::3], before):
                penalise(linear.weight, old)
    model.eval()


@torch.no_grad()
def penalise(weight, old):
    """Pulls each weight toward zero, and stops there.

    Under L1 it then stays, but one whose own step was longer than the pull passes through.
    """
    pull = RATE * (L1 + L2 * weight.abs())
    pulled = weight.sign() * (weight.abs() - pull).clamp(min=0)
    if L1:
        passing = (pulled == 0) & ((weight - old).abs() > pull)
        pulled = torch.where(passing, weight, pulled) * (old != 0)
    weight.copy_(pulled)


# A value for each column, then the answer. A class is given by its place in CLASSES.
TRAIN = [
{train}
]
TEST = [
{test}
]

if __name__ == "__main__":
    print(f"Training loss as exported: {{loss(TRAIN).item():.5f}}")
    train(epochs=10)
    print(f"After 10 more epochs: {{loss(TRAIN).item():.5f}}")
'''

SCORINGS = {
    "number": {
        "meaning": "The predicted number, in a list of one.",
        "plain_outputs": "return [TARGET[0] + TARGET[1] * scores[0]]",
        "torch_outputs": "[TARGET[0] + TARGET[1] * scores.item()]",
        "torch_loss": "nn.functional.mse_loss(scores[:, 0], answers) / 2",
        "answer": "values[0]",
    },
    "sign": {
        "meaning": "One output, from -1 for the first class to 1 for the second.",
        "plain_outputs": "return [math.tanh(scores[0])]",
        "torch_outputs": "scores.tanh().tolist()",
        "torch_loss": "nn.functional.mse_loss(scores[:, 0].tanh(), 2 * answers - 1) / 2",
        "answer": "CLASSES[values[0] > 0]",
    },
    "chance": {
        "meaning": "One output: the chance of the second class.",
        "plain_outputs": "return [(1 + math.tanh(scores[0] / 2)) / 2]",
        "torch_outputs": "scores.sigmoid().tolist()",
        "torch_loss": "nn.functional.binary_cross_entropy_with_logits(scores[:, 0], answers)",
        "answer": "CLASSES[values[0] > 0.5]",
    },
    "softmax": {
        "meaning": "The chance of each class.",
        "plain_outputs": "sizes = [math.exp(score - max(scores)) for score in scores]\n"
        "    return [size / sum(sizes) for size in sizes]",
        "torch_outputs": "scores.softmax(0).tolist()",
        "torch_loss": "nn.functional.cross_entropy(scores, answers.long())",
        "answer": "CLASSES[values.index(max(values))]",
    },
}
