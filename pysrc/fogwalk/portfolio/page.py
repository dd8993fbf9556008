"""The main figure of work.html. Its store is the whole site's, with names such as "gpt:place"."""

import json

from ..ui import work_file
from ..ui.controls import button
from ..ui.figure import Figure, action, view
from ..ui.host import Host, Upload
from ..ui.markup import Html, join, tag
from ..ui.numbers import counted
from ..ui.page import Page
from ..ui.refusal import Refusal, quoted
from ..ui.work import DAYS_DELETED, Card
from . import adding, listing, upgrading
from .marks import Marks
from .sections import Section

LOOKING = "looking "  # before a page's key, it names that page in a file that is being looked at
LOOKING_AT = "looking file:name"


class Portfolio(Figure):
    needs = ("pages.json",)

    def __init__(self, host: Host) -> None:
        self.host, self.news = host, ""

    def receive(self, name: str, content: bytes) -> None:
        pages, store = json.loads(content), self.host.store
        self.own = {key: Section(store, key, *page) for key, page in pages.items()}
        self.theirs = {LOOKING + key: Section(store, LOOKING + key, *pages[key]) for key in pages}
        self.touch()  # the build drew it empty

    async def get_ready(self) -> None:
        for key, section in self.own.items():
            await upgrading.upgrade(key, section, self.host)

    def hear(self, key: str) -> None:
        owner, _, name = key.partition(":")
        if section := (self.own | self.theirs).get(owner):
            section.work.hear(name)

    def item(self, address: str) -> tuple[Section, Card]:
        owner, _, id = address.partition(":")
        section = (self.own | self.theirs)[owner]
        return section, section.work.card(id)

    def deleted(self) -> list[tuple[Section, Card]]:
        every = (
            (each, card) for each in self.own.values() for card in each.work.everything.values()
        )
        return [(section, card) for section, card in every if card.deleted]

    @action
    def bring_back(self, address: str) -> None:
        section, card = self.item(address)
        self.host.open_page(f"{section.address}?work={card.id}")

    @action
    def download(self, address: str) -> None:
        section, card = self.item(address)
        page = address.partition(":")[0].removeprefix(LOOKING)
        self.host.download(*work_file.download_of(page, section.work, card))

    @action
    def delete(self, address: str) -> None:
        section, card = self.item(address)
        section.work.delete(card.id)

    @action
    def undelete(self, address: str) -> None:
        section, card = self.item(address)
        section.work.undelete(card.id)

    @action
    def erase_deleted(self) -> None:
        for section, card in self.deleted():
            section.work.erase(card)

    @action
    def save(self) -> None:
        pages = {key: records for key, each in self.own.items() if (records := each.records())}
        if not pages:
            raise Refusal("There is nothing to save yet.")
        name = work_file.file_name()
        self.host.download(name, work_file.packed(pages))
        self.news = f"Saved your work on {counted(len(pages), 'page')} as {name}."

    @action
    async def open(self, file: Upload) -> None:
        pages = await self.read(file)
        for key, records in pages.items():
            if not adding.fits(self.own[key], records):
                title = quoted(self.own[key].title, 60)
                raise Refusal(
                    f"There is no room for that file’s work on {title}. Erase some first."
                )
        for key, records in pages.items():
            adding.add(self.own[key], records)
        self.news = f"Added the work in {quoted(file.name)}, on {counted(len(pages), 'page')}."

    @action
    async def look(self, file: Upload) -> None:
        pages = await self.read(file)
        self.stop_looking()
        for key, records in pages.items():
            for name, record in records.items():
                self.theirs[LOOKING + key].store.put(name, record)
                self.hear(f"{LOOKING}{key}:{name}")
        self.host.store.put(LOOKING_AT, file.name)

    @action
    def stop_looking(self) -> None:
        self.news = ""
        for name in self.host.store.names(LOOKING):
            self.host.store.put(name, None)
            self.hear(name)

    async def read(self, file: Upload) -> work_file.Pages:
        self.news = ""
        work_file.check_size(file.size)
        pages = work_file.unpacked(await file.read())
        if unknown := pages.keys() - self.own.keys():
            raise Refusal(
                f"That file has work for a page, {quoted(min(unknown))}, that this copy of Fogwalk "
                "lacks. It may be from a newer one."
            )
        return pages

    @view
    def status(self) -> str:
        return self.news

    @view
    def items(self) -> Html:
        sections = join(listing.own(key, section) for key, section in self.own.items())
        return sections or tag(
            "p", "Nothing yet. What you make will be listed here.", class_="none"
        )

    @view
    def bin(self) -> Html:
        count = len(self.deleted())
        erase = button(
            f"Erase {counted(count, 'deleted item')} for good", "portfolio.erase_deleted"
        )
        words = f"Each keeps its row above, with an Undo, for {DAYS_DELETED} days."
        inside = tag("summary", "Deleted items"), tag("p", words, class_="small"), erase
        return tag("details", inside, class_="fold", hidden=not count)

    @view
    def looking(self) -> Html:
        name = self.host.store.text(LOOKING_AT)
        if name is None:
            return Html()
        return tag(
            "div",
            tag(
                "header",
                tag("h2", "In ", tag("span", quoted(name), translate="no")),
                button("Close the file", "portfolio.stop_looking"),
            ),
            tag("p", "You are only looking. None of this is in your own work."),
            [listing.looked_at(owner, section) for owner, section in self.theirs.items()],
        )


class WholeSite(Page):
    def hear(self, key: str) -> None:
        if "portfolio" not in self.waiting:
            self.figures["portfolio"].hear(key)
            self.touch("portfolio")


def make_page(host: Host) -> Page:
    return WholeSite(host, {"portfolio": Portfolio(host)}, {"marks": Marks(host)})
