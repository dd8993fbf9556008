"""Every figure of the playground, under the name that the templates use."""

from collections.abc import Mapping

from ..ui.host import Host
from ..ui.page import Page
from .figures.base import LabFigure
from .figures.catalogue import Catalogue
from .figures.controls import Controls
from .figures.curves import Curves
from .figures.diagram import Diagram
from .figures.exchange import Exchange
from .figures.images import Images
from .figures.inspector import Inspector
from .figures.pen import Pen
from .figures.picture import Points, Shading
from .figures.readouts import Readouts, Totals
from .figures.results import Results
from .figures.runs import Runs
from .figures.slate import Slate
from .figures.sweep import Sweep
from .figures.table import TableChoices
from .figures.transport import Transport
from .figures.wiring import Wiring
from .lab import Lab


class LabPage(Page):
    """A control is redrawn a moment after its data has changed, and can be worked in between."""

    def __init__(self, lab: Lab, figures: Mapping[str, LabFigure]) -> None:
        self.lab, self.stamps = lab, [figure.stamp for figure in figures.values()]
        super().__init__(lab.host, figures)

    def act(self, address: str, *arguments: object) -> None:
        address, _, stamp = address.partition(":@")
        if stamp:
            self.lab.bench.finish_building()
            if not any(stamp == current() for current in self.stamps):
                address, arguments = "controls.drop", ()
        super().act(address, *arguments)


def make_page(host: Host) -> Page:
    lab = Lab(host)
    diagram, exchange = Diagram(lab), Exchange(lab)
    figures = {
        "catalogue": Catalogue(lab),
        "exchange": exchange,
        "table": TableChoices(lab, exchange),
        "pen": Pen(lab),
        "controls": Controls(lab),
        "transport": Transport(lab),
        "diagram": diagram,
        "wiring": Wiring(lab),
        "shading": Shading(lab, diagram),
        "points": Points(lab),
        "images": Images(lab),
        "slate": Slate(lab),
        "readouts": Readouts(lab),
        "counts": Totals(lab),
        "curves": Curves(lab),
        "runs": Runs(lab),
        "inspector": Inspector(lab, diagram),
        "results": Results(lab),
        "sweep": Sweep(lab),
    }
    return LabPage(lab, figures)
