"""A figure is plain state, with actions that change it and views that show it.

The page names them "figure.method": a control in `data-action`, a slot in `data-part`.
"""

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import Any, Literal, NamedTuple, TypeVar

from .work import Card, Files, Label

Method = TypeVar("Method", bound=Callable[..., Any])
Role = Literal["action", "view", "drawing", "aside"]
Colour = tuple[int, int, int]
Palette = Callable[[str], Colour]  # from a role such as "yes" to the colour that the CSS gives it


class Pixels(NamedTuple):
    width: int
    height: int
    rgba: bytes


def marks(role: Role, **more: bool) -> Callable[[Method], Method]:
    def mark(method: Method) -> Method:
        vars(method).update(more, role=role)
        return method

    return mark


action = marks("action")  # changes the state, and may be async; events.js lists its arguments
view = marks("view")  # gives text or Html, and is always kept up to date
drawing = marks("drawing")  # a costly view, which waits until it is on screen
picture = marks("drawing", paints=True)  # takes a Palette and gives Pixels, for a canvas
aside = marks("aside")  # a drawing, or a picture, that takes turns with others while things move


class Redraw(Enum):
    """What an action or a tick may return, to say how much of its group it has changed."""

    NOTHING = auto()
    ITSELF = auto()
    MOVING = auto()  # every figure that is not `still`: what a tick means by default
    GROUP = auto()  # what an action means by default


class Figure:
    playing = False  # while true, `tick` is called on every frame
    training = False  # while true, it takes up nothing from another tab
    hurried = False  # while it plays, views take turns, which leaves it most of every frame
    still = False  # true if nothing that it shows changes from one frame of play to the next
    needs: tuple[str, ...] = ()  # files of the page's data; its group waits until they have come
    rests_on: tuple[str, ...] = ()  # figures whose state its work makes no sense without
    problem = ""  # why its last action was refused
    touch: Callable[..., None]  # set by the page, for a change that no action made; takes a Redraw

    def receive(self, name: str, content: bytes) -> None:
        """Take one of the files that it needs."""

    async def get_ready(self) -> None:
        """Do any long work on those files. Its group waits for this too."""

    def tick(self, seconds: float, reduced_motion: bool) -> Redraw | None:
        """Move on by one frame, `seconds` after the last."""

    def halt(self) -> None:
        """Stop whatever it is doing, as before earlier work is brought back."""
        self.playing = False

    def follow(self) -> None:
        """Catch up, after anything in this figure's group has changed."""

    def keep(self) -> object:
        """What the reader has made of it, as plain data for JSON. The page stores each change."""

    def is_worth_saving(self) -> bool:
        """Whether to ask `keep` now. A large record may wait, and is still stored on leaving."""
        return True

    def leave(self) -> None:
        """Store what is too large to `flush` often: the page is hidden, and may never be back."""

    def restore(self, kept: Any) -> None:
        """Take up what `keep` gave on an earlier visit, or in another tab."""

    def flush(self) -> None:
        """Write any records of its own to the store. It is called whenever `keep` would be."""

    def hear(self, key: str) -> None:
        """Notice that a text box or another tab has changed "figure/…" in the store."""

    def put_aside(self) -> None:
        """Call this before replacing what the reader made. The page copies it to My work."""

    def work_label(self) -> Label | None:
        """What the reader has typed, drawn or trained here, if anything. It must be quick."""

    def work_files(self) -> Files | None:
        """What to put aside, if that is not just its records in the store."""

    def take_back(self, card: Card, files: Files) -> Awaitable[None] | None:
        """Open such files, or a draft's, having put aside what they replace."""

    @view
    def alert(self) -> str:
        return self.problem


def parse_colour(css: str) -> Colour:
    red, green, blue = bytes.fromhex(css.strip().removeprefix("#"))
    return red, green, blue
