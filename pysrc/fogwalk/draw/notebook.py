"""The site's drawings in a notebook, which has none of the site's style sheets."""

from ..ui.markup import Html, tag
from . import portraits

COLOURS = {  # the light ones: a notebook's theme is its own, so each drawing brings its paper
    "paper": "#fbf9f4",
    "rule": "#ddd8cb",
    "ink": "#1f2328",
    "muted": "#5b616b",
    "weight": "#0b63b8",
    "loss": "#b3470b",
    "slope": "#b0246a",
}
STYLE = """
.fogwalk {
  max-width: 38rem; padding: 12px; border-radius: 8px; background: var(--paper); color: var(--ink);
  font: 13px / 1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums;
  & p.caption { margin: 8px 0 0; color: var(--muted); }
  & .chart { padding: 26px 14px 40px 40px; }
  & .chart .plot { height: 160px; }
  & .plot { position: relative; max-width: 100%; }
  & svg.marks { position: absolute; width: 100%; height: 100%; overflow: visible; }
  & text { fill: var(--muted); }
  & line { stroke: var(--rule); }
  & path { stroke-width: 2; vector-effect: non-scaling-stroke; }
  & path.loss { fill: none; stroke: var(--loss); }
  & .heat path { fill: var(--tint); stroke: var(--tint); opacity: var(--strength); }
  & .graph svg { text-anchor: middle; }
  & .graph :is(path, rect) { fill: none; stroke: var(--muted); stroke-width: 1.25; }
  & .graph .operation rect { fill: var(--paper); }
  & .sheets { display: flex; flex-wrap: wrap; gap: 12px; overflow-x: auto; }
  & .sheets code { background: none; color: var(--muted); }
  & .sheets table {
    margin: 0; border-collapse: collapse; table-layout: auto; color: inherit;
    font: inherit;
  }
  & .sheets table :is(tr, th, td) {
    padding: 2px 6px; border: 0; background: none; text-align: left;
  }
  & .sheets .numbers td {
    text-align: right;
    background: color-mix(in srgb, var(--tint) calc(var(--strength) * 30%), transparent);
  }
  & .sheets .parts :is(th, td):last-child { min-width: 7em; text-align: right; }
  & .sheets .parts td:last-child {
    background: linear-gradient(to left, var(--rule) var(--share), transparent 0);
  }
}
"""


def as_html(thing: object) -> str | None:
    if not (portrait := portraits.describe(thing)):
        return None
    kind, *details = portrait
    return on_paper(portraits.DRAWINGS[str(kind)](*details))


def on_paper(drawn: Html) -> Html:
    colours = ";".join(f"--{role}:{colour}" for role, colour in COLOURS.items())
    return tag("div", tag("style", Html(STYLE)), drawn, class_="fogwalk", style=colours)
