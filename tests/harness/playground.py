"""What the playground's tests share: a sample table saved in many ways, and a page to work."""

import csv
from functools import cache
from io import BytesIO, StringIO
from pathlib import Path

import openpyxl

from fogwalk.playground.page import make_page
from fogwalk.publish.data import digits, penguins
from fogwalk.ui.host import Host
from fogwalk.ui.markup import escape
from harness.controls import paint, upload, views, words

FIXTURES = Path(__file__).parents[1] / "playground" / "fixtures"
BIRDS = (FIXTURES / "birds.csv").read_text("utf-8")  # made up, with three missing cells


def workbook(rows, change=lambda sheet: None):
    book, file = openpyxl.Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(file)
    return file.getvalue()


def as_workbook(text):
    def cell(value):
        return float(value) if value[:1].isdigit() else value or None

    return workbook([["Birds"], *([None, *map(cell, row)] for row in csv.reader(StringIO(text)))])


def in_german(text):
    return text.replace(",", ";").replace(".", ",").replace("\n", "\r\n")


@cache
def public_data():
    return penguins.build() | digits.build()


def open_page(link="", store=None):
    page = make_page(Host(link, store, public_data()))
    settle(page)
    return page


def reloaded(page):
    page.save()
    return open_page(page.host.link, page.host.store)


def settle(page):
    """Play until it comes to rest, and store the reader's work, as the scheduler does."""
    for _ in range(20_000):
        if not page.playing:
            page.save()
            return page.lab.run.now
        page.tick(0.0)
    raise AssertionError("The page never came to rest.")


def do(page, address, *arguments):
    page.act(address, *arguments)
    return settle(page)


def train(page, epochs):
    return do(page, "transport.train", epochs)


def open_file(page, content, name="data"):
    content = content.encode() if isinstance(content, str) else content
    return do(page, "exchange.open", upload(name, content))


def opened(content, link=""):
    page = open_page(link)
    open_file(page, content)
    assert page.lab.settings.source == "table", notice(page)
    return page


def download(page, kind):
    page.act("exchange.save", kind)
    return page.host.downloads.popitem()[1].decode()


def scribble(page, brush, *places):
    page.act("pen.choose", brush)
    for place in places:
        page.act("pen.drag", "start", *place, "")
        do(page, "pen.drag", "end", *place, "")


def names(page):
    """Of the columns in use, with the target last."""
    return [column.name for column in (*page.lab.data.columns, page.lab.data.target)]


def story(card):
    return f"{card.label.title}: {', '.join(card.label.details)}"


def earlier(page, figure="runs"):
    """What My work says of each item, from the oldest on."""
    return [story(card) for card in page.host.work.cards(figure)[::-1]]


def bring_back(page, phrase="A network"):
    """The oldest item whose label has this phrase."""
    card = next(card for card in page.host.work.cards()[::-1] if phrase in story(card))
    return do(page, "my_work.bring_back", card.id)


def notice(page):
    alert = page.lab.messages.alert
    return " ".join(alert.lines) if alert else page.my_work.problem


def said(page, address):
    """A view's text, without its markup."""
    return words(escape(page.find(address)()))


def draw_everything(page):
    """Every view's markup. Pictures are drawn too."""
    paint(page, palette)
    return " ".join(escape(markup) for _, markup in views(page))


def palette(role):
    """The red channel tells the class."""
    return int(role.removeprefix("class-")) if role != "ink" else 0, 0, 0
