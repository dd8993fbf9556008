"""Files in and out: opened, dropped, pasted and downloaded."""

import re
from asyncio import Lock
from collections.abc import Callable
from typing import TYPE_CHECKING

from ...ui.figure import action, view
from ...ui.host import Upload
from ...ui.markup import Html, tag
from ...ui.refusal import Refusal, quoted
from ...ui.slicing import Work, in_slices
from ..keeping.run_file import MOST_RUN_BYTES, write_run
from ..lab import Lab
from ..settings.schema import TABLES
from .base import LabFigure

if TYPE_CHECKING:
    from ..tables.selection import Selection

LOOKS_LIKE_JSON = re.compile(rb"(\xef\xbb\xbf)?\s*\{")
LOOKS_LIKE_LINK = re.compile(r"\s*(?:https?://\S*)?(#\w+=\S*)\s*")
SECONDS_UNSEEN = 0.1  # of work, before the page is drawn again


class Exchange(LabFigure):
    still = True

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.in_turn = Lock()  # the file opened last is the one that stays

    @action
    async def open(self, file: Upload) -> None:
        from ..keeping.run_reader import parse_run
        from ..tables.opening import libraries_for, open_file
        from ..tables.sheet import MOST_BYTES, check_size

        check_size(
            file.name, file.size, MOST_RUN_BYTES if file.name.endswith(".json") else MOST_BYTES
        )
        async with self.in_turn:
            content = await file.read()
            if LOOKS_LIKE_JSON.match(content):
                await self.lab.take_up(parse_run(content), {}, None)
                return self.lab.messages.say("Opened the saved run.")
            await self.read_table(
                file.name, lambda: open_file(file.name, content), *libraries_for(content)
            )

    @action
    async def paste(self, text: str) -> None:
        from ..tables.opening import open_text

        if "\n" in text.strip():
            async with self.in_turn:
                await self.read_table("Pasted cells", lambda: open_text(text))
        elif link := LOOKS_LIKE_LINK.fullmatch(text):
            self.lab.open_link(link[1])

    async def read_table(
        self, name: str, reading: "Callable[[], Work[Selection]]", *libraries: str
    ) -> None:
        def tell(place: object) -> None:
            self.report(f"Reading {quoted(name)}: {'unpacking' if place is True else place}…")

        settings = self.lab.settings
        if not self.shows("dataset") and settings.source not in TABLES:
            raise Refusal("This link has chosen the data, so a table cannot take its place.")
        try:
            for library in libraries:
                self.report(f"Reading {quoted(name)}…")
                await self.lab.host.install(library)
            self.lab.use_table(await in_slices(self.lab.host, reading(), SECONDS_UNSEEN, tell))
        finally:
            self.report("")

    def report(self, progress: str) -> None:
        self.lab.messages.report(progress)
        self.touch()

    @action
    def save(self, kind: str) -> None:
        from ..exports import programs

        experiment = self.lab.bench.up_to_now()
        if not experiment.data.size and experiment.settings.source != "drawn":
            raise Refusal("There is nothing to save yet: the data has not been opened.")
        mark = experiment.table.mark_in_use if experiment.table else "."
        if kind == "run":
            name, text = "fogwalk-run.json", write_run(experiment)
        elif kind == "python":
            name, text = "predict.py", programs.plain_python(self.lab.run, mark)
        else:
            name, text = (
                "fogwalk_torch.py",
                programs.pytorch(self.lab.run, mark, experiment.settings),
            )
        self.lab.host.download(name, text.encode())

    @view
    def progress(self) -> Html:
        words = self.lab.messages.progress
        return tag("span", tag("progress", aria_label="Progress"), words) if words else Html()
