"""Every figure of the lesson, under the name that the templates use."""

from ...cells.cell import cell_groups
from ...ui.host import Host
from ...ui.page import Page
from ..question import Question
from .cutting import Merges, Text
from .die import Die
from .examples import EXAMPLES
from .grid import Counts
from .guess import Guess
from .learned_counts import LearnedCounts
from .letter_map import LetterMap
from .material import Names, Stories
from .real import RealPieces
from .runs_out import RunsOut
from .scores import Scores
from .wider import Wider
from .word_map import WordMap


def make_page(host: Host) -> Page:
    text, names, stories = Text(host.store), Names(host), Stories(host)
    pieces, die, runs_out = RealPieces(host, text), Die(names), RunsOut(names)
    learned, letter_map = LearnedCounts("learned", names), LetterMap("letter_map", names)
    page = Page(
        host,
        {"guess": Guess(host.store)},
        {
            "text": text,
            "merges": Merges(host, text),
            "pieces": pieces,
            "berry": Question("berry", pieces.berry()),
        },
        {
            "names": names,  # first, since a kept run belongs to one list
            "counts": Counts(names),
            "die": die,
            "cold": Question("cold", die.cold()),
            "learned": learned,
            "race": Question("race", learned.against_counting()),
            "runs_out": runs_out,
            "longer": Question("longer", runs_out.one_more_letter()),
            "letter_map": letter_map,
            "nearest": Question("nearest", letter_map.nearest_to_a()),
            "wider": Wider("wider", names),
        },
        {"scores": Scores()},
        {"stories": stories, "word_map": WordMap("word_map", stories)},
        *cell_groups(host, EXAMPLES),
    )
    host.spawn(pieces.load())
    return page
