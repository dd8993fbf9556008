"""Where the real model runs, as a page sees it. This one runs nothing; a browser's is a worker."""

from collections.abc import Callable


class ModelWorker:
    hear: Callable[[str], None]  # set by its owner, and given each report, as JSON

    async def stored(self) -> str:
        """How much of the model this browser has: "whole", "part" or "none"."""
        return "none"

    async def remove(self) -> None:
        """Delete that."""

    def warm_up(self) -> None:
        """Start Python, which fetches none of the model."""

    def open(self, folder: object = None) -> None:
        """The site's model, or an `Upload`'s `handle`."""
        self.hear('["failed", "unavailable"]')

    def send(self, *message: str | int) -> None:
        """To site/scripts/model-worker.js."""

    def end(self) -> None:
        """Stop at once, and give back the memory. It can be opened again."""

    def show_state(self, state: str) -> None:
        """For styles and scripts, as `data-model` on the page."""
