"""How the three animals of the first lookup make their queries, keys and values."""

from collections.abc import Iterable
from operator import mul
from typing import Any

from ...ui.controls import button, radios
from ...ui.figure import Figure, action, view
from ...ui.markup import Child, Html, join, tag
from ...ui.numbers import bracketed, brief
from .marks import said

# Chosen by hand, so that they give the keys and values of that lookup, and its first query.
EMBEDDINGS = {"fox": (2, 1, -1), "hen": (0, 1, 1), "owl": (0, 0, 1)}
MATRICES: dict[str, list[tuple[float, ...]]] = {  # by their columns: each is one neuron's weights
    "query": [(0.4, -0.1, 0.4), (-0.1, 0.4, -0.4)],
    "key": [(3, -3, 1), (-2, 3, -2)],
    "value": [(60, -10, 20), (15, 30, 40), (85, -60, 90)],
}
NEURONS = [(role, weights) for role, columns in MATRICES.items() for weights in columns]


def dot(first: Iterable[float], second: Iterable[float]) -> float:
    return float(sum(map(mul, first, second)))


def made(animal: str, weights: Iterable[float]) -> float:
    return round(dot(EMBEDDINGS[animal], weights), 9)


class Making(Figure):
    animal, neuron = "fox", 0

    def keep(self) -> object:
        return [self.animal, self.neuron]

    def restore(self, kept: Any) -> None:
        self.choose(kept[0])
        self.pick(kept[1])

    @action
    def choose(self, animal: str) -> None:
        if animal in EMBEDDINGS:
            self.animal = animal

    @action
    def pick(self, neuron: str) -> None:
        self.neuron = int(neuron) % len(NEURONS)

    @view
    def choices(self) -> Html:
        return radios("Token", "making.choose", {name: name for name in EMBEDDINGS}, self.animal)

    def matrix(self, role: str) -> Html:
        def column(n: int, weights: Iterable[float]) -> Html:
            result = brief(made(self.animal, weights))
            pressed = button(
                result,
                "making.pick",
                value=n,
                aria_pressed=n == self.neuron,
                aria_label=f"{role}, {result}",
            )
            return stack(weights, pressed, "chosen" if n == self.neuron else None)

        columns = [column(n, weights) for n, (of, weights) in enumerate(NEURONS) if of == role]
        return group(f"weights for the {role}", columns, role, role)

    @view
    def matrices(self) -> Html:
        own = group("its embedding", stack(EMBEDDINGS[self.animal], None, "chosen"), "", "own")
        return join(own, tag("span", "×", class_="times"), map(self.matrix, MATRICES))

    @view
    def working(self) -> Html:
        role, weights = NEURONS[self.neuron]
        terms = [
            [" + " * (n > 0), bracketed(brief(x)), " × ", said(role, bracketed(brief(weight)))]
            for n, (x, weight) in enumerate(zip(EMBEDDINGS[self.animal], weights, strict=True))
        ]
        return join(terms, " = ", tag("b", said(role, brief(made(self.animal, weights)))))


def stack(numbers: Iterable[float], under: Child, class_: str | None) -> Html:
    return tag("div", tag("div", (tag("span", brief(x)) for x in numbers)), under, class_=class_)


def group(title: str, columns: Child, result: str, class_: str) -> Html:
    under = tag("b", result and f"its {result}")
    return tag("div", tag("span", title), tag("div", columns), under, class_=f"matrix {class_}")
