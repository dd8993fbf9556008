"""Every figure of the side trip, under the name that the templates use."""

from ...cells.cell import cell_groups
from ...ui.host import Host
from ...ui.page import Page
from ..question import Question
from .bending.inputs import ExtraInputs
from .bending.layers import Bend, Workshop
from .examples import EXAMPLES
from .fitting.cures import MoreRides, Penalty, Stopping
from .fitting.dropout import Dropout
from .fitting.overfit import Overfit
from .walking.batches import Stagger
from .walking.pulls import Pulls
from .walking.race import OptimizerRace
from .walking.track import Track


def make_page(host: Host) -> Page:
    overfit, stagger, race = Overfit("overfit"), Stagger(), OptimizerRace("race")
    return Page(
        host,
        {"overfit": overfit, "perfect_fit": Question("perfect_fit", overfit.perfect_fit())},
        {"more_rides": MoreRides("more_rides")},
        {"stopping": Stopping("stopping")},
        {"penalty": Penalty("penalty")},
        {"dropout": Dropout("dropout")},
        {"pulls": Pulls()},
        {"stagger": stagger, "same_work": Question("same_work", stagger.same_work())},
        {
            "race": race,
            "track": Track("track", race),
            "first_down": Question("first_down", race.down_the_ravine()),
        },
        {"bend": Bend()},
        {"workshop": Workshop("workshop")},
        {"inputs": ExtraInputs()},
        *cell_groups(host, EXAMPLES),
    )
