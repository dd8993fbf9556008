"""Every figure of the lesson, under the name that the templates use."""

from ...cells.cell import cell_groups
from ...ui.host import Host
from ...ui.page import Page
from ..question import Question
from .examples import EXAMPLES
from .far import Far
from .heads import Heads
from .journey import Journey
from .lookup import Lookup
from .making import Making
from .nudge import Nudge
from .order import Order
from .peeking import Peeking
from .recall import OwnStory, Recall
from .specimen import Specimen
from .tally import Tally


def make_page(host: Host) -> Page:
    far, lookup, mask, story = Far(), Lookup(), Peeking(), OwnStory(host.store)
    recall, specimen = Recall(story), Specimen(host)
    heads = Heads(specimen)
    return Page(
        host,
        {"far": far, "widest": Question("widest", far.widest())},
        {"lookup": lookup, "longer": Question("longer", lookup.longer())},
        {"making": Making()},
        {"mask": mask, **mask.rivals, "peek": Question("peek", mask.without())},
        {"order": Order()},
        {
            "story": story,
            "recall": recall,
            **recall.rivals,
            "alone": Question("alone", recall.alone()),
        },
        {
            "specimen": specimen,  # first, since the others follow it
            "heads": heads,
            "spare": Question("spare", heads.without_one()),
            "journey": Journey(specimen),
            "tally": Tally(specimen),
        },
        {"nudge": Nudge()},
        *cell_groups(host, EXAMPLES),
    )
