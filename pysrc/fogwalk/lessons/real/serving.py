"""What site/scripts/model-worker.js calls. It turns the lab's work into the reports of model.py."""

import json
from collections.abc import Generator, Iterator

from ...engine import Diverged
from .lab import Lab


class Server:
    work: Generator[object, None, None] | None = None

    def open(self, folder: str) -> str:
        try:
            self.lab = Lab(folder)
        except MemoryError:
            return json.dumps(["failed", "no memory"])
        except (ValueError, OSError) as error:
            return json.dumps(["failed", str(error)])
        return json.dumps(["ready", self.lab.about()])

    def answer(self, number: int, request: str) -> Iterator[str]:
        """An empty report is only a chance to stop."""
        name, *arguments = json.loads(request)
        if self.work:  # JavaScript keeps one that was stopped, and all its memory, for a long time
            self.work.close()
        self.work = work = getattr(self.lab, name)(*arguments)
        try:
            for item in work:
                yield "" if item is None else json.dumps(["item", number, item])
        except (ValueError, Diverged) as error:
            yield json.dumps(["refused", number, str(error)])
        else:
            yield json.dumps(["done", number])
