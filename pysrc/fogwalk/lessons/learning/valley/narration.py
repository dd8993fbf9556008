"""A walk in words."""

from ....ui.numbers import counted, fixed
from .walk import LONGEST_WALK, Walk, Walker

RESTLESS = 100  # uphill steps
CLEARLY_HIGHER = 0.1  # than the best loss


def narrate(walker: Walker) -> str:
    walk, problem = walker.walk, walker.problem
    if not problem.points:
        return "With no rides there is nothing to miss. The ground is level everywhere."
    if not walker.rate.value:
        return "It cannot step until the learning rate is a number above 0."
    if walker.walking:
        return "Walking. Press Walk again to stop."
    steps = counted(walk.steps, "step")
    uphill = f" {counted(walk.uphill, 'step')} went uphill." if walk.uphill else ""
    if walk.ending == "edge":
        return f"Stopped after {steps}: the next would leave the map.{uphill}"
    if walk.ending == "flat":
        return f"Flat ground after {steps}, {whereabouts(walker)}.{uphill}"
    if walk.uphill > RESTLESS:
        return f"It has not settled after {steps}.{uphill} Try a smaller rate."
    if walk.steps >= LONGEST_WALK:
        return f"Paused after {steps}.{uphill} Press Walk to go on."
    if walk.steps:
        return f"Step {walk.steps} {latest_step(walk)}."
    if walker.on_flat_ground:
        return f"The cube stands on flat ground, {whereabouts(walker)}."
    if walker.earlier and walker.earlier[-1].trail[0] == walk.trail[0]:
        return "Back at the same start. Press Walk."
    return "The arrow points downhill. Press Step or Walk."


def whereabouts(walker: Walker) -> str:
    """Ground can feel flat at the bottom, in another dip, or on a floor that falls very gently."""
    problem = walker.problem
    if problem.is_at_bottom(walker.knobs):
        return "at the bottom"
    if walker.loss > problem.floor + CLEARLY_HIGHER:
        return f"but not the lowest: the best loss is {fixed(problem.floor)}"
    return f"or so it feels. It is still a little lower at {problem.in_words(problem.best)}"


def latest_step(walk: Walk) -> str:
    before, after = (footprint.loss for footprint in walk.trail[-2:])
    if fixed(before, 4) == fixed(after, 4):
        return f"changed the loss by too little to show: it is still {fixed(after, 4)}"
    change = "went uphill: the loss rose" if after > before else "went downhill: the loss fell"
    return f"{change} from {fixed(before, 4)} to {fixed(after, 4)}"


def ending(walk: Walk) -> str:
    endings = {"flat": "flat after", "edge": "off the map after", None: "for"}
    return f"{endings[walk.ending]} {counted(walk.steps, 'step')}"
