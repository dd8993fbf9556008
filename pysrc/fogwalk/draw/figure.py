"""A figure is plain state, with actions that change it and views that show it.

The page names them "figure.method": a control in `data-action`, a slot in `data-part`.
"""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, TypeVar

Method = TypeVar("Method", bound=Callable[..., Any])
Role = Literal["action", "view", "drawing", "aside", "picture"]
Colour = tuple[int, int, int]
Palette = Callable[[str], Colour]  # from a role such as "yes" to the colour that the CSS gives it


class Pixels(NamedTuple):
    width: int
    height: int
    rgba: bytes


def marks(role: Role) -> Callable[[Method], Method]:
    def mark(method: Method) -> Method:
        method.__dict__["role"] = role
        return method

    return mark


action = marks("action")  # changes the state; events.js says which arguments it gets
view = marks("view")  # gives text or Html, and is always kept up to date
drawing = marks("drawing")  # a costly view, which waits until it is on screen
aside = marks("aside")  # a drawing beside the main one, which skips frames while things move
picture = marks("picture")  # a drawing that takes a Palette and gives Pixels, for a canvas


ONLY_ITSELF = object()  # an action may return this, if the rest of its group need not redraw


class Figure:
    playing = False  # while true, `tick` is called on every frame

    def tick(self, seconds: float, reduced_motion: bool) -> None:
        """Move on by one frame, `seconds` after the last."""

    def follow(self) -> None:
        """Catch up, after anything in this figure's group has changed."""


class Page:
    """Figures by name. Those in one group share state, so a change to one redraws them all."""

    def __init__(self, *groups: Mapping[str, Figure]) -> None:
        self.figures = {name: figure for group in groups for name, figure in group.items()}
        self.groups = {name: set(group) for group in groups for name in group}
        self.changed: set[str] = set()

    def find(self, address: str) -> tuple[Role, Callable[..., Any]]:
        figure, name = address.split(".")
        method = getattr(self.figures[figure], name)
        return method.role, method

    def act(self, address: str, *arguments: object) -> None:
        role, method = self.find(address)
        if role != "action":
            raise ValueError(f"{address} is not an action.")
        name = address.split(".")[0]
        if method(*arguments) is ONLY_ITSELF:
            self.changed.add(name)
        else:
            self.touch(name)

    def tick(self, seconds: float, reduced_motion: bool = False) -> None:
        for name, figure in self.figures.items():
            if figure.playing:
                figure.tick(seconds, reduced_motion)
                self.touch(name)

    def touch(self, name: str) -> None:
        self.changed |= self.groups[name]
        for member in self.groups[name]:
            self.figures[member].follow()

    @property
    def playing(self) -> bool:
        return any(figure.playing for figure in self.figures.values())


def parse_colour(css: str) -> Colour:
    red, green, blue = bytes.fromhex(css.strip().removeprefix("#"))
    return red, green, blue
