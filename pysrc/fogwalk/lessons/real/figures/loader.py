"""Load the model, stop, remove it, or open one from the reader's disk."""

import json

from ....ui.controls import button
from ....ui.figure import Figure, Redraw, action, view
from ....ui.host import Host, Upload
from ....ui.markup import Html, join, tag
from ..model import MEGABYTES, Model

RECORDING = "recorded.json"
BEFORE = {
    "none": f"It is a download of about {MEGABYTES} MB, from this site. It then stays in this "
    "browser, and works offline.",
    "part": f"Part of its {MEGABYTES} MB is here already. Loading carries on from there.",
    "whole": "It is stored in this browser, so there is nothing to download.",
}


class Loader(Figure):
    needs = (RECORDING,)

    def __init__(self, host: Host, model: Model) -> None:
        self.host, self.model, model.on_change = host, model, self.notice
        self.stored, self.state = "none", model.state

    def receive(self, name: str, content: bytes) -> None:
        self.model.recording = json.loads(content)["answers"]

    async def get_ready(self) -> None:
        await self.look()
        if self.stored == "whole":
            self.model.worker.warm_up()

    async def look(self) -> None:
        before, self.stored = self.stored, await self.model.worker.stored()
        if self.stored != before:
            self.touch(Redraw.ITSELF)

    def notice(self) -> None:
        before, self.state = self.state, self.model.state
        if before != self.state and self.state in ("off", "ready"):
            self.host.spawn(self.look())
        self.touch(Redraw.ITSELF if before == self.state else Redraw.GROUP)

    @action
    def load(self) -> None:
        if self.model.state == "off":
            self.model.load()

    @action
    def stop(self) -> None:
        self.model.unload()

    @action
    def open_folder(self, folder: Upload) -> None:
        self.model.load(folder.handle)

    @action
    async def remove(self) -> None:
        if not self.model.is_own:
            self.model.unload()
        await self.model.worker.remove()
        await self.look()

    @view
    def buttons(self) -> Html:
        state = self.model.state
        load = button(
            "Load the model", "loader.load", class_="primary", aria_disabled=state != "off"
        )
        label = "Unload it" if state in ("off", "ready") else "Stop loading"
        stop = button(label, "loader.stop", aria_disabled=state == "off")
        remove = button("Remove it from this browser", "loader.remove")
        can_remove = self.stored != "none" and state in ("off", "ready")
        has_stop = state != "off" or can_remove  # or Remove would slide under a double click
        return join(load, stop if has_stop else None, remove if can_remove else None)

    @view
    def status(self) -> str:
        model = self.model
        if model.is_ready and model.is_own:
            return (
                f"Your own model is ready: {model.about['knobs']:,} knobs in "
                f"{model.about['blocks']} blocks. The text of this page describes SmolLM2."
            )
        return {
            "off": BEFORE[self.stored],
            "fetching": "Downloading. You can read on." if model.size else "Finding the model…",
            "waiting": "The connection is lost. The download will carry on when it returns.",
            "opening": "Opening the model…",
            "ready": "The model is ready. Whatever you ask from now on is worked out live.",
        }[model.state]

    @view
    def progress(self) -> Html:
        model = self.model
        if model.state in ("off", "ready"):
            return Html()
        if not model.size or model.state == "opening":
            return tag("progress", aria_label="Model loaded")
        bar = tag("progress", value=model.fetched, max=model.size, aria_label="Model loaded")
        return join(bar, tag("span", f"{model.fetched / 1e6:.0f} of {model.size / 1e6:.0f} MB"))

    @view
    def alert(self) -> str:
        return self.problem or self.model.trouble

    @view
    def nearby(self) -> Html:
        """Under each figure, until the model is ready."""
        model = self.model
        if model.state == "off":
            size = "" if self.stored == "whole" else f" (about {MEGABYTES} MB)"
            return join("For your own words, ", tag("a", "get the model", href="#model"), size, ".")
        return join("" if model.is_ready else "The model is loading.")
