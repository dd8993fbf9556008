"""The code that each cell starts with. Edits are stored under these names, so keep them."""

from ...cells.example import Example

HELD_BACK = """\
from fogwalk import MLP, Adam, fit, mean_loss
from fogwalk.datasets import days, sample

points = sample(days, 260, seed=0, noise=0.3)
train, held_back = points[:60], points[60:]

model = MLP([2, 16, 16, 1], dropout=0)
adam = Adam(model.parameters(), rate=0.01, l2=0)
fit(model, train, adam, steps=2000, batch_size=10)

print("training ", mean_loss(model, train))
print("held back", mean_loss(model, held_back))"""

MOMENTUM = """\
def roll(knob, slopes, rate):
    speed = 0
    for slope in slopes:
        speed = slope  # change this
        knob = knob - rate * speed
    return knob

roll(knob=0, slopes=[1, 1, 1], rate=0.1)"""

EXAMPLES = {
    "held_back": Example("holding points back", HELD_BACK),
    "momentum": Example("momentum", MOMENTUM, f"{__package__}.exercises:check_momentum"),
}
