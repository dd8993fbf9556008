"""What templates call to fill a page in, so that it reads whole before Python has loaded."""

import inspect
import re
from base64 import b64encode
from functools import partial
from importlib import import_module
from io import BytesIO
from pkgutil import resolve_name
from typing import cast

import jinja2
import pygments
from latex2mathml.converter import convert
from PIL import Image
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..ui import controls
from ..ui.figure import Pixels, parse_colour
from ..ui.host import Host
from ..ui.markup import Html, tag
from ..ui.numbers import brief, fixed, money
from ..ui.page import Page
from .files import Tree, site_folder

STAND_IN_SIZE = 96  # pixels: a picture's stand-in travels inside the page, so it is kept small


class Prerendered:
    """A page's figures in their opening state. `page.name` is the figure itself."""

    def __init__(self, program: str, data: Tree, live: bool = True) -> None:
        self.program, self.live = program, live
        self.whole: Page = import_module(f"fogwalk.{program}.page").make_page(Host(data=data))
        # The sheet gives each role its light colour first, and its dark one last.
        colours = (site_folder() / "styles" / "colours.css").read_text("utf-8")
        roles = re.findall(r"--([\w-]+):\s*(#[0-9a-f]{6})", colours)
        self.schemes = {"light": dict(reversed(roles)), "dark": dict(roles)}

    def __getitem__(self, name: str) -> object:
        return self.whole.figures[name]

    def after(self, *actions: tuple[str, ...], frames: int) -> "Prerendered":
        """A copy that has played forward and stands still, for paper and with no JavaScript."""
        later = Prerendered(self.program, dict(self.whole.host.data), live=False)
        later.play(*actions, frames=frames)
        return later

    def play(self, *actions: tuple[object, ...], frames: int) -> None:
        for address, *arguments in actions:
            self.whole.act(str(address), *arguments)
            for _ in range(frames):
                self.whole.tick(0, reduced_motion=True)
        for name, figure in self.whole.figures.items():
            if figure.playing:
                self.whole.act(f"{name}.pause")

    def shown(self, address: str) -> str:
        """A view's text or markup. For a picture, it is the style that shows a stand-in."""
        view = self.whole.find(address)
        if not hasattr(view, "paints"):
            return cast(str, view())
        return ";".join(
            f"--{scheme}:url({stand_in(view(partial(colour, roles)))})"
            for scheme, roles in self.schemes.items()
        )

    def part(self, address: str, element: str = "span", **attributes: object) -> Html:
        """The slot that shows the view at `address`, such as "fare.loss"."""
        shown, slot = self.shown(address), address if self.live else None
        if not hasattr(self.whole.find(address), "paints"):
            return tag(element, shown, data_part=slot, **attributes)
        return tag("canvas", data_part=slot, style=shown, aria_hidden="true", **attributes)

    def layer(self, address: str, **attributes: object) -> Html:
        """A slot that covers its plot."""
        return self.part(address, "div", **{"class_": "layer", **attributes})


def colour(roles: dict[str, str], role: str) -> tuple[int, int, int]:
    return parse_colour(roles[role])


def stand_in(pixels: Pixels) -> str:
    image = Image.frombytes("RGBA", (pixels.width, pixels.height), pixels.rgba)
    image.thumbnail((STAND_IN_SIZE, STAND_IN_SIZE))
    file = BytesIO()
    image.save(file, "WEBP", quality=80)
    return f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}"


def highlight(code: str) -> Html:
    spans = pygments.highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))
    return tag("pre", tag("code", Html(spans.rstrip())), class_="python", tabindex=0)


def source(*names: str) -> Html:
    """The real source of things in the library, such as "engine.value.Value"."""
    found = [inspect.getsource(resolve_name(f"fogwalk.{name}")) for name in names]
    return highlight("\n\n".join(found))


def maths(latex: str, display: str = "inline") -> Html:
    return Html(convert(latex, display=display))


def install(environment: jinja2.Environment) -> None:
    environment.filters.update(fixed=fixed, brief=brief, money=money)
    environment.globals.update(
        module=import_module,  # so that the prose can work its numbers out
        button=controls.button,
        highlight=highlight,
        source=source,
        maths=maths,
    )
