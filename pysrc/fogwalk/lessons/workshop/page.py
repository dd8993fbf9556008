"""The figures of workshop.html. They are one group, since a change to a step bears on others."""

from ...cells.files import KEEPER, Keeper
from ...ui.host import Host
from ...ui.page import Page
from .cell import StepCell
from .progress import Progress
from .steps import STEPS


def make_page(host: Host) -> Page:
    progress = Progress(host)
    cells = {f"{key}_cell": StepCell(host, step, progress) for key, step in STEPS.items()}
    return Page(host, {"progress": progress, **cells}, {KEEPER: Keeper(host)})
