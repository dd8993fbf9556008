"""The code that each cell starts with. Edits are stored under these names, so keep them."""

from ...cells.example import Example

PATCH = """\
from random import Random

from fogwalk import Adam, Array, Module, Value
from fogwalk import fit, squared_error

size, rank = 16, 1
random = Random(0)

def table(rows, columns):
    return Value(Array([
        [random.gauss(0, 0.3) for _ in range(columns)]
        for _ in range(rows)
    ]))

frozen = table(size, size)
# The change that it has to learn: two simple ones.
wanted = frozen + table(size, 2) @ table(2, size)

class Patched(Module):
    def __init__(self):
        self.down = table(size, rank)
        self.up = Value(table(rank, size).data * 0)

    def __call__(self, x):
        return x @ frozen + x @ self.down @ self.up

model = Patched()
inputs = [table(1, size) for _ in range(64)]
points = [(x.data, (x @ wanted).data) for x in inputs]
adam = Adam(model.parameters(), rate=0.02)
losses = fit(model, points, adam, 300, squared_error)

print(2 * size * rank, "knobs, in place of", size * size)
print(f"{losses[-1] / losses[0]:.0%} of the loss is left")"""

COPYING = """\
def guess(tokens):
    last = tokens[-1]
    for place in range(len(tokens) - 1):
        if tokens[place] == last:
            return tokens[place]  # change this
    return None

guess(["lamp", "tiger", "soup", "lamp"])"""

EXAMPLES = {
    "patch": Example("a low-rank patch", PATCH),
    "copying": Example("a copying head", COPYING, f"{__package__}.exercises:check_copying"),
}
