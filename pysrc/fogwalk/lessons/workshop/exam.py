"""What each step's code gives on fresh cases, as plain numbers. No right answer is here.

A check runs beside the code that it judges, which could tamper with it. So in marking, the page
also compares these numbers with those that our version gave in another worker.
"""

from collections.abc import Callable
from random import Random
from string import ascii_letters
from typing import Any

from ...cells.example import Names
from ...engine import Dense, Value
from ...engine.arrays import numbers_of
from ...engine.layers import noise
from .checks.sampling import StandIn

WIDTH, TOKENS = 4, 3


class Exam:
    """A method for each step. A module's parts are replaced, so their sizes and starts are free."""

    def __init__(self, names: Names, seed: str) -> None:
        self.names, self.random = names, Random(seed)

    def table(self, *shape: int) -> Value:
        return Value(noise(shape, 0.6, self.random))

    def floats(self, count: int) -> list[float]:
        return [self.random.uniform(-1, 1) for _ in range(count)]

    def tokens(self, count: int = TOKENS) -> list[int]:
        return self.random.choices(range(WIDTH), k=count)

    def layer(self, neurons: int = WIDTH) -> Any:
        layer: Any = Dense(WIDTH, neurons, None)
        for knob in layer.parameters():
            knob.data = noise(knob.shape, 0.6, self.random)
        return layer

    def refitted(self, module: Any, *parts: str, neurons: int = WIDTH) -> Any:
        vars(module).update({part: self.layer(neurons) for part in parts})
        return module

    def with_slopes(self, function: Callable[[Value], Value]) -> list[float]:
        result = function(rows := self.table(TOKENS, WIDTH))
        (result * result).sum().backward()
        return [*numbers_of(result.data), *numbers_of(rows.grad)]

    def value(self) -> list[float]:
        a, b, c = map(self.names["Value"], self.floats(3))
        (result := (a * b + c).tanh() * a).backward()
        return [result.data, a.grad, b.grad, c.grad]

    def neuron(self) -> list[float]:
        neuron = self.names["Neuron"](self.floats(3), *self.floats(1))
        result = neuron([*map(self.names["Value"], self.floats(3))])
        self.names["descend"](result, knobs := [*neuron.weights, neuron.bias], 0.5)
        return [result.data, *(knob.data for knob in knobs)]

    def tokenizer(self) -> list[float]:
        text = "".join(self.random.choices(ascii_letters, k=12))
        tokenizer = self.names["Tokenizer"](text)
        return [*tokenizer.encode(text), *map(ord, tokenizer.decode(self.tokens()))]

    def softmax(self) -> list[float]:
        surprise = self.with_slopes(lambda scores: self.names["loss"](scores, self.tokens()))
        return self.with_slopes(self.names["softmax"]) + surprise

    def embeddings(self) -> list[float]:
        it = self.names["Embeddings"](WIDTH, 5, WIDTH, Random(0))
        it.for_tokens, it.for_places = self.table(WIDTH, WIDTH), self.table(5, WIDTH)
        return list(numbers_of(it(self.tokens()).data))

    def head(self) -> list[float]:
        it = self.names["Head"](WIDTH, 2, Random(0))
        return self.with_slopes(self.refitted(it, "query", "key", "value", neurons=2))

    def heads(self) -> list[float]:
        it = self.names["Heads"](WIDTH, 2, Random(0))
        for head in it.heads:
            self.refitted(head, "query", "key", "value", neurons=WIDTH // 2)
        return self.with_slopes(self.refitted(it, "out"))

    def norm(self) -> list[float]:
        it = self.names["LayerNorm"](WIDTH)
        it.gain, it.bias = self.table(WIDTH), self.table(WIDTH)
        return self.with_slopes(it)

    def block(self) -> list[float]:
        parts = "before_lookup", "lookup", "before_network", "widen", "narrow"
        return self.with_slopes(self.refitted(self.names["Block"](WIDTH, 2, Random(0)), *parts))

    def model(self) -> list[float]:
        it = self.names["GPT"](WIDTH, TOKENS, WIDTH, 2, 1, Random(0))
        it.embeddings, it.blocks = (
            self.table(WIDTH, WIDTH).__getitem__,
            [self.layer(), self.layer()],
        )
        self.refitted(it, "before_scores", "to_scores")
        return list(numbers_of(it(self.tokens()).data))

    def training(self) -> list[float]:
        """Only `examples`, since there are many right ways to `train`."""
        pairs = self.names["examples"](self.tokens(14), TOKENS)
        return [token for pair in pairs for half in pair for token in half]

    def sampling(self) -> list[float]:
        """Only `next_chances`, since there are many right ways to roll a die."""
        model = StandIn(self.table(WIDTH, WIDTH), 1.0)
        return list(self.names["next_chances"](model, self.tokens(5), 0.7))
