"""Markup from Python. A plain `str` is always text; only `Html` is markup."""

from collections.abc import Iterable
from functools import cache

EMPTY_ELEMENTS = {"input", "br"}


class Html(str):
    __slots__ = ()

    def __html__(self) -> str:  # how Jinja recognises markup
        return self


Child = str | Iterable["Child"] | None


def escape(text: str) -> str:
    if type(text) is Html:
        return text
    return text.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")


def join(*children: Child) -> Html:
    return Html("".join(gather(children, [])))


def gather(children: Iterable[Child], parts: list[str]) -> list[str]:
    """Adds them to one list, so that a large drawing is not copied at each level of nesting."""
    for child in children:
        if isinstance(child, str):
            parts.append(escape(child))
        elif child:
            gather(child, parts)
    return parts


def tag(name: str, /, *children: Child, **attributes: object) -> Html:
    """`tag("p", "a < b", class_="note", data_size=2)`. None or False leaves an attribute out.

    ARIA's states are the exception: they are spelt "true" and "false".
    """
    opening = name
    for key, value in attributes.items():
        if value is True or value is False:
            if key.startswith("aria_"):
                opening += f'{attribute_name(key)}="{str(value).lower()}"'
            elif value:
                opening += attribute_name(key)
        elif value is not None:
            opening += f'{attribute_name(key)}="{escape(str(value))}"'
    if name in EMPTY_ELEMENTS:
        return Html(f"<{opening}>")
    return Html("".join([*gather(children, [f"<{opening}>"]), f"</{name}>"]))


@cache
def attribute_name(keyword: str) -> str:
    return " " + keyword.rstrip("_").replace("_", "-")
