"""What the figures that train models of their own have in common."""

from collections.abc import Iterator

from ....ui.figure import Figure, Redraw, action
from ....ui.slicing import Job
from ..relay import Cores, Relay


class SideFigure(Figure):
    """It stores results and no knobs. The same seed makes the same model again in seconds."""

    def __init__(self, cores: Cores) -> None:
        self.cores, self.building = cores, Job(cores.host)
        self.relay: Relay | None = None  # the one whose turn it is

    @property
    def running(self) -> bool:
        return bool(self.building.work or (self.relay and self.relay.running))

    def build(self, work: Iterator[bool | None]) -> None:
        self.pause()
        self.building.start(work)

    def start(self, relay: Relay) -> None:
        self.relay, relay.touch = relay, self.heard
        relay.start()

    def heard(self, redraw: Redraw) -> None:
        self.touch(redraw)

    @action
    def pause(self) -> None:
        self.building.drop()
        if self.relay:
            self.relay.stop()

    def hold_up(self) -> str:
        """Why it is not training, if that is not the reader's doing."""
        if self.relay and self.relay.waiting:
            return "It is waiting while another figure trains."
        return self.relay.trouble if self.relay else ""
