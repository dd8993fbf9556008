"""Every figure of the part, under the name that the templates use."""

from ...cells.cell import cell_groups
from ...ui.host import Host
from ...ui.page import Page
from ..question import Question
from .examples import EXAMPLES
from .figures.assistant import Assistant
from .figures.losses import Losses
from .figures.own import Own
from .figures.passage import Passage
from .figures.race import SizeRace
from .figures.recite import Recite
from .figures.scale import ToScale
from .figures.surprise import Surprise
from .figures.timeline import Timeline
from .figures.train import Train
from .figures.write import Write
from .studio import Studio


def make_page(host: Host) -> Page:
    studio = Studio(host)
    train, write = Train("train", studio), Write(studio)
    recite, race, assistant = Recite(host), SizeRace(host), Assistant(host)
    return Page(
        host,
        {
            "train": train,  # first, since it makes the model that the rest look at
            "losses": Losses(studio),
            "timeline": Timeline(studio),
            "beats_counting": Question("beats_counting", train.passing_counting()),
            "passage": Passage(studio),
            "write": write,
            "favourite": Question("favourite", write.only_the_favourite()),
            "surprise": Surprise(studio, write),
            "scale": ToScale(studio),
            "own": Own("own", studio),
        },
        {"recite": recite, "two_pages": Question("two_pages", recite.on_two_pages())},
        {"race": race, "winner": Question("winner", race.who_wins())},
        {
            "assistant": assistant,
            "untuned": Question("untuned", assistant.before_tuning()),
            "stranger": Question("stranger", assistant.about_a_stranger()),
        },
        *cell_groups(host, EXAMPLES),
    )
