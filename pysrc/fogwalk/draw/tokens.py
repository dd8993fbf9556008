"""Tokens as a row of chips, and the next token's chances as bars. See styles/tokens.css."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import groupby

from ..language.tokenizer import Cut
from ..ui.markup import Child, Html, join, tag

SIGNS = {" ": "·", "\n": "↵", "\t": "→"}
NAMES = {" ": "space", "\n": "line end", "\t": "tab"}


@lru_cache(maxsize=2048)
def visible(text: str) -> Html:
    """Text in which everything shows: a space as ·, a line end as ↵, and the rest by its code."""
    runs = groupby(text, lambda letter: letter.isprintable() and letter != " ")
    return join(
        "".join(run) if shows else tag("span", map(sign, run), class_="unseen")
        for shows, run in runs
    )


def sign(letter: str) -> str:
    return SIGNS.get(letter, f"‹{ord(letter):X}›")


def spoken(text: str) -> str:
    """A token's name in a summary or a status line."""
    return NAMES.get(text, f"“{text}”" if text.isprintable() else ascii(text))


def percent(chance: float) -> str:
    """Only what is certain or impossible is rounded to 100% or 0%."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{chance:.1%}" if 0 < chance < 0.0995 else f"{chance:.0%}"


def chip(
    text: str,
    under: object = None,
    tint: float | None = None,
    role: str = "chance",
    class_: str = "",
    action: str | None = None,
    **attributes: object,
) -> Html:
    """One token, with its number, say, `under` it. `tint` is from 0 to 1, in the colour `role`.

    With an `action` it is a button. Classes: "marked" (ringed), "faint", "blank" (to be guessed).
    """
    if tint is not None:
        attributes["style"] = f"--tint:var(--{role});--strength:{min(max(tint, 0), 1):.2f}"
    if action:
        attributes |= {"type": "button", "data_action": action}
    inside = (
        tag("bdi", visible(text), translate="no"),
        None if under is None else tag("small", str(under)),
    )
    drawn = tag("button" if action else "span", inside, class_=f"chip {class_}", **attributes)
    return join(drawn, tag("br") if text.endswith("\n") else None)


def cut_chip(cut: Cut, numbered: bool = False) -> Html:
    """A token that is only part of a character shows the whole of it, faintly, in a broken box."""
    number = cut.token if numbered else None
    if cut.is_whole:
        return chip(cut.characters, number)
    return chip(cut.characters, number, class_="part", title=f"Only a part of {cut.characters}")


def chips(drawn: Iterable[Child], class_: str = "", **attributes: object) -> Html:
    """A row that wraps. Classes: "striped" (colours take turns), "prose" (set close, to read)."""
    return tag("div", drawn, class_=f"chips {class_}", **attributes)


def likeliest(chances: Sequence[float], most: int) -> list[int]:
    return nlargest(most, range(len(chances)), key=chances.__getitem__)


def chance_bars(
    chances: Sequence[float],
    show: Callable[[int], str],
    most: int = 6,
    marked: int | None = None,
    action: str | None = None,
    full: float = 1.0,
    ranking: Sequence[float] | None = None,
) -> Html:
    """The `most` likeliest tokens, and a last bar for all the rest. `show` gives a token's text.

    The `marked` token is always listed. An `action` is given the token that is pressed, as text.
    A chance of `full` fills its bar. A `ranking` orders the tokens, where many chances are 0.
    """

    def bar(label: Html, chance: float, class_: str | None) -> Html:
        length = tag("i", style=f"width:{min(chance / full, 1):.1%}")
        number = tag("span", percent(chance), class_="number")
        return tag("li", label, tag("span", length, class_="bar"), number, class_=class_)

    listed = likeliest(ranking or chances, most)
    if marked is not None and marked not in listed:
        listed[-1] = marked
    bars = [
        bar(
            chip(show(token), action=action, value=token if action else None),
            chances[token],
            "marked" if token == marked else None,
        )
        for token in listed
    ]
    if len(chances) > most:
        rest = sum(chance for token, chance in enumerate(chances) if token not in listed)
        bars.append(bar(tag("span", "others"), rest, "rest"))
    return tag("ol", bars, class_="chances")
