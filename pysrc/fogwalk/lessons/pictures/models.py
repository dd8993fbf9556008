"""The page's networks, as it prints them. None has a slope of its own."""

from random import Random
from typing import Any

from ...engine import Dense, Module, Value, gelu, random_normal, random_uniform, squared_error
from ...engine.convolution import Conv, max_pool
from ...engine.layers import noise

STEPS = 20  # from noise to a picture


class Flat(Module):
    """Part 1's network: every neuron has a weight for every pixel."""

    def __init__(self, random: Random | None) -> None:
        self.hidden, self.out = Dense(784, 64, random), Dense(64, 10, random)

    def __call__(self, picture: Any) -> Value:
        return self.out(self.hidden(Value(picture).flatten()).tanh())


class Filters(Module):
    def __init__(self, random: Random | None) -> None:
        self.first = Conv(1, 8, 5, random)  # 8 filters of 5 by 5
        self.second = Conv(8, 16, 3, random)
        self.third = Conv(16, 32, 3, random)
        self.out = Dense(32, 10, random)

    def maps(self, picture: Any) -> list[Value]:
        first = self.first(picture).relu()
        second = self.second(max_pool(first, 2)).relu()
        third = self.third(max_pool(second, 2)).relu()
        return [first, second, third]

    def features(self, picture: Any) -> Value:
        """The brightest spot of each of the last maps, wherever it is."""
        return self.maps(picture)[-1].max((0, 1))

    def __call__(self, picture: Any) -> Value:
        return self.out(self.features(picture))


class Denoiser(Module):
    def __init__(self, random: Random | None, width: int = 160) -> None:
        self.labels = Value(noise((10, width), 1.0, random))  # a list of knobs for each digit
        self.amounts = Dense(1, width, random)
        # These can start at zero, since the two above already make every neuron different.
        self.pixels, self.hidden = Dense(784, width, None), Dense(width, width, None)
        self.out = Dense(width, 784, None)

    def guess(self, mixture: Any, amount: Any, label: Any) -> Value:
        """The clean picture, from a noisy one."""
        x = gelu(self.pixels(mixture) + self.amounts(amount) + self.labels[label])
        return self.out(x + gelu(self.hidden(x))).sigmoid()

    def __call__(self, example: Any) -> Value:
        """In training it is given 784 clean pixels and a label, and spoils them itself."""
        clean, label = example[:784], example[784]
        amount = random_uniform(1) ** 0.5  # much noise is the hard case, so it comes more often
        mixture = (1 - amount) * clean + amount * random_normal(784)
        return squared_error(self.guess(mixture, amount, label), clean)


def draw(denoiser: Denoiser, static: Any, label: Any) -> list[tuple[Value, Value]]:
    """From pure noise to a digit. Gives the picture and the guess at each step."""
    picture, film = Value(static), []
    for left in range(STEPS, 0, -1):
        guess = denoiser.guess(picture, [left / STEPS], label)
        film.append((picture, guess))
        picture = picture + (guess - picture) / left
    return [*film, (picture, picture)]
