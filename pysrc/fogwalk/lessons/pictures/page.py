"""Every figure of the side trip, under the name that the templates use."""

from ...cells.cell import cell_groups
from ...ui.host import Host
from ...ui.page import Page
from ..question import Question
from .album import Album
from .denoising import Denoising, Spoiling, Static
from .doodles import Doodles, Pad
from .drawing import Sheet
from .examples import EXAMPLES
from .fooling import Fooling
from .inside import Inside
from .nearest import Nearest
from .patches import Patches
from .readers import FilterReader, FlatReader
from .sliding import Sliding
from .window import Magnifier

LOST = "Once it is trained, we move every held-back digit 4 pixels right. What share will it read?"
FOUND = "This network never sees a moved digit in training either. What share of them will it read?"


def make_page(host: Host) -> Page:
    album, static, pad = Album(), Static(), Pad("pad")
    dense, filters = FlatReader("dense", host, album), FilterReader("filters", host, album)
    sliding, denoise = Sliding("sliding", album), Denoising("denoise", host, album)
    sheet = Sheet(denoise, static)
    figures = {  # one group, since all of them wait for the album
        "album": album,
        "magnifier": Magnifier("magnifier", album),
        "dense": dense,
        "lost": Question("lost", dense.moving_them(LOST)),
        "sliding": sliding,
        "filters": filters,
        "found": Question("found", filters.moving_them(FOUND)),
        "inside": Inside("inside", filters),
        "fool": Fooling(filters),
        "pad": pad,
        "doodles": Doodles(host, album, pad),
        "spoiling": Spoiling(album, static),
        "denoise": denoise,
        "sheet": sheet,
        "nearest": Nearest(album, sheet),
        "patches": Patches(sliding),
    }
    return Page(host, figures, *cell_groups(host, EXAMPLES))
