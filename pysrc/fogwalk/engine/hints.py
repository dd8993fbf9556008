"""What to write in place of a spelling from PyTorch or NumPy that is not ours."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NoReturn, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

INSTEAD = {
    "view view_as reshape_as": "x.reshape(...)",
    "unsqueeze": "x[None], or x[..., None]",
    "squeeze": "x.reshape(...), or x[0]",
    "permute": "x.transpose(1, 0, 2)",
    "swapaxes swapdims t mT": "x.swap(first, second), or x.T",
    "size numel nelement": "x.shape, and math.prod(x.shape) for the count",
    "dim": "x.ndim",
    "masked_fill masked_fill_": "where(mask, number, x)",
    "clamp clamp_min clamp_max": "x.clip(low, high)",
    "pow square": "x ** 2",
    "rsqrt": "x ** -0.5",
    "abs": "abs(x)",
    "matmul mm bmm dot": "a @ b",
    "softmax": "softmax(x, axis)",
    "log_softmax": "log_softmax(x, axis)",
    "amax": "x.max(axis)",
    "amin": "x.min(axis)",
    "norm": "(x * x).sum(axis).sqrt()",
    "chunk split unbind narrow": "slices, such as x[..., :half] and x[..., half:]",
    "gather index_select": "x[rows, columns]",
    "expand expand_as repeat repeat_interleave": "x[[0, 0, 1, 1]]; arithmetic repeats by itself",
    "flip": "x[::-1]",
    "tril triu": "where(places[:, None] >= places, x, 0), with places = Value(range(len(x)))",
    "cat concat": "concatenate([a, b], axis)",
    "long int astype": "x itself, which can index as it is, or x // 1 to round down",
    "any all": "mask.max() for any, and mask.min() for all",
    "numpy": "numpy.array(x.tolist())",
    "values indices": "x.max(axis) for the numbers, and x.argmax(axis) for their places",
    "clone copy contiguous to cpu cuda float type_as": "x itself: there is one kind "
    "of array, and it never changes",
    "requires_grad requires_grad_ retain_grad": "nothing: every Value gets its slope",
}
HINTS = {name: hint for names, hint in INSTEAD.items() for name in names.split()}
NAMES = {  # that people try to import
    "tensor": "Value([...])",
    "Tensor": "Value",
    "Parameter": "Value([...])",
    "cat": "concatenate([a, b], axis)",
    "arange": "Value(range(n))",
    "zeros": "Value([0] * n).reshape(...)",
    "ones": "Value([1] * n).reshape(...)",
    "randn": "random_normal(rows, columns)",
    "rand": "random_uniform(rows, columns)",
    "tril": HINTS["tril"],
    "Linear": "Dense(inputs, neurons, random)",
    "Embedding": "table[tokens], where the table is a Value",
    "Dropout": "dropout(x, share)",
    "Conv2d": "Conv(channels, filters, size, random)",
    "MaxPool2d": "max_pool(picture, size)",
    "no_grad": "x.detach(), or predict(model, inputs)",
}
KEYWORDS = {
    "dim": "axis=",
    "keepdim": "keepdims=",
    "unbiased": "ddof=1",
    "correction": "ddof=",
    "start_dim": "x.reshape(len(x), -1)",
    "min": "low=",
    "max": "high=",
    "p": "share=",
}


def missing(name: str) -> property:
    """An attribute that is there only to say what to write instead."""

    def complain(*unused: object) -> NoReturn:
        raise AttributeError(f"A Value has no `{name}`. Write {HINTS[name]}.")

    return property(complain, complain)


def hinting(function: Function) -> Function:
    """Answers PyTorch's keywords with ours."""

    @wraps(function)
    def hinted(*arguments: Any, **named: Any) -> Any:
        for name in named.keys() & KEYWORDS.keys():
            raise TypeError(f"{function.__name__} has no `{name}=`. Write {KEYWORDS[name]}.")
        if "keep" in named:  # short for it
            named["keepdims"] = named.pop("keep")
        return function(*arguments, **named)

    return cast(Function, hinted)
