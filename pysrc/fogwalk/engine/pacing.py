"""How far a step goes: a rate that changes over the run, and a limit on steep slopes."""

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
    """Rises for `warm_up` steps, holds, and falls to zero over the run's last `cooling` share."""

    def __init__(self, steps: int, warm_up: int = 100, cooling: float = 0.5) -> None:
        self.steps, self.warm_up, self.cooling = steps, warm_up, cooling

    def __call__(self, step: int) -> float:
        rising = (step + 1) / max(self.warm_up, 1)
        falling = (self.steps - step) / max(self.cooling * self.steps, 0.5)
        return max(0.0, min(rising, 1.0, falling))


def has_ended(schedule: Schedule, step: int) -> bool:
    """A schedule may start at zero, or touch it and rise again. This one stays there."""
    return step > 0 and all(schedule(later) <= 0 for later in range(step, step + 1000))


def share_within(limit: float, sum_of_squares: float) -> float:
    """What to multiply all the slopes by, so that as one arrow they are no longer than `limit`."""
    return smaller(divide(limit, sum_of_squares**0.5), 1.0)
