"""What the playground's tests share: a sample table saved in many ways, and a page to work."""

import csv
from io import BytesIO, StringIO
from pathlib import Path

import openpyxl

from fogwalk.draw.markup import escape
from fogwalk.playground.lab import Lab
from fogwalk.playground.page import Playground

FIXTURES = Path(__file__).parents[1] / "playground" / "fixtures"
BIRDS = (FIXTURES / "birds.csv").read_text("utf-8")  # made up, with three missing cells


def as_workbook(text):
    def cell(value):
        return float(value) if value[:1].isdigit() else value or None

    book, file = openpyxl.Workbook(), BytesIO()
    book.active.append(["Birds"])
    for row in csv.reader(StringIO(text)):
        book.active.append([None, *map(cell, row)])
    book.save(file)
    return file.getvalue()


def in_german(text):
    return text.replace(",", ";").replace(".", ",").replace("\n", "\r\n")


def open_page(link=""):
    return Playground(Lab(link))


def settle(page):
    for _ in range(1500):
        if not page.playing:
            return page.lab.run.now
        page.tick(0.0)
    raise AssertionError("The page never came to rest.")


def do(page, address, *arguments):
    page.act(address, *arguments)
    return settle(page)


def train(page, epochs):
    page.lab.train(epochs)
    return settle(page)


def notice(page):
    return " ".join(page.lab.notice.lines) if page.lab.notice else ""


def draw_everything(page):
    """Every view's text. Pictures are drawn too, for any error that they might raise."""
    texts = []
    for figure in page.figures.values():
        for name, method in vars(type(figure)).items():
            role = getattr(method, "role", "action")
            if role == "picture":
                getattr(figure, name)(palette)
            elif role != "action":
                texts.append(getattr(figure, name)())
    return " ".join(map(escape, texts))


def palette(role):
    """The red channel tells the class."""
    return int(role[-1]), 0, 0
