"""Runs the engine once on symbols, and turns what it did into WebAssembly SIMD.

symbols → a flat `Formula` → a `Plan` of repeated pieces → a `Machine` that runs them on tiles of
points. `Trainer` and the two evaluators are the ways to drive one. Pages use only the names here.
"""

from typing import TYPE_CHECKING, Any

from .checks import LARGEST_FLOAT32
from .divergence import RUNAWAY, worse_than_guessing
from .evaluator import Column, Evaluator
from .fitting import fit, onlookers
from .knobs import flat
from .plan import pruned
from .symbols import Formula, TraceError, apply, slopes_of, trace
from .trainer import Trainer

if TYPE_CHECKING:
    from .arrays.evaluator import ArrayEvaluator


def __getattr__(name: str) -> Any:
    """The compiler for arrays is large, and most pages start without it."""
    if name != "ArrayEvaluator":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .arrays.evaluator import ArrayEvaluator

    return ArrayEvaluator


__all__ = [
    "LARGEST_FLOAT32",
    "RUNAWAY",
    "ArrayEvaluator",
    "Column",
    "Evaluator",
    "Formula",
    "TraceError",
    "Trainer",
    "apply",
    "fit",
    "flat",
    "onlookers",
    "pruned",
    "slopes_of",
    "trace",
    "worse_than_guessing",
]
