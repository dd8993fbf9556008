"""Random expressions, and a checker that compares slopes with finite differences."""

import math

from hypothesis import strategies as st

from fogwalk import Value


def positive(x):
    return x * x + 0.5


# Each works on any numbers, so that they nest freely.
UNARY = {
    "negate": lambda x: -x,
    "exp": lambda x: x.tanh().exp(),
    "log": lambda x: positive(x).log(),
    "tanh": lambda x: x.tanh(),
    "sigmoid": lambda x: x.sigmoid(),
    "relu": lambda x: x.relu() * x.relu() * x,  # smooth enough at 0 to be nudged across it
    "abs": lambda x: abs(x) * x * x,
    "cube": lambda x: x**3,
    "root": lambda x: positive(x) ** 0.5,
    "odd power": lambda x: positive(x) ** -1.3,
    "power of 2": lambda x: 2 ** x.tanh(),
    "reflected": lambda x: 1 - 2 * x + 3 / positive(x),
}
BINARY = {
    "add": lambda a, b: a + b,
    "subtract": lambda a, b: a - b,
    "multiply": lambda a, b: a * b,
    "divide": lambda a, b: a / positive(b),
    "power": lambda a, b: positive(a) ** b.tanh(),
}

numbers = st.floats(-1.5, 1.5, width=32)


def programs(leaves, longest=8):
    """Lists of (operation, earlier result, earlier result), so values get used more than once."""
    names = st.sampled_from([*UNARY, *BINARY])
    earlier = st.integers(0, leaves + longest)
    return st.lists(st.tuples(names, earlier, earlier), min_size=1, max_size=longest)


def run(program, leaves):
    results = list(leaves)
    for name, first, second in program:
        a, b = results[-1 - first % len(results)], results[second % len(results)]
        result = UNARY[name](a) if name in UNARY else BINARY[name](a, b)
        results.append(result / positive(result / 4))  # bounded, so long programs stay tame
    return sum(results[len(leaves) :])


def wrong_slopes(function, at, gap=1e-6):
    """The inputs whose slope from `backward` is not what a nudge measures."""
    values = [Value(x) for x in at]
    function(*values).backward()
    wrong = []
    for index, value in enumerate(values):
        up, down = (
            function(*(Value(x + nudge * (n == index)) for n, x in enumerate(at))).data
            for nudge in (gap, -gap)
        )
        if not math.isclose(value.grad, (up - down) / (2 * gap), rel_tol=1e-5, abs_tol=1e-5):
            wrong.append(index)
    return wrong
