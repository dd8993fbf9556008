"""Connects a `Page` to the document: events become actions, and each frame shows what changed."""

from collections.abc import Callable, Container
from functools import cache
from typing import Any, get_args

import js
from pyodide.ffi import create_proxy

from ..draw.figure import Colour, Page, Pixels, Role, parse_colour
from ..draw.markup import Html

LONGEST_FRAME = 0.1  # seconds: a page that was hidden does not race to catch up
ASIDE_EVERY = 3  # frames
UNSEEN_EVERY = 12  # frames between refreshes of the text that is off screen, while things move


class Slot:
    """An element that shows one view."""

    def __init__(self, element: Any, page: Page) -> None:
        self.element = element
        self.role, self.view = page.find(element.dataset.part)
        self.figure = element.dataset.part.split(".")[0]
        self.on_screen = False
        self.stale = self.role != "view"  # so that first sight, not first touch, sets it up
        self.shown: object = None

    def refresh(self) -> None:
        self.stale = False
        content = self.view(css_colour) if self.role == "picture" else self.view()
        if content == self.shown:
            return
        if isinstance(content, Pixels):
            self.paint(content)
        elif isinstance(content, Html):
            js.fogwalk.morph(self.element, str(content))
        else:
            self.element.textContent = content
        self.shown = content

    def paint(self, pixels: Pixels) -> None:
        if not isinstance(self.shown, Pixels) or self.shown[:2] != pixels[:2]:
            self.element.removeAttribute("style")
            self.element.width, self.element.height = pixels.width, pixels.height
            self.context = self.element.getContext("2d")
            self.image = self.context.createImageData(pixels.width, pixels.height)
        self.image.data.assign(pixels.rgba)
        self.context.putImageData(self.image, 0, 0)


class Driver:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.effects: dict[str, Callable[..., object]] = {}  # actions that need the browser
        self.after_frame: list[Callable[[], None]] = []
        elements = js.document.querySelectorAll("[data-part]")
        self.slots = {element.js_id: Slot(element, page) for element in elements}
        self.reduced_motion = js.matchMedia("(prefers-reduced-motion: reduce)")
        self.frame_requested = False
        self.last_frame: float | None = None
        self.busy_frames = 0  # in a row, with something changing in each
        self.frame_callback = create_proxy(self.frame)

    def start(self) -> None:
        """Begin listening, starting with whatever the reader did while Python was loading."""
        watcher = js.IntersectionObserver.new(create_proxy(self.notice_scrolling))
        for slot in self.slots.values():
            watcher.observe(slot.element)
        repaint = create_proxy(self.repaint)
        js.matchMedia("screen and (prefers-color-scheme: dark)").addEventListener("change", repaint)
        js.addEventListener("beforeprint", create_proxy(lambda _: self.draw(get_args(Role))))
        js.fogwalk.attach(create_proxy(self.act))
        self.draw(("view",))

    def act(self, address: str, *arguments: object) -> None:
        if address in self.effects:
            self.effects[address](*arguments)
        else:
            self.page.act(address, *arguments)
        self.request_frame()

    def request_frame(self) -> None:
        if not self.frame_requested:
            self.frame_requested = True
            js.requestAnimationFrame(self.frame_callback)

    def frame(self, milliseconds: float) -> None:
        self.frame_requested = False
        now = milliseconds / 1000
        elapsed = min(now - self.last_frame, LONGEST_FRAME) if self.last_frame else 0.0
        self.page.tick(elapsed, self.reduced_motion.matches)
        just_stopped = self.last_frame and not self.page.playing
        self.last_frame = now if self.page.playing else None
        self.busy_frames = self.busy_frames + 1 if self.page.changed and not just_stopped else 0
        self.draw(("view",) if self.busy_frames % UNSEEN_EVERY <= 1 else ())
        for callback in self.after_frame:
            callback()
        if self.busy_frames or self.page.playing:
            self.request_frame()

    def draw(self, unseen_too: Container[Role]) -> None:
        changed, self.page.changed = self.page.changed, set()
        for slot in self.slots.values():
            slot.stale |= slot.figure in changed
            its_turn = slot.role != "aside" or self.busy_frames % ASIDE_EVERY == 0
            if slot.stale and ((slot.on_screen and its_turn) or slot.role in unseen_too):
                slot.refresh()

    def restore_controls(self) -> None:
        """Show every view afresh, which undoes any change to a control that the page refused."""
        for slot in self.slots.values():
            if slot.role == "view":
                slot.shown = None
                slot.refresh()

    def notice_scrolling(self, entries: Any, _watcher: Any) -> None:
        for entry in entries:
            slot = self.slots[entry.target.js_id]
            slot.on_screen = entry.isIntersecting
            if slot.on_screen and slot.stale:
                self.request_frame()

    def repaint(self, _event: Any) -> None:
        css_colour.cache_clear()
        for slot in self.slots.values():
            slot.stale |= slot.role == "picture"
        self.request_frame()


@cache
def css_colour(role: str) -> Colour:
    style = js.getComputedStyle(js.document.documentElement)
    return parse_colour(style.getPropertyValue(f"--{role}"))
