"""Every figure of the lesson, under the name that the templates use."""

from ..draw.figure import Page


def make_page() -> Page:
    return Page()
