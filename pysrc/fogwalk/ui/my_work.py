"""The figure, on every page, that puts the other figures' work aside and brings it back."""

import json
from typing import TYPE_CHECKING

from .controls import button
from .figure import Figure, Redraw, action, view
from .host import Host
from .markup import Html, join, tag
from .refusal import Refusal, quoted
from .store import Record
from .work import LABELS, Card, Files, Label, label_from
from .work_list import LISTER

if TYPE_CHECKING:
    from .page import Page


class MyWork(Figure):
    def __init__(self, page: "Page", host: Host) -> None:
        self.page, self.host, self.work = page, host, host.work
        self.latest: Card | None = None  # that was put aside
        self.labels: dict[str, str | None] = {}
        self.passed_over: dict[str, tuple[Label, Files]] = {}
        self.work.on_change = self.notice_change

    def notice_change(self, card: Card) -> None:
        group = self.page.groups.get(card.figure, {})
        self.page.changed |= group.keys() & {card.figure} if self.page.playing else group.keys()
        self.page.touch(LISTER, Redraw.ITSELF)

    def pass_over(self, name: str) -> None:
        """Another tab's work, which this one's training will write over. That tab may close."""
        store, figure = self.host.store, self.page.figures[name]
        if (label := label_from(store.get(LABELS + name))) and (record := store.get(name)):
            self.passed_over[name] = label, self.records(*figure.rests_on, name) | {name: record}

    def leave(self) -> None:
        while self.passed_over:
            name, work = self.passed_over.popitem()
            self.work.put_aside(name, *work)

    def flush(self) -> None:
        if not any(self.page.figures[name].training for name in self.passed_over):
            self.leave()
        for name, figure in self.page.open_figures():
            label = figure.work_label()
            record = label and label.record()
            if record != self.labels.get(name, "") and record != self.host.store.get(LABELS + name):
                self.host.store.put(LABELS + name, record)
            self.labels[name] = record

    def copy_aside(self, name: str) -> None:
        """What this figure holds, and what every figure holds that rests on it."""
        for other, figure in self.page.open_figures():
            if name in (other, *figure.rests_on) and (label := figure.work_label()):
                files = figure.work_files() or self.records(*figure.rests_on, other)
                card = self.work.put_aside(other, label, files)
                if other == name or not self.page.figures[name].work_label():
                    self.latest = card
                self.page.touch(LISTER, Redraw.ITSELF)

    def records(self, *names: str) -> dict[str, Record]:
        store = self.host.store
        records: dict[str, Record | None] = {}
        for name in names:
            records |= {key: store.get(key) for key in store.names(f"{name}/")}
            if name in self.page.untouched:
                records[name] = json.dumps(self.page.figures[name].keep())
        return {key: record for key, record in records.items() if record is not None}

    def put_back(self, name: str, files: Files) -> None:
        """The other way from `records`."""
        store, names = self.host.store, [*self.page.figures[name].rests_on, name]
        for each in names:
            now = self.records(each)
            if now != {key: files[key] for key in files if key.partition("/")[0] == each}:
                self.copy_aside(each)
        for each in names:
            self.page.figures[each].halt()
            for key in {*store.names(f"{each}/"), *(k for k in files if k.startswith(f"{each}/"))}:
                store.put(key, files.get(key))
                self.page.hear(key)
            if each in self.page.untouched:
                store.put(each, files.get(each))
                self.page.restore(each)
                self.page.touch(each)

    async def hand_back(self, figure: Figure, card: Card, files: Files) -> None:
        try:
            if taking := figure.take_back(card, files):
                await taking
        except Refusal:
            raise
        except (ValueError, TypeError, LookupError) as error:  # it may be from anyone's file
            raise Refusal(
                f"{quoted(card.label.title)} is damaged, and cannot be opened."
            ) from error

    @action
    async def bring_back(self, id: str) -> None:
        card = self.work.card(id)
        if not card.figure:
            return self.host.open_page(f"?work={id}")
        if card.figure not in self.page.figures:
            raise Refusal("The figure that this came from is no longer on the page.")
        if card.figure in self.page.waiting:
            return self.page.hold(card.figure, f"{LISTER}.bring_back", id)
        card = self.work.undelete(id) if card.deleted else card
        figure, files, self.latest = self.page.figures[card.figure], self.work.files(card), None
        if type(figure).take_back is Figure.take_back:
            self.put_back(card.figure, files)
        else:
            await self.hand_back(figure, card, files)
        self.page.touch(card.figure)

    @action
    def download(self, id: str) -> None:
        from .work_file import download_of  # most visits never need it

        self.host.download(*download_of(self.host.page, self.work, self.work.card(id)))

    @action
    def delete(self, id: str) -> None:
        self.work.delete(id)

    @action
    def undelete(self, id: str) -> None:
        self.work.undelete(id)

    @view
    def news(self) -> Html:
        """Says where work has gone, and warns before any makes way."""
        link = tag("a", "My work", href="work.html")
        if self.problem:
            return tag("p", self.problem, role="alert", class_="warning")
        if self.work.known and (card := self.work.next_to_go()):
            words = f" is nearly full. The first to make way will be {quoted(card.label.title)}."
            return tag("p", link, words, class_="warning", id=f"full-{card.id}")
        if card := self.latest:
            undo = button("Bring it back", f"{LISTER}.bring_back", value=card.id, class_="plain")
            words = join(quoted(card.label.title), " is kept in ", link, ". ")
            return tag("p", words, undo, id=f"kept-{card.id}")
        return Html()
