"""What a figure shows on paper, where nothing can be pressed: the result of pressing it.

A figure names its actions, as in `<figure id="valley" {{ paper(("valley.walk",)) }}>`. They are
played on a copy of the page, and scripts/page/paper.js swaps in what they changed while it prints.
"""

import re
from html import unescape

from ..ui.markup import Html, join, tag
from .prerender import Prerendered

FIGURE = re.compile(r'<figure [^>]*data-paper="(\d+)".*?</figure>', re.S)
SLOT = re.compile(r' data-part="([^"]+)"')
Action = tuple[object, ...]


class Paper:
    def __init__(self) -> None:
        self.plans: list[tuple[tuple[Action, ...], int]] = []

    def __call__(self, *actions: Action, frames: int = 1) -> Html:
        """Each action gets this many frames to play."""
        self.plans.append((actions, frames))
        return Html(f'data-paper="{len(self.plans) - 1}"')

    def added_to(self, html: str, page: Prerendered | None) -> str:
        if not (page and self.plans):
            return html
        later, templates = page.after(frames=0), []
        for figure in FIGURE.finditer(html):
            actions, frames = self.plans[int(figure[1])]
            later.play(*actions, frames=frames)
            changed = [
                tag("template", shown, data_slot=address)
                for address in dict.fromkeys(map(unescape, SLOT.findall(figure[0])))
                if (shown := later.shown(address)) != page.shown(address)
            ]
            acting = {str(action[0]).partition(".")[0] for action in actions}
            records = acting.union(*(page.whole.figures[name].rests_on for name in acting))
            kept = " ".join(sorted(records))
            templates.append(tag("template", changed, id=f"paper-{figure[1]}", data_kept=kept))
        return html.replace("</body>", f"{join(templates)}</body>")
