"""Where the course explains each control."""

from ...ui.markup import Child, Html, tag
from ..settings.schema import SETTINGS

# A control goes by its link key, or else by the words that name it on the page.
SECTIONS = {
    "index.html#the-network": ["dataset"],
    "index.html#the-loop": ["Training"],
    "index.html#walks": ["learningRate"],
    "index.html#any-knob": ["The receipt"],
    "training.html#kinds-of-answer": ["problem", "loss", "discretize"],
    "training.html#judging": ["The mix-ups", "Which columns matter"],
    "training.html#more-data": ["noise", "points", "seed"],
    "training.html#held-back": ["percTrainData", "showTestData"],
    "training.html#stopping-early": ["autoStop", "Rewind"],
    "training.html#penalties": ["regularization", "regularizationRate"],
    "training.html#dropout": ["dropout"],
    "training.html#batches": ["batchSize"],
    "training.html#epochs": ["speed"],
    "training.html#optimizers": ["optimizer"],
    "training.html#layers": ["networkShape"],
    "training.html#activations": ["activation"],
    "training.html#starting-weights": ["weightSeed", "initZero"],
    "training.html#extra-inputs": ["Inputs"],
}
PLACES = {control: place for place, controls in SECTIONS.items() for control in controls}


def why(name: str) -> Html:
    """A question mark. It opens another tab, so that a run carries on."""
    words = f"{SETTINGS[name].label if name in SETTINGS else name}, explained"
    label = tag("span", words, class_="visually-hidden")
    return tag("a", label, href=PLACES[name], target="_blank", title=words, class_="why words")


def explained(name: str, control: Child) -> Html:
    return tag("div", control, why(name), class_="explained")
