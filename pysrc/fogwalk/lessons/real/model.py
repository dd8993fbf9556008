"""The real model as the figures see it: they make requests, and answers grow item by item.

A request is the name of a method of `lab.Lab`, and its arguments. The worker is sent
    answer NUMBER REQUEST, and drop NUMBER
and it reports
    progress DONE TOTAL, waiting, fetched, opening, ready ABOUT, failed WHY
    item NUMBER ITEM, done NUMBER, refused NUMBER WHY
"""

import json
from base64 import b64encode
from collections.abc import Callable
from itertools import count
from typing import Any

from ...ui.model_worker import ModelWorker
from ...ui.refusal import Refusal

Request = tuple[Any, ...]

NAME, MEGABYTES = "HuggingFaceTB/SmolLM2-135M-Instruct", 140
ROUNDED = "model.rounded"  # the file that its chunks make up
STEPS = 20  # of tuning
SAFE = "Your work is safe, and the recorded results are still here."
MISHAPS = {
    "absent": "This copy of the site does not have the model. You can read on with the recorded "
    "results, or open the model’s folder from your own disk.",
    "damaged": "A piece of the model arrived damaged three times running. What came whole is "
    "kept, so try again later.",
    "no room": f"This browser has no room for {MEGABYTES} MB more, so the download was removed. "
    f"{SAFE}",
    "no storage": "This browser will not store the model, as in some private windows and on sites "
    "without HTTPS. You can still open its folder from your own disk.",
    "no memory": f"This device refused the memory that the model needs. {SAFE} Closing other tabs "
    "may help.",
    "unavailable": "A part of this page could not be fetched. Check the connection and try again.",
    "crashed": f"The model has stopped working. {SAFE} Load it again to go on.",
}
NOT_LOADED = "Only the examples were recorded. Load the model to try anything else."


def key_of(request: Request) -> str:
    return json.dumps(request, ensure_ascii=False)


class Answer:
    def __init__(self, recorded: list[Any] | None = None) -> None:
        self.items: list[Any] = recorded or []
        self.is_recorded = self.is_done = recorded is not None
        self.is_cut_short, self.problem = False, ""
        self.on_change: Callable[[], None] = lambda: None

    def finish(self, is_cut_short: bool = False, problem: str = "") -> None:
        self.is_done, self.is_cut_short, self.problem = True, is_cut_short, problem
        self.on_change()


class Model:
    """Its `state` is "off", "fetching", "waiting" (for a connection), "opening" or "ready"."""

    def __init__(self, worker: ModelWorker) -> None:
        self.worker, worker.hear = worker, self.hear
        self.recording: dict[str, list[Any]] = {}
        self.state, self.trouble, self.is_own = "off", "", False
        self.fetched, self.size = 0, 0
        self.about: dict[str, Any] = {}
        self.pending: dict[int, Answer] = {}
        self.numbers = count()
        self.patch_sent: bytes | None = None
        self.on_change: Callable[[], None] = lambda: None

    @property
    def is_ready(self) -> bool:
        return self.state == "ready"

    def load(self, folder: object = None) -> None:
        if self.state != "off":
            self.unload()
        self.trouble, self.is_own, self.size = "", folder is not None, 0
        self.enter("fetching")
        self.worker.open(folder)

    def unload(self, trouble: str = "") -> None:
        self.worker.end()
        self.trouble, self.patch_sent = trouble, None
        cut, self.pending = self.pending, {}
        self.enter("off")
        for answer in cut.values():
            answer.finish(is_cut_short=True)

    def enter(self, state: str) -> None:
        self.state = state
        self.worker.show_state(state if state in ("off", "ready") else "loading")
        self.on_change()

    def recorded(self, request: Request) -> Answer | None:
        items = self.recording.get(key_of(request))
        return None if items is None else Answer(items)

    def check_can_answer(self, *requests: Request) -> None:
        if not self.is_ready and not all(map(self.recorded, requests)):
            raise Refusal(NOT_LOADED if self.state == "off" else "The model is still loading.")

    def ask(self, request: Request, on_change: Callable[[], None]) -> Answer:
        """From the model itself whenever it is loaded, and otherwise from the recording."""
        self.check_can_answer(request)
        if not self.is_ready:
            return Answer(self.recording[key_of(request)])
        answer, number = Answer(), next(self.numbers)
        answer.on_change, self.pending[number] = on_change, answer
        self.worker.send("answer", number, key_of(request))
        return answer

    def put_on(self, patch: bytes) -> None:
        """Hand the worker a patch, for the requests that ask to be patched."""
        if self.is_ready and self.patch_sent != patch:
            self.patch_sent = patch
            self.ask(("take_patch", b64encode(patch).decode()), lambda: None)

    def drop(self, answer: Answer) -> None:
        """It ends here and now. Whatever the worker says of it before it hears is passed over."""
        for number in [number for number, each in self.pending.items() if each is answer]:
            self.worker.send("drop", number)
            self.pending.pop(number).finish(is_cut_short=True)

    def is_queued(self, answer: Answer) -> bool:
        return not answer.is_done and next(iter(self.pending.values())) is not answer

    def hear(self, report: str) -> None:
        match json.loads(report):
            case "item", number, item if number in self.pending:
                self.pending[number].items.append(item)
                self.pending[number].on_change()
            case "done", number if number in self.pending:
                self.pending.pop(number).finish()
            case "refused", number, why if number in self.pending:
                self.pending.pop(number).finish(problem=why)
            case "progress", fetched, size:
                self.fetched, self.size = fetched, size
                self.enter("fetching")
            case [("waiting" | "opening") as state]:
                self.enter(state)
            case ["fetched"]:
                self.worker.end()
                self.worker.open()
            case "ready", about:
                self.about = about
                self.enter("ready")
                self.ask(("warm_up",), lambda: None)
            case "failed", why, *_:
                self.unload(MISHAPS.get(why, why))
            case ["unavailable"]:
                self.unload(MISHAPS["unavailable"] * (self.state != "off"))
