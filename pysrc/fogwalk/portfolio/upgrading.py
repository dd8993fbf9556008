"""Takes in what earlier releases stored, as each page would, so that it is listed all the same."""

from ..cells.versions import Versions
from ..lessons.attention import examples as attention
from ..lessons.gpt import examples as gpt
from ..lessons.learning import examples as learning
from ..lessons.tokens import examples as tokens
from ..lessons.training import examples as training
from ..ui.host import Host
from ..ui.work import LABELS
from .sections import Section

WITH_OLD_CELLS = {
    "learning": learning.EXAMPLES,
    "tokens": tokens.EXAMPLES,
    "attention": attention.EXAMPLES,
    "gpt": gpt.EXAMPLES,
    "training": training.EXAMPLES,
}


class SectionHost(Host):
    """What a page's own code needs, to work on its share of the store."""

    def __init__(self, section: Section, site: Host) -> None:
        self.store, self.work, self.site = section.store, section.work, site

    async def fetch(self, name: str) -> bytes:
        return await self.site.fetch(name)


async def upgrade(page: str, section: Section, site: Host) -> None:
    """Few visits find anything old, so the larger parts are imported only then."""
    host, names = SectionHost(section, site), section.store.names
    for name, example in WITH_OLD_CELLS.get(page, {}).items():
        cell = Versions(host, f"{name}_cell", example)
        if not names(LABELS + cell.name) and (label := cell.label_of(cell.code)):
            host.store.put(LABELS + cell.name, label.record())
    if page == "gpt" and names("train/card/"):
        from ..lessons.gpt.upgrade import move_old_models

        move_old_models(host)
    if page == "playground" and (names("files/") or names("runs/")):
        from ..playground.keeping.runs import RunKeeper
        from ..playground.migration import Migration
        from ..playground.supply import Supply

        migration = Migration(host.work, Supply(host), RunKeeper(host.work))
        migration.take_data()
        await migration.take_runs()
