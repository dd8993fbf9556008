"""Every operation on arrays, written so that NumPy and PyTorch can read it too.

`x` and `y` have the shape (3, 4, 5), and `i` is three whole numbers from −3 to 2.
"""

import math
from random import Random

import fogwalk
from fogwalk import Value
from harness.array_programs import random_array

INDEXING = [
    "x[1]",
    "x[:, -1]",
    "x[1, 2]",
    "x[-1, -2, -3]",
    "x[1:, ::2, 1:-1]",
    "x[..., None]",
    "x[None, ..., 0]",
    "x[:, None, 2:99]",
    "x[()]",
    "x[[0, -1, 0]]",
    "x[i]",
    "x[i[0]]",
    "x[:, i]",
    "x[..., i]",
    "x[i, i]",
    "x[i, :, i]",
    "x[:, i, i]",
    "x[:, i[:, None], i]",
    "x[None, i, 1:]",
    "x[range(3), i, 2]",
    "x[i[1], 1:, i[2]]",
    "x[:, (0, 2)]",
    "x[i // 2]",
    "x[(i + 1) % 3]",
    "x[[True, False, True]]",
    "x[:, [False, True, True, False], 1:]",
]
ONLY_NUMPY = [  # PyTorch has no negative steps, and does not count a number as an array of indices
    "x[::-1]",
    "x[1, 3:0:-2, ::-1]",
    "x[i, ::-1]",
    "x[0, :, i]",
    "x[:, i, ..., i]",
]
OTHERS = [
    "concatenate([x, y[:1]])",
    "concatenate([x[..., :2], y, x], axis=-1)",
    "stack([x, y, x])",
    "stack([x[0, 0], y[1, 1]], axis=1)",
    "stack([x[0, 0, 0], y.sum()])",
    "where(x > y, x, 2 * y)",
    "where(x[0] <= 0, 0.5, y)",
    "where((x >= 0) & (y < 0) | ~(x < 0.5), x, y)",
    "where(i[:, None, None] != 0, x, y)",
    "where(x == x.max(), y, x)",
    "x * (y > 0)",
    "x[(i > 0) * 1]",
    "maximum(x, y[0])",
    "maximum(x, x)",
    "minimum(x, y)",
    "x.clip(-0.5, 0.25)",
    "(x * x).sqrt()",
    "(x * 30).sin()",
    "(x * 30).cos()",
    "x.sum((0, 2))",
    "x.mean(1, keepdims=True)",
    "x.max()",
    "x.min()",
    "x[0, 0][y[0].argmax(-1)]",
    "x.flatten()[y.argmin()]",
    "x * y.argmax(1, keepdims=True)",
    "softmax(x, 0)",
    "log_softmax(x * 50, 1)",
    "x[0].T @ y[0]",
    "x.flatten()",
    "x * x.detach()",
    "x / y[0, 0, :1].item()",
]
RESPELT = {  # ours, and PyTorch's
    "x.max(1)": "x.amax(1)",
    "x.clip(None, 0).max((0, 2), keepdims=True)": "x.clip(None, 0).amax((0, 2), keepdim=True)",
    "stack([x, x]).min(0)": "stack([x, x]).amin(0)",
    "x.var()": "x.var(correction=0)",
    "x.var(-1, keepdims=True, ddof=1)": "x.var(-1, keepdim=True)",
    "x.std(0)": "x.std(0, correction=0)",
    "x.transpose(1, 2, 0)": "x.permute(1, 2, 0)",
    "x.T": "x.permute(2, 1, 0)",
    "cross_entropy(where(x[0] > -0.5, x[0], -inf), x[0].argmax(-1))": (
        "cross_entropy(where(x[0] > -0.5, x[0], -inf), x[0].argmax(-1))"
    ),
}
EVERY = [*INDEXING, *ONLY_NUMPY, *OTHERS, *RESPELT]
INDICES = [2, -3, 0]


def operands():
    random = Random(0)
    return [Value(random_array(random, (3, 4, 5))) for _ in "xy"]


def work_out(expression, x, y, i, names=None):
    return eval(expression, {**(names or vars(fogwalk)), "x": x, "y": y, "i": i, "inf": math.inf})


def weighed(result):
    """One number, to which each of the result's matters differently."""
    return (result * random_array(Random(1), result.shape)).sum()
