"""Connects a page to the document: events become actions, and each frame shows what changed."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

import js
from pyodide.ffi import JsException, JsProxy, create_proxy

from ..ui.figure import Colour, Pixels, parse_colour
from ..ui.host import Host, Upload
from ..ui.markup import Html
from ..ui.page import Page
from ..ui.refusal import Refusal, quoted
from ..ui.scheduler import Scheduler, Slot
from .host import Browser


class Driver:
    def __init__(self, make_page: Callable[[Host], Page]) -> None:
        self.frame_requested = False
        self.frame_callback = create_proxy(self.frame)
        self.reduced_motion = js.matchMedia("(prefers-reduced-motion: reduce)")
        self.page = make_page(Browser(self.request_frame))
        self.elements = js.document.querySelectorAll("[data-part]")
        self.slots = {
            element.js_id: Slot(self.page, element.dataset.part, Screen(element, place).show)
            for place, element in enumerate(self.elements)
        }
        self.scheduler = Scheduler(self.page, list(self.slots.values()), css_colour)

    def start(self) -> None:
        """Begin listening, starting with whatever the reader did while Python was loading."""
        watcher = js.IntersectionObserver.new(create_proxy(self.notice_scrolling))
        for element in self.elements:
            watcher.observe(element)
        dark = js.matchMedia("screen and (prefers-color-scheme: dark)")
        dark.addEventListener("change", create_proxy(self.repaint))
        js.addEventListener("beforeprint", create_proxy(self.draw_everything))
        for leaving in "pagehide", "visibilitychange", "page-replaced":
            js.addEventListener(leaving, create_proxy(lambda _: self.page.leave()))
        js.addEventListener("error", create_proxy(self.notice_error))
        js.fogwalk.store.listen(create_proxy(self.page.hear))
        js.fogwalk.attach(create_proxy(self.act))
        self.scheduler.refresh(slot for slot in self.scheduler.stale() if slot.role == "view")

    def act(self, address: str, *arguments: object) -> None:
        self.page.act(address, *[upload(x) if isinstance(x, JsProxy) else x for x in arguments])

    def notice_error(self, event: Any) -> None:
        """Whatever an action, a frame or a worker's message raises ends up here."""
        if "PythonError" in event.message:
            self.page.fail(vars(sys)["last_exc"])

    def request_frame(self) -> None:
        if not self.frame_requested:
            self.frame_requested = True
            js.requestAnimationFrame(self.frame_callback)

    def frame(self, milliseconds: float) -> None:
        try:
            another = self.scheduler.frame(milliseconds / 1000, self.reduced_motion.matches)
        finally:
            self.frame_requested = False
        if another or self.page.changed:
            self.request_frame()

    def draw_everything(self, _event: Any) -> None:
        self.scheduler.refresh(self.scheduler.stale())

    def notice_scrolling(self, entries: Any, _watcher: Any) -> None:
        for entry in entries:
            slot = self.slots[entry.target.js_id]
            slot.on_screen = entry.isIntersecting
            if slot.on_screen and slot.stale:
                self.request_frame()

    def repaint(self, _event: Any) -> None:
        css_colour.cache_clear()
        for slot in self.slots.values():
            slot.stale |= slot.paints
        self.request_frame()


class Screen:
    """An element that shows text, markup or pixels."""

    def __init__(self, element: Any, place: int) -> None:
        self.element, self.selector = element, f'[data-part][data-slot="{place}"]'
        element.setAttribute("data-slot", place)
        self.size = 0, 0

    def show(self, content: str | Pixels, overruling: bool) -> None:
        if not self.element.isConnected:  # a translator puts copies in the sentences that it makes
            self.element = js.document.querySelector(self.selector) or self.element
        if isinstance(content, Pixels):
            self.paint(content)
        elif isinstance(content, Html):
            js.fogwalk.morph(self.element, str(content), overruling)
        else:
            self.element.textContent = content

    def paint(self, pixels: Pixels) -> None:
        if self.size != pixels[:2]:
            self.element.removeAttribute("style")
            self.element.width, self.element.height = self.size = pixels[:2]
            self.context = self.element.getContext("2d")
            self.image = self.context.createImageData(*self.size)
        self.image.data.assign(pixels.rgba)
        self.context.putImageData(self.image, 0, 0)


def upload(file: Any) -> Upload:
    async def read() -> bytes:
        try:
            content: bytes = (await file.arrayBuffer()).to_bytes()
        except JsException:
            raise Refusal(f"The browser could not read {quoted(file.name)}.") from None
        return content

    async def read_picture(side: int) -> bytes:
        try:
            rgba: bytes = (await js.fogwalk.readPicture(file, side)).to_bytes()
        except JsException:
            name = quoted(file.name)
            raise Refusal(
                f"This browser cannot open {name} as a picture. Try a JPEG or a PNG."
            ) from None
        return rgba

    return Upload(file.name, file.size, read, read_picture, file)


@cache
def css_colour(role: str) -> Colour:
    style = js.getComputedStyle(js.document.documentElement)
    return parse_colour(style.getPropertyValue(f"--{role}"))
