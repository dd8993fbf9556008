"""Turns a line of the table of pages, and its folder of templates, into a page."""

import re
from collections import Counter
from html import unescape

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from fogwalk.publish import prerender
from fogwalk.publish.files import Tree, site_folder
from fogwalk.publish.glossary import Terms
from fogwalk.publish.outline import Outline
from fogwalk.publish.paper import Paper
from fogwalk.publish.table import Entry, entries
from fogwalk.publish.tools import BuildError
from fogwalk.ui.page import Page

# The attributes that name an action, as site/scripts/page/events.js reads them.
EVENTS = "action|commit|drag|drops?|focus|keys|link|paste|pick|point|submit"
ACTION = re.compile(rf' data-(?:{EVENTS})="([^"]*)"')
CODE = re.compile(
    r"<(code|kbd|math|textarea)\b(?![^<>]* translate=)"
)  # which no translator may touch


def render(entry: Entry, files: Tree, /, **context: object) -> bytes:
    """`files` are the page's data."""
    site, table = site_folder(), entries()
    environment = Environment(
        loader=FileSystemLoader([site / "pages", site / "templates"]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    prerender.install(environment)
    figures = prerender.Prerendered(entry.program, files) if entry.program else None
    environment.globals.update(
        {"terms": Terms(), "outline": Outline()} | context,
        entry=entry,
        entries=table,
        following=table[(table.index(entry) + 1) % len(table)],
        page=figures,
        paper=(paper := Paper()),
    )
    try:
        html = environment.get_template(f"{entry.key}/page.html").render()
        check(html, figures.whole if figures else None)
    except LookupError as error:
        raise BuildError(f"In {entry.file}: {error}") from error
    return CODE.sub(r'<\1 translate="no"', paper.added_to(html, figures)).encode()


def check(html: str, page: Page | None) -> None:
    """A misspelt action or a doubled id would otherwise wait for a reader to find it."""
    for address in ACTION.findall(html):
        if page is None:
            raise LookupError(f"This page has no program, so it cannot do {address}.")
        page.find_action(unescape(address))
    for name, count in Counter(re.findall(r'<[^<>]* id="([^"]*)"', html)).items():
        if count > 1:
            raise LookupError(f"{count} elements have the id {name}.")
