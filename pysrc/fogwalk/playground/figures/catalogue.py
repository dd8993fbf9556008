"""The row of data to pick from."""

from functools import cache

from ...datasets import CATALOGUE
from ...ui.controls import field
from ...ui.figure import action, view
from ...ui.markup import Html, tag
from ..data.dataset import made_up
from ..lab import Lab
from ..learning.plane import SQUARE
from ..settings.parts import NUMBER_PATTERNS
from ..settings.schema import DATA_LABELS, PUBLIC_DATA, TABLES, Settings
from .base import LabFigure
from .explanations import why
from .marks import scatter

SIGNS = {
    "penguins": "M36 84c-9-12-8-30-2-42c-2-16 4-26 15-26c7 0 11 4 12 9l12 4-12 4c8 16 9 38 0 51z"
    "M45 46c-3 10-3 20 1 28M52 26h.1M32 84h38",
    "digits": "M17 35c5-11 22-9 22 2c0 7-7 10-12 11c9 0 15 4 14 12c-2 12-21 12-25 2"
    "M53 30h30l-18 41",
    "drawn": "M22 78l5-19 38-38 14 14-38 38zM57 29l14 14",
    "table": "M18 24h64v52h-64zM18 41h64M18 58h64M39 24v52M61 24v52",
}


class Catalogue(LabFigure):
    still = True

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.fetching: set[str] = set()

    def follow(self) -> None:
        """Public data is fetched only once it has been chosen."""
        source = self.lab.settings.source
        if source in PUBLIC_DATA and not self.lab.data.size and source not in self.fetching:
            self.fetching.add(source)
            self.lab.host.spawn(self.fetch(source))

    async def fetch(self, source: str) -> None:
        self.lab.messages.report(f"Fetching the {source}…")
        await self.lab.fetch_data(source)
        self.fetching.remove(source)
        self.lab.messages.report("")
        self.touch()

    @action
    def pick(self, name: str) -> None:
        self.lab.pick_data(name)

    @view
    def choices(self) -> Html:
        if not self.shows("dataset"):
            return Html()
        settings = self.lab.settings
        names = [*CATALOGUE, *PUBLIC_DATA, "drawn"]
        if not self.shows("problem") and settings.source not in TABLES:
            regression = settings.problem == "regression"
            names = [name for name in names if (name in NUMBER_PATTERNS) == regression]
        if self.lab.supply.in_use or self.lab.supply.latest_table:
            names.append("table")
        choices = [data_choice(name, name == settings.source) for name in names]
        legend = tag("legend", "Data", class_="visually-hidden")
        return tag("fieldset", legend, choices, why("dataset"), class_="patterns")


def data_choice(name: str, chosen: bool) -> Html:
    radio = field("radio", "catalogue.pick", name="data", value=name, checked=chosen)
    return tag("label", radio, icon(name), DATA_LABELS[name])


@cache
def icon(name: str) -> Html:
    if name in SIGNS:
        content = tag("path", d=SIGNS[name], class_="sign")
    else:
        data = made_up(Settings(class_data=name, points=150))
        content = scatter(SQUARE, data.dots(), 3.4, bool(data.classes), "plain")
    return tag("svg", content, viewBox="0 0 100 100", aria_hidden="true")
