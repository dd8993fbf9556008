"""What the network is asked to learn: the data split, scaled and turned into its inputs."""

import math
from array import array
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from random import Random

from ...digits import INK, ink_of
from ...engine import MLP, Value
from ...engine.network import Weight
from ...engine.training import Point
from ...training.wide import side_by_side
from ..data.dataset import Data
from ..settings.parts import ACTIVATIONS
from ..settings.schema import TABLES, Settings
from .encoder import Encoder, Scaling, encoder_for, scalings_from
from .scoring import choose_scoring

REAL = (*TABLES, "digits")
FEW_INPUTS = 8  # with more, the first weights start smaller, so that their sum is no larger


def layer_sizes(settings: Settings, data: Data, encoder: Encoder) -> list[int]:
    outputs = len(data.classes) if len(data.classes) > 2 else 1
    return [len(encoder.inputs(data)), *settings.shape, outputs]


class Task:
    """`order` lists the data's rows: those to learn from, then those held back. `points` follow it.

    A run that is taken up again brings the `scalings` that it was trained with.
    """

    def __init__(self, settings: Settings, data: Data, scalings: Sequence[Scaling] = ()) -> None:
        self.settings, self.data = settings, data
        self.is_real = settings.source in REAL and data.size > 0
        self.scoring = choose_scoring(len(data.classes), settings.loss)
        self.order = list(range(data.size))
        Random(f"split {settings.seed}").shuffle(self.order)
        share = 100 if settings.source == "drawn" else settings.train_share
        self.learned = math.ceil(data.size * share / 100)
        self.encoder = encoder_for(settings, data, tuple(scalings) or self.own_scalings())
        self.target_scaling = self.encoder.scalings[-1]
        self.input_names = [name for name, _ in self.encoder.inputs(data)]
        self.sizes = layer_sizes(settings, data, self.encoder)

    def own_scalings(self) -> tuple[Scaling, ...]:
        if self.data.pixels:
            return (*[Scaling(0.0, INK)] * len(self.data.columns), Scaling())
        if self.is_real:
            return scalings_from(self.data, self.order[: self.learned])
        return (Scaling(),) * (len(self.data.columns) + 1)

    @property
    def tested(self) -> range:
        """The points that accuracy is taken on: those held back, or all if none are."""
        return range(self.learned if self.learned < self.data.size else 0, self.data.size)

    @cached_property
    def answers(self) -> Sequence[float]:
        return self.target_scaling.apply(list(map(self.data.target.values.__getitem__, self.order)))

    @cached_property
    def points(self) -> list[Point]:
        if self.data.pixels:
            numbers = ink_of(self.data.pixels)
        else:
            numbers = side_by_side(list(self.encoder([c.values for c in self.data.columns])))
        width = self.sizes[0]
        inputs = (numbers[row * width : (row + 1) * width] for row in self.order)
        return list(zip(inputs, self.answers, strict=True))

    @cached_property
    def baseline(self) -> float | None:
        """The accuracy of always giving the training points' commonest answer."""
        if not (self.data.classes and self.data.size):
            return None
        [(commonest, _)] = Counter(self.answers[: self.learned]).most_common(1)
        return self.answers[self.tested.start :].count(commonest) / len(self.tested)

    @cached_property
    def baseline_miss(self) -> float | None:
        """The typical miss of always giving the training points' mean."""
        if self.data.classes or not self.data.size:
            return None
        mean, tested = math.fsum(self.answers[: self.learned]) / self.learned, self.tested
        miss = math.dist(self.answers[tested.start :], [mean] * len(tested))
        return miss / math.sqrt(len(tested)) * self.target_scaling.unit

    def learned_values(self, column: int) -> Sequence[float]:
        values = self.data.columns[column].values
        return array("d", map(values.__getitem__, self.order[: self.learned]))

    def new_model(self) -> MLP:
        """The network before any training, drawn as TensorFlow Playground draws it."""
        settings = self.settings
        model = MLP(self.sizes, activation=ACTIVATIONS[settings.activation].function)
        random = Random(f"weights {settings.weight_seed or settings.seed}")
        for depth, layer in enumerate(model.layers):
            size = 1.0 if depth else min(1.0, math.sqrt(FEW_INPUTS / self.sizes[0]))
            for knob in layer.parameters():
                start = size * (random.random() - 0.5) if isinstance(knob, Weight) else 0.1
                knob.data = 0.0 if settings.from_zero else start
        return model

    def scores(self, model: MLP, row: Sequence[float]) -> list[Value]:
        """For one value of each column, in the data's own units."""
        return model.outputs([x for (x,) in self.encoder([[value] for value in row])])[-1]

    def outputs(self, scores: Sequence[Value]) -> list[float]:
        """What the page reports for some scores. A number comes back in the target's own units."""
        return [self.target_scaling.undo(output.data) for output in self.scoring.outputs(scores)]
