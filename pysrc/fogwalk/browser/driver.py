"""Connects a `Page` to the document: events become actions, and each frame shows what changed."""

from collections.abc import Callable
from functools import cache
from typing import Any

import js
from pyodide.ffi import create_proxy

from ..draw.figure import Colour, Page, Pixels, parse_colour
from ..draw.markup import Html

LONGEST_FRAME = 0.1  # seconds: a page that was hidden does not race to catch up


class Slot:
    """An element that shows one view."""

    def __init__(self, element: Any, page: Page) -> None:
        self.element = element
        self.role, self.view = page.find(element.dataset.part)
        self.figure = element.dataset.part.split(".")[0]
        self.on_screen = self.role == "view"
        self.stale = self.role != "view"  # the build drew it, but only a picture's stand-in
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
        self.slots = [Slot(element, page) for element in elements]
        self.reduced_motion = js.matchMedia("(prefers-reduced-motion: reduce)")
        self.frame_requested = False
        self.last_frame: float | None = None
        self.frame_callback = create_proxy(self.frame)

    def start(self) -> None:
        """Begin listening, starting with whatever the reader did while Python was loading."""
        self.drawings = {slot.element.js_id: slot for slot in self.slots if slot.role != "view"}
        watcher = js.IntersectionObserver.new(create_proxy(self.notice_scrolling))
        for slot in self.drawings.values():
            watcher.observe(slot.element)
        repaint = create_proxy(self.repaint)
        js.matchMedia("screen and (prefers-color-scheme: dark)").addEventListener("change", repaint)
        js.addEventListener("beforeprint", create_proxy(lambda _: self.draw(everything=True)))
        js.fogwalk.attach(create_proxy(self.act))
        self.draw()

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
        self.draw()
        for callback in self.after_frame:
            callback()
        self.last_frame = now if self.page.playing else None
        if self.page.playing:
            self.request_frame()

    def draw(self, everything: bool = False) -> None:
        changed, self.page.changed = self.page.changed, set()
        for slot in self.slots:
            slot.stale |= slot.figure in changed
            if slot.stale and (slot.on_screen or everything):
                slot.refresh()

    def notice_scrolling(self, entries: Any, _watcher: Any) -> None:
        for entry in entries:
            slot = self.drawings[entry.target.js_id]
            slot.on_screen = entry.isIntersecting
            if slot.on_screen and slot.stale:
                self.request_frame()

    def repaint(self, _event: Any) -> None:
        css_colour.cache_clear()
        for slot in self.slots:
            slot.stale |= slot.role == "picture"
        self.request_frame()


@cache
def css_colour(role: str) -> Colour:
    style = js.getComputedStyle(js.document.documentElement)
    return parse_colour(style.getPropertyValue(f"--{role}"))
