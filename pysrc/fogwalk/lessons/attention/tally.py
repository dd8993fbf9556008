"""Where a GPT's knobs are."""

from math import prod

from ...ui.figure import Figure, view
from ...ui.markup import Html, tag
from ...ui.tables import row, table
from .specimen import Specimen

KINDS_OF_KNOB = {
    "Embeddings": ("embeddings",),
    "Places": ("places",),
    "Lookups": ("attention",),
    "Small networks": ("widen", "narrow"),
    "Levelling": ("before_lookup", "before_network", "before_scores"),
}


class Tally(Figure):
    def __init__(self, specimen: Specimen) -> None:
        self.specimen = specimen

    def knobs(self) -> dict[str, int]:
        named = self.specimen.gpt.named_parameters().items()
        return {
            kind: sum(
                prod(knobs.shape) for name, knobs in named if set(name.split(".")) & set(parts)
            )
            for kind, parts in KINDS_OF_KNOB.items()
        }

    @view
    def receipt(self) -> Html:
        gpt, knobs = self.specimen.gpt, self.knobs()
        width, blocks = gpt.width, len(gpt.blocks)
        workings = (
            f"{len(gpt.tokenizer)} tokens × {width}",
            f"{gpt.context} places × {width}",
            f"{blocks} × 4 × ({width} × {width} + {width})",
            f"{blocks} × (2 × {width} × {4 * width} + {5 * width})",
            f"{2 * blocks + 1} × 2 × {width}",
        )
        rows = [
            row(kind, sum_, f"{count:,}")
            for (kind, count), sum_ in zip(knobs.items(), workings, strict=True)
        ]
        total = tag("span", f"{sum(knobs.values()):,}", data_readout="knobs")
        return table(
            ["part", "working", "knobs"], [*rows, row("In all", "", total, class_="total")]
        )
