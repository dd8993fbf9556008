"""A part's headings and its reading time, read off its finished text."""

import re
from dataclasses import dataclass, field
from html import unescape

from markupsafe import Markup

WORDS_A_MINUTE, MINUTES_A_FIGURE = 200, 1.25
MINUTES_A_STEP = 15  # of the workshop, where the reader writes code
HEADING = re.compile(r'<(h[23])(?: id="([^"]+)")?>(?:<span>(.*?)</span> )?(.*?)</\1>')
FIGURE = re.compile(r'(<figure id="([^"]+)".*?)(<figcaption|</figure>)', re.S)
OPEN_ALONE = r'\1<a class="open-alone" href="?figure=\2" target="_blank">Open alone</a>\3'
# They show only to the keyboard, which is then never more than a section away from the menus.
WAYS_OUT = Markup(
    '<p class="ways-out">'
    '<button type="button" popovertarget="contents-menu">Other sections</button> '
    '<button type="button" popovertarget="site-menu">Other pages</button></p>'
)
FOLDS_AND_FIGURES = re.compile(
    r"<figure.*?</figure>|<details.*?</details>|<textarea.*?</textarea>", re.S
)


@dataclass
class Heading:
    id: str
    number: str
    title: str
    sections: list["Heading"] = field(default_factory=list)


class Outline:
    """An h2 is a chapter, with its number in a span, and an h3 is a section."""

    def __init__(self) -> None:
        self.chapters: list[Heading] = []
        self.minutes = 0

    @property
    def headings(self) -> list[str]:
        """Their ids, in order."""
        return [each.id for chapter in self.chapters for each in (chapter, *chapter.sections)]

    def read(self, *texts: str) -> None:
        text = "".join(texts)
        for found in HEADING.finditer(text):
            siblings = self.chapters if found[1] == "h2" else self.chapters[-1].sections
            siblings.append(heading_of(found))
        words = len(plain(FOLDS_AND_FIGURES.sub("", text)).split())
        minutes = words / WORDS_A_MINUTE + MINUTES_A_FIGURE * text.count("<figure id=")
        minutes += MINUTES_A_STEP * text.count('<section class="step"')
        self.minutes = 5 * max(round(minutes / 5), 1)

    def linked(self, text: str) -> Markup:
        """The text, with each heading a link to itself, and each figure a link to itself alone."""

        def link(found: re.Match[str]) -> str:
            heading = heading_of(found)
            number = Markup("<span>{}</span> ").format(heading.number) if heading.number else ""
            return (
                Markup(
                    '<{0} id="{1.id}" class="linked" data-heading="{1.title}">'
                    '<a href="#{1.id}">{2}{3}</a></{0}>'
                ).format(found[1], heading, number, Markup(found[4]))
                + WAYS_OUT
            )

        return Markup(FIGURE.sub(OPEN_ALONE, HEADING.sub(link, text)))


def heading_of(found: re.Match[str]) -> Heading:
    title = plain(found[4])
    slug = "-".join(re.findall(r"\w+", title.lower()))
    return Heading(found[2] or slug, found[3] or "", title)


def plain(html: str) -> str:
    return unescape(re.sub(r"<[^>]*>", "", html))
