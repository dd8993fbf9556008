"""The workshop as a Jupyter notebook, from the same steps as its page."""

import json

from fogwalk.lessons.workshop.step import Step
from fogwalk.lessons.workshop.steps import FINALE, MARKED
from fogwalk.publish.files import Tree

NAME = "fogwalk-workshop.ipynb"
OPENING = """\
# Write your own GPT

In each step, fill in every `...`, run the cell, and then run the check below it. After changing an
earlier step, run the cells from there on again.

It needs Fogwalk: run `pip install .` in a copy of its source. The plays are fetched once, when they
are first wanted. To hand your work in, paste each step into the workshop's page."""
STUCK = '\n\nIf you are stuck, `borrow("head", globals())` goes on with our version of that step.'


def build(url: str, answers: bool) -> Tree:
    """`url` is the site's address, if it is known. With no `answers`, it offers no borrowing."""
    helpers = "borrow, check" if answers else "check"
    cells = [
        text("opening", OPENING + STUCK * answers),
        code("helpers", f"from fogwalk.lessons.workshop.notebook import {helpers}"),
    ]
    for number, step in enumerate(MARKED, 1):
        cells += cells_of(step, f"{number}. {step.title}", url)
        cells.append(code(f"{step.key}-check", f'check("{step.key}", globals())'))
    for step in FINALE:
        cells += cells_of(step, step.title, url)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    whole = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": cells}
    return {NAME: json.dumps(whole, indent=1).encode()}


def cells_of(step: Step, heading: str, url: str) -> list[dict[str, object]]:
    address, name = step.figure
    link = f"See [{name}]({url}{address})." if url else f"See {name}, at `{address}` on the site."
    brief = "\n\n".join([f"## {heading}", *step.paragraphs, link])
    return [text(f"{step.key}-brief", brief), code(step.key, step.code)]


def text(id: str, source: str) -> dict[str, object]:
    return {"cell_type": "markdown", "id": id, "metadata": {}, "source": source}


def code(id: str, source: str) -> dict[str, object]:
    return text(id, source) | {"cell_type": "code", "execution_count": None, "outputs": []}
