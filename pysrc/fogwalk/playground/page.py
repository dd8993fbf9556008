"""The playground's figures by name, and which of them each frame redraws."""

from itertools import cycle

from ..draw.figure import Page
from .figures.controls import Controls
from .figures.curves import Curves
from .figures.diagram import Diagram
from .figures.files import Files
from .figures.inspector import Inspector
from .figures.pen import Pen
from .figures.picture import Points, Shading
from .figures.readouts import Readouts
from .figures.results import Results
from .figures.runs import Runs
from .figures.sweep import Sweep
from .figures.table import OwnTable
from .figures.wiring import Links, Thumbnails
from .lab import Lab
from .notices import Notice
from .refusal import Refusal

# While training, these take turns, a frame each, which leaves most of every frame for learning.
TURNS = {
    "normal": [
        {"readouts", "shading", name}
        for extra in ("inspector", "results")
        for name in ("thumbnails", "links", "curves", "thumbnails", "links", "curves", extra)
    ],
    "max": [
        names
        for name in ("thumbnails", "links", "curves", "inspector", "results")
        for names in ({"shading"}, {"readouts"}, {name})
    ],
}
# Actions that come in floods, with all that they can change.
LIGHT_ACTIONS = {
    "diagram.point": {"shading", "caption"},
    "pen.drag": {"pen"},
    "inspector.pick": {"inspector"},
}


class Playground(Page):
    def __init__(self, lab: Lab) -> None:
        self.lab, self.sweep, self.files = lab, Sweep(lab), Files(lab)
        diagram = Diagram(lab)
        super().__init__(
            {
                "controls": Controls(lab),
                "table": OwnTable(lab),
                "pen": Pen(lab),
                "diagram": diagram,
                "caption": diagram,
                "links": Links(lab),
                "thumbnails": Thumbnails(lab),
                "shading": Shading(lab, diagram),
                "points": Points(lab),
                "readouts": Readouts(lab),
                "curves": Curves(lab),
                "runs": Runs(lab),
                "inspector": Inspector(lab, diagram),
                "results": Results(lab),
                "sweep": self.sweep,
                "files": self.files,
            }
        )
        self.turns = {speed: cycle(turns) for speed, turns in TURNS.items()}

    def act(self, address: str, *arguments: object) -> None:
        """An address may carry a first argument, as in "controls.set:noise"."""
        address, *bound = address.split(":")
        notice, changed = self.lab.notice, set(self.changed)
        try:
            super().act(address, *bound, *arguments)
        except Refusal as refusal:
            self.refuse(refusal)
            return
        if address in LIGHT_ACTIONS:
            self.changed = changed | LIGHT_ACTIONS[address]
        elif self.lab.notice is notice:
            self.lab.notice = None

    def refuse(self, refusal: Refusal) -> None:
        self.lab.notice = Notice([str(refusal)])
        self.changed |= set(self.figures)

    def tick(self, seconds: float, reduced_motion: bool = False) -> None:
        lab = self.lab
        if lab.busy:
            run, now = lab.run, lab.run.now
            lab.work()
            if lab.run is not run or not lab.busy:
                self.changed |= set(self.figures)
            elif lab.run.now is not now:
                self.changed |= next(self.turns[lab.settings["speed"]])
        elif self.sweep.playing:
            self.sweep.tick(seconds, reduced_motion)
            self.changed.add("sweep")

    @property
    def playing(self) -> bool:
        return self.lab.busy or self.sweep.playing


def make_page() -> Playground:
    return Playground(Lab())
