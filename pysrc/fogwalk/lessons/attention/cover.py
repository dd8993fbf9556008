"""The picture at the top: where the Shakespeare model's heads look, as it reads one line."""

from ...ui.markup import Html, join, tag
from .arcs import Arcs, looks_from, middles
from .specimen import Specimen, rows_of

LINE = "I will look back, and find the word"


def cover(specimen: Specimen) -> Html:
    seen = specimen.ours(specimen.gpt.tokenizer.encode(LINE))
    spots = middles([1] * len(LINE))

    def layer(block: int, head: int, role: str) -> Html:
        rows = enumerate(rows_of(seen[f"{block}.shares"], head))
        looks = [look for row in rows for look in looks_from(*row)]
        strong = [look for look in looks if look.share > 0.07 and look.source != look.target]
        return tag("div", Arcs(spots, "above", reach=60).draw(strong), class_=role)

    layers = layer(2, 3, "key"), layer(1, 1, "value"), layer(0, 0, "query"), layer(0, 2, "query")
    return join(layers, tag("p", (tag("span", letter) for letter in LINE)))
