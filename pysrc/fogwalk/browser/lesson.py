"""Starts the lesson."""

from ..lesson.page import make_page
from .driver import Driver


def start() -> None:
    Driver(make_page()).start()
