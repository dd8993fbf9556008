"""Random models made of every operation on arrays, with sizes that divide nothing."""

from math import prod
from random import Random

from fogwalk import (
    Array,
    LayerNorm,
    Value,
    concatenate,
    gelu,
    log_softmax,
    maximum,
    softmax,
    stack,
    where,
)

SIZES = 1, 2, 3, 4, 5, 7, 9, 18
MOST_NUMBERS = 400
SMOOTH = [
    Value.tanh,
    Value.sigmoid,
    gelu,
    lambda x: (x * 0.3).tanh().exp(),
    lambda x: (x * x + 1).log(),
    lambda x: (x * x + 0.5) ** -0.5,
    lambda x: 1 - x,
    Value.sin,
    Value.cos,
]
PAIRED = [
    lambda a, b: a + b,
    lambda a, b: a - b,
    lambda a, b: b * a.tanh(),
    lambda a, b: a / (b * b + 1),
    lambda a, b: maximum(a, b + 0.1),
    lambda a, b: where(a > 0.1, a, b),
]


def random_array(random, shape):
    numbers = [random.uniform(-1, 1) for _ in range(prod(shape))]
    return Array(numbers, shape) if shape else numbers[0]


class RandomProgram:
    """Every call makes the same choices, from a list of them. The first call makes the knobs."""

    def __init__(self, seed, length=12):
        random = Random(seed)
        self.shape = tuple(random.choices(SIZES[:-1], k=random.randint(1, 2)))
        self.choices = [random.random() for _ in range(40 * length)]
        self.seed, self.length, self.knobs = seed, length, {}
        self(self.points(1)[0][0])

    def parameters(self):
        return list(self.knobs.values())

    def points(self, count):
        """The answer is a row's number, which `loss` uses to pick with."""
        random = Random(self.seed)
        return [(random_array(random, self.shape).tolist(), n % 3) for n in range(count)]

    def loss(self, scores, answer):
        return (scores * self.knobs["table"][answer]).tanh().mean()

    def __call__(self, inputs):
        choices = iter(self.choices)

        def choose(options):
            return options[int(next(choices) * len(options))]

        def knob(*shape, name=None):
            name = name or next(choices)
            if name not in self.knobs:
                self.knobs[name] = Value(random_array(Random(name), shape))
            return self.knobs[name]

        def partner(x):
            """Something that fits: an earlier value, or a knob with axes missing or added."""
            if choose([True, False]):
                return choose([old for old in (*made, x) if old.shape == x.shape])
            shape = [choose([size, size, 1]) for size in x.shape][choose([0, 0, 1, 2]) :]
            return knob(*choose([shape, shape, [2, *x.shape]]))

        def axis(x):
            return choose(range(-len(x.shape), len(x.shape)))

        def refolded(x):
            count = prod(x.shape)
            first = choose([size for size in range(1, count + 1) if count % size == 0])
            return x.reshape(*choose([(first, -1), (-1,), (first, 1, -1)]))

        def levelled(x):
            norm = LayerNorm(x.shape[-1])
            norm.gain = knob(x.shape[-1])
            # Levelling a row of nearly equal numbers would only magnify their rounding.
            return norm(x + Array(range(x.shape[-1])) * 0.5)

        def stacked(x):
            return x @ knob(*x.shape[:-2], x.shape[-1], choose(SIZES))

        def indexed(x):
            def part(size):
                start, some = choose(range(size)), [choose(range(-size, size)) for _ in range(2)]
                return choose([slice(None), slice(start, None, choose([1, 2, -1])), start, some])

            key = [part(size) for size in x.shape]
            key.insert(choose(range(len(key) + 1)), choose([None, ...]))
            return x[tuple(key)]

        def looped(x):
            total, rows = 0, []
            for row in x[:4]:
                rows.append(total := (row + total).tanh())
            return stack(rows, choose([0, -1]))

        steps = [
            indexed,
            indexed,
            looped,
            lambda x: concatenate([x, knob(*x.shape), x.tanh()], axis(x)),
            lambda x: x.max(axis(x)),
            lambda x: x.var(axis(x), keepdims=True) + x,
            lambda x: log_softmax(x, axis(x)),
            lambda x: x.T,
            lambda x: choose(SMOOTH)(x),
            lambda x: choose(PAIRED)(x, partner(x)),
            lambda x: choose(PAIRED)(partner(x), x),
            lambda x: (x @ knob(x.shape[-1], choose(SIZES))).tanh(),
            lambda x: x @ knob(choose(SIZES), x.shape[-1]).swap(),
            lambda x: knob(choose(SIZES), x.shape[-min(2, len(x.shape))]) @ x,
            lambda x: (x @ x.swap() if len(x.shape) > 1 else x @ x).tanh(),
            lambda x: x.swap(axis(x), axis(x)),
            lambda x: x.mean(axis(x), keepdims=choose([True, False])),
            lambda x: x[[choose(range(x.shape[0])) for _ in range(choose(SIZES))]],
            lambda x: x[choose([-1, 0, slice(None, None, 2)])],
            stacked,
            refolded,
            levelled,
            softmax,
        ]
        made = [Value(inputs) * knob(*self.shape)]
        for _ in range(self.length):
            x = choose(made[-2:])
            new = choose(steps)(x if x.shape else x.reshape(1))
            made.append(new if prod(new.shape) <= MOST_NUMBERS else new.mean(0))
        scores = made[-1] + made[-2].mean() + choose(made).tanh().mean()
        knob(3, *scores.shape, name="table")
        return scores
