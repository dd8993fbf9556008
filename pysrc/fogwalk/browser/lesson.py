"""Starts the lesson."""

from ..lesson.page import make_page
from . import cells
from .driver import Driver


def start() -> None:
    driver = Driver(make_page())
    cells.connect(driver)
    driver.start()
