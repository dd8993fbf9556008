"""How far a step goes: a rate that changes over the run, and a limit on steep slopes."""

import math
from collections.abc import Callable

from .arithmetic import divide, smaller

Schedule = Callable[[int], float]  # from the steps taken so far, to the share of the rate to use

ENDED = (
    "The optimizer's schedule has come down to a rate of zero, so more steps would change nothing. "
    "To go on, give it a longer one: optimizer.schedule = WarmThenCool(optimizer.steps + 1000)."
)


def steady(step: int) -> float:
    return 1.0


class WarmThenCool:
    """Rises for `warm_up` steps, holds, and falls to zero over the run's last `cooling` share.

    With a `power` above 1, it falls steeply at first and then gently.
    """

    def __init__(
        self, steps: int, warm_up: int = 100, cooling: float = 0.5, power: float = 1
    ) -> None:
        self.steps, self.warm_up, self.cooling, self.power = steps, warm_up, cooling, power

    def __call__(self, step: int) -> float:
        rising = (step + 1) / max(self.warm_up, 1)
        falling = max(self.steps - step, 0) / max(self.cooling * self.steps, 0.5)
        return min(rising, 1.0, math.pow(falling, self.power))


def has_ended(schedule: Schedule, step: int) -> bool:
    """A schedule may start at zero, or touch it and rise again. This one stays there."""
    return step > 0 and all(schedule(later) <= 0 for later in range(step, step + 1000))


def share_within(limit: float, sum_of_squares: float) -> float:
    """What to multiply all the slopes by, so that as one arrow they are no longer than `limit`."""
    return smaller(divide(limit, sum_of_squares**0.5), 1.0)
