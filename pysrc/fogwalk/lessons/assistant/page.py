"""Every figure of the part, under the name that the templates use."""

from ...cells.cell import cell_groups
from ...ui.host import Host
from ...ui.page import Page
from ..question import Question
from .examples import EXAMPLES
from .figures.calculator import Calculator
from .figures.caution import Caution
from .figures.chat import Chat
from .figures.gaming import Gaming
from .figures.reward import Reward
from .figures.slant import Slant
from .figures.thumbs import Thumbs
from .figures.working import Working


def make_page(host: Host) -> Page:
    caution, calculator = Caution("caution", host), Calculator("calculator", host)
    thumbs, working = Thumbs("thumbs", host), Working("working", host)
    gaming, reward = Gaming("gaming", host, thumbs), Reward("reward", host, working)
    return Page(
        host,
        {"chat": Chat("chat", host)},
        {"caution": caution, "strangers": Question("strangers", caution.about_new_strangers())},
        {
            "thumbs": thumbs,
            "gaming": gaming,
            "no_leash": Question("no_leash", gaming.with_no_leash()),
        },
        {"working": working, "at_once": Question("at_once", working.at_once())},
        {"reward": reward, "longer": Question("longer", reward.left_to_itself())},
        {"calculator": calculator, "broken": Question("broken", calculator.when_broken())},
        {"slant": Slant("slant", host)},
        *cell_groups(host, EXAMPLES),
    )
