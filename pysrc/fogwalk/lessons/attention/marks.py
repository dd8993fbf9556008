"""What several of the figures draw: shares that add up, and text that breaks between words."""

from collections.abc import Callable, Sequence

from ...draw.tokens import chips
from ...ui.markup import Html, tag


def percents_of(shares: Sequence[float]) -> list[float]:
    """Whole ones that add up to 100, unless that would set equal shares apart: then in tenths."""
    percents = [int(100 * share) for share in shares]
    by_loss = sorted(range(len(shares)), key=lambda n: percents[n] - 100 * shares[n])
    for n in by_loss[: 100 - sum(percents)]:
        percents[n] += 1
    tenths = [round(100 * share, 1) for share in shares]
    is_fair = len(set(zip(tenths, percents, strict=True))) == len(set(tenths))
    return list(percents) if is_fair else tenths


def in_words(texts: Sequence[str], draw: Callable[[int, str], Html], class_: str = "") -> Html:
    """Each token is drawn, given its place and its text. A line breaks only at a space."""
    words: list[list[Html]] = [[]]
    for place, text in enumerate(texts):
        if len(text) > 1 and text[0].isspace():
            words.append([])
        words[-1].append(draw(place, text))
        if text[-1:].isspace():
            words.append([])
    return chips((tag("span", word, class_="word") for word in words if word), class_)


def said(role: str, text: str | None = None) -> Html:
    """In the colour of a query, a key or a value."""
    return tag("span", text or role, class_=role)
