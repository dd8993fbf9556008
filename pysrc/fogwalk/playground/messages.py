"""What the page says: how things are going, and what has gone wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from .settings.kinds import as_text
from .settings.schema import Settings


class Notice(NamedTuple):
    lines: Sequence[str]
    fix: tuple[str, str] | None = None  # a setting, and a better value for it
    fix_label: str = ""
    link: str = ""  # one to offer a way back to


class Messages:
    """A refusal lasts until the next action. A notice stays until it is dismissed or untrue."""

    status = refusal = ""
    progress = ""  # of a file that is on its way
    notice: Notice | None = None

    def say(self, status: str) -> None:
        self.status = status

    def refuse(self, reason: str) -> None:
        self.refusal = reason

    def report(self, progress: str) -> None:
        self.progress = progress

    def warn(self, notice: Notice | None) -> None:
        self.notice = notice

    @property
    def alert(self) -> Notice | None:
        return Notice([self.refusal]) if self.refusal else self.notice


def explain_divergence(settings: Settings, epoch: int) -> Notice:
    """It offers to change only what the reader could change themselves."""
    lines = [
        "Training diverged: the numbers blew up, "
        f"so it has gone back to a healthy state, epoch {epoch}.",
        f"The likely cause is the learning rate. At {as_text(settings.rate)}, "
        "each step overshoots further than the one before.",
    ]
    unbounded = settings.activation in ("linear", "relu") and settings.shape
    if unbounded:
        lines.append("This activation puts no ceiling on a neuron’s output, which makes it worse.")
    lower = min(float(f"{settings.rate / 10:.1g}"), 0.01)
    if lower >= 0.00001 and "learningRate" not in settings.hidden:
        return Notice(
            lines, ("learningRate", as_text(lower)), f"Start again at rate {as_text(lower)}"
        )
    if unbounded and "activation" not in settings.hidden:
        return Notice(lines, ("activation", "tanh"), "Start again with tanh")
    return Notice(lines)
