"""Every figure of the part, under the name that the templates use."""

from ...cells.cell import cell_groups
from ...ui.host import Host
from ...ui.page import Group, Page
from ..question import Question
from .examples import EXAMPLES
from .figures.chat import Chat
from .figures.heads import Heads
from .figures.journey import Journey
from .figures.loader import Loader
from .figures.neighbours import Neighbours
from .figures.prompts import FewShot, Invention, Memory, Prejudice
from .figures.swap import Swap
from .figures.tailor import Tailor
from .model import Model


def make_page(host: Host) -> Page:
    return Page(host, figures_of(host, Model(host.model_worker())), *cell_groups(host, EXAMPLES))


def figures_of(host: Host, model: Model) -> Group:
    invention, neighbours = Invention("invention", host, model), Neighbours("map", host, model)
    heads, tailor = Heads("heads", host, model), Tailor("tune", host, model)
    return {
        "loader": Loader(host, model),  # first, since it brings the recorded results
        "chat": Chat(host, model, tailor),
        "memory": Memory("memory", host, model),
        "shots": FewShot("shots", host, model),
        "invention": invention,
        "false_fact": Question("false_fact", invention.with_a_false_fact()),
        "map": neighbours,
        "royal_sum": Question("royal_sum", neighbours.royal_sum()),
        "heads": heads,
        "best_head": Question("best_head", heads.without_the_best()),
        "journey": Journey("journey", host, model),
        "swap": Swap("swap", host, model),
        "prejudice": Prejudice("prejudice", host, model),
        "tune": tailor,
    }
