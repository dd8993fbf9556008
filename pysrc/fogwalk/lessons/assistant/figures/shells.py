"""The cups, drawn: a row for the start, and one after each swap."""

from collections.abc import Sequence

from ....ui.controls import button, menu
from ....ui.markup import Html, join, tag
from ..cups import CUPS, SWAPS, Puzzle, moved, places

CUP = "M5 27h30M8 27 12 5q8-3 16 0l4 22"
SWAP_NAMES = {swap: " ↔ ".join(swap) for swap in SWAPS}


def cup(line: int, name: str, has_ball: bool, is_written: bool) -> Html:
    ball = tag("circle", cx=20, cy=19, r=5.5, class_="ball") if has_ball else None
    ring = tag("circle", cx=20, cy=17.5, r=15.5, class_="ring") if is_written else None
    drawn = tag("svg", ring, tag("path", d=CUP), ball, viewBox="0 0 40 34", aria_hidden=True)
    label = f"Write {name} after swap {line}" if line else f"Start the ball under {name}"
    is_chosen = is_written if line else has_ball
    return button(
        drawn, f"working.point:{line}", value=name, aria_label=label, aria_pressed=is_chosen
    )


def strands(swap: str, ball: str) -> Html:
    """Where each cup goes. The one with the ball is drawn last, and so on top."""

    def strand(name: str) -> Html:
        start, end = (2 * CUPS.index(x) + 1 for x in (name, moved(name, swap)))
        path = f"M{start} 0C{start} .7 {end} .3 {end} 1"
        return tag("path", d=path, class_="carries" if name == ball else None)

    paths = map(strand, sorted(CUPS, key=ball.__eq__))
    shape = {"viewBox": "0 0 6 1", "preserveAspectRatio": "none"}
    return tag("svg", paths, class_="strands", aria_hidden=True, **shape)


def table_of_cups(puzzle: Puzzle, written: Sequence[str], edited: int) -> Html:
    """`written` is the cup that the working names after each swap, as far as it goes."""
    balls, said = places(puzzle), ["", *written, *[""] * len(puzzle)]

    def line(number: int) -> Html:
        cups = (cup(number, x, x == balls[number], x == said[number]) for x in CUPS)
        if not number:
            return tag("li", tag("span", "Start"), tag("div", cups), tag("span"))
        swap = menu(f"Swap {number}", f"working.set_swap:{number}", SWAP_NAMES, puzzle[number])
        note = join(tag("b", said[number], translate="no"), " yours" * (number == edited))
        look = "wrong" if said[number] != balls[number] else "right"
        paths = strands(puzzle[number], balls[number - 1])
        return tag("li", swap, tag("div", paths, cups), tag("span", note, class_=look))

    names = tag("div", (tag("span", name, translate="no") for name in CUPS))
    head = tag("li", tag("span"), names, tag("span", "It writes"), class_="head", aria_hidden=True)
    return tag("ol", head, map(line, range(len(puzzle))), class_="cups")
