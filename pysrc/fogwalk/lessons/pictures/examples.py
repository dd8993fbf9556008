"""The code that each cell starts with. Edits are stored under these names, so keep them."""

from ...cells.example import Example

BARS = """\
from random import Random
from fogwalk import Adam, Conv, Module, fit

def bar(place, is_upright):
    return [[float((x if is_upright else y) == place) for x in range(8)] for y in range(8)]

class Spotter(Module):
    def __init__(self):
        self.filters = Conv(1, 2, 3, Random(0))  # two filters of 3 by 3

    def __call__(self, picture):
        return self.filters(picture).max((0, 1))

model = Spotter()
points = [(bar(place, kind), kind) for place in (2, 3) for kind in (0, 1)]
fit(model, points, Adam(model.parameters(), rate=0.03), steps=200)

print("It says", ["level", "upright"][model(bar(6, True)).argmax()])
model.filters.weights[:, :, 0, 1]"""

SLIDE = """\
def slide(pixels, knobs):
    sums = []
    for start in range(len(pixels) - 2):
        under = pixels[start : start + 3]
        total = under[0]  # change this
        sums.append(total)
    return sums

slide(pixels=[0, 0, 1, 1, 1, 0, 0], knobs=[-1, 0, 1])"""

EXAMPLES = {
    "bars": Example("two filters that learn", BARS),
    "slide": Example("sliding a filter", SLIDE, f"{__package__}.exercises:check_slide"),
}
