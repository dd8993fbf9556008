"""Works out one function of arrays, compiled, again and again."""

from array import array
from collections.abc import Callable, Sequence
from typing import Any

from ...engine import Value
from ...engine.arrays import Shape, as_data, numbers_of, shape_of
from ..knobs import pieces
from .examples import require_all
from .forms import views_of
from .lists import example_like
from .runner import Runner
from .tracing import Graph, side_by_side
from .views import View


class ArrayEvaluator(Runner):
    """`function` takes arrays of these `shapes`, may read `knobs`, and returns a list of arrays.

    It can also keep arrays from one call to the next. They start as zeros of the shapes in `kept`,
    are passed after its other arguments, and are returned after its other results.
    `like` is an actual example, whose lists the arguments then behave as.
    """

    def __init__(
        self,
        function: Callable[..., Sequence[Any]],
        shapes: Sequence[Shape],
        knobs: Sequence[Value] | dict[Value, View] = (),
        kept: Sequence[Shape] = (),
        examples: int = 1,
        numbers: "array[float] | bytes | None" = None,
        like: Sequence[Any] = (),
    ) -> None:
        self.shapes, graph = list(shapes), Graph()
        views = knobs if isinstance(knobs, dict) else views_of(list(dict.fromkeys(knobs)))
        with graph.watching(views), graph.drawing():
            carried = [graph.given(view, True) for view in side_by_side("kept", kept)]
            results = function(*example_like(graph, shapes, like), *carried)
            self.unfinished = graph.nodes, list(map(graph.index, results))
            outputs = graph.finish(results)
        super().__init__(graph, outputs, views, kept, examples, numbers)

    def __call__(self, *inputs: Any, key: float | None = None) -> list[Any]:
        """The results for one example, as floats and Arrays."""
        arrays = [as_data(x) for x in inputs]
        if (shapes := list(map(shape_of, arrays))) != self.shapes:
            raise ValueError(f"This was compiled for the shapes {self.shapes}, not {shapes}.")
        example = array("f", [number for x in arrays for number in numbers_of(x)])
        require_all(self.graph.requirements, example, self.width)
        return list(pieces(self.results, self.rows(example.tobytes(), 1, [key] if key else ())))
