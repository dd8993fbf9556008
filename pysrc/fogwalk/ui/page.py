"""A page's figures by name: it hands them events and frames, and notes which have changed."""

import json
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from functools import partial
from traceback import walk_tb
from typing import Any

from .figure import Figure, Redraw
from .host import Host
from .my_work import MyWork
from .refusal import Refusal, shortened
from .work import WORK
from .work_list import LISTER

Group = Mapping[str, Figure]  # figures that share state, so that a change to one redraws them all


class Page:
    def __init__(self, host: Host, *groups: Group) -> None:
        self.host, self.my_work = host, MyWork(self, host)
        groups = {LISTER: self.my_work}, *groups
        self.figures = {name: figure for group in groups for name, figure in group.items()}
        self.groups = {name: group for group in groups for name in group}
        self.changed: set[str] = set()
        self.refused: set[str] = set()  # their controls may show what the state does not hold
        self.waiting: dict[str, list[Callable[[], None]]] = {}  # actions held until data comes
        self.untouched: dict[str, str] = {}  # what each figure that keeps anything began with
        self.stored: dict[str, str] = {}
        self.written: set[str] = set()  # figures whose state was last changed in this tab
        self.has_failed = False
        host.on_failure = self.fail
        for name, figure in self.figures.items():
            figure.touch = partial(self.touch, name)
            vars(figure)["put_aside"] = partial(self.my_work.copy_aside, name)
            self.waiting[name] = []
        for group in groups:
            if any(figure.needs for figure in group.values()):
                host.spawn(self._supply(group))
            else:
                self._open(group)

    def find(self, address: str) -> Any:
        """The action or view at "figure.method". Its decorator gave it a `role`."""
        name, _, member = address.partition(":")[0].partition(".")
        method = getattr(self.figures.get(name), member, None)
        if not hasattr(method, "role"):
            raise LookupError(f"This page has no action or view called {address}.")
        return method

    def find_action(self, address: str) -> Callable[..., object]:
        method: Callable[..., object] = self.find(address)
        if vars(method)["role"] != "action":
            raise LookupError(f"{address} is not an action.")
        return method

    def act(self, address: str, *arguments: object) -> None:
        """An address may carry first arguments of its own, as in "controls.set:noise"."""
        method, name = self.find_action(address), address.partition(".")[0]
        if self.has_failed:
            self.has_failed = False
            self._conclude(LISTER, None)
        if name in self.waiting:
            return self.hold(name, address, *arguments)
        try:
            outcome = method(*address.split(":")[1:], *arguments)
        except Refusal as refusal:
            outcome = refusal
        if isinstance(outcome, Coroutine):
            self.host.spawn(self._await(name, outcome))
        else:
            self._conclude(name, outcome)

    def hold(self, name: str, address: str, *arguments: object) -> None:
        """Act once this figure has its data."""
        self.waiting[name].append(partial(self.act, address, *arguments))

    def fail(self, error: BaseException) -> None:
        """Nothing has caught this error. Halt its figure, and say so until the next action.

        Not every figure has a place for problems, so this goes in the note that all pages have.
        """
        at_work = [frame.f_locals.get("self") for frame, _ in walk_tb(error.__traceback__)]
        for name, figure in self.figures.items():
            if (figure.playing or figure.training) and any(figure is each for each in at_work):
                figure.halt()
                self.touch(name)
        if not isinstance(error, Refusal):
            cause = shortened(f"{type(error).__name__}: {error}".removesuffix(": "), 200)
            error = Refusal(f"A figure has had to stop ({cause}). Try again, or reload the page.")
        self.has_failed = True
        self._conclude(LISTER, error)

    def open_figures(self) -> list[tuple[str, Figure]]:
        return [item for item in self.figures.items() if item[0] not in self.waiting]

    def tick(self, seconds: float, reduced_motion: bool = False) -> None:
        for name, figure in self.figures.items():
            if figure.playing:
                redraw = figure.tick(seconds, reduced_motion) or Redraw.MOVING
                self.touch(name, redraw if figure.playing else Redraw.GROUP)

    def touch(self, name: str, redraw: Redraw = Redraw.GROUP) -> None:
        if redraw is Redraw.ITSELF:
            self.changed.add(name)
        elif redraw is not Redraw.NOTHING:
            for member, figure in self.groups[name].items():
                figure.follow()
                if redraw is Redraw.GROUP or not figure.still:
                    self.changed.add(member)
        self.host.wake()

    @property
    def playing(self) -> bool:
        return any(figure.playing for figure in self.figures.values())

    @property
    def hurried(self) -> bool:
        return any(figure.hurried and figure.playing for figure in self.figures.values())

    # The reader's work

    def save(self, is_leaving: bool = False) -> None:
        """Store what has changed. A figure that is as it began has no record."""
        for figure in self.figures.values():
            figure.flush()
        for name, untouched in self.untouched.items():
            if not (is_leaving or self.figures[name].is_worth_saving()):
                continue
            record = json.dumps(self.figures[name].keep())
            if record != self.stored[name]:
                self.stored[name] = record
                self.written.add(name)
                self.host.store.put(name, None if record == untouched else record)

    def leave(self) -> None:
        self.save(is_leaving=True)
        for _, figure in self.open_figures():
            figure.leave()

    def hear(self, key: str) -> None:
        """A text box or another tab has changed a record. Its key starts with a figure's name."""
        name = key.partition("/")[0]
        if key.startswith(WORK):
            self.host.work.hear(key)
        if name not in self.figures:
            return
        if name in self.waiting:  # a held action was not meant for what has been typed since
            return self.waiting[name].clear()
        if key in self.untouched:
            figure = self.figures[name]
            if figure.training:
                return self.my_work.pass_over(name)
            is_ours = name in self.written or json.dumps(figure.keep()) != self.stored[name]
            if is_ours and not figure.playing:  # the other tab may never have seen it
                figure.put_aside()
            self.restore(name)
        else:
            self.figures[name].hear(key)
        self.touch(name)

    def restore(self, name: str) -> None:
        """Give a figure what the store has for it."""
        figure = self.figures[name]
        self.written.discard(name)
        with suppress(ValueError, TypeError, LookupError):  # a damaged record is passed over
            figure.restore(json.loads(self.host.store.text(name) or self.untouched[name]))
        self.stored[name] = json.dumps(figure.keep())

    async def _supply(self, group: Group) -> None:
        for figure in group.values():
            for file in figure.needs:
                figure.receive(file, await self.host.fetch(file))
            await figure.get_ready()
        self._open(group)

    def _open(self, group: Group) -> None:
        keeping = [name for name in group if type(group[name]).keep is not Figure.keep]
        for name in keeping:
            self.untouched[name] = self.stored[name] = json.dumps(group[name].keep())
        for name in keeping:
            if self.host.store.text(name) is not None:
                self.restore(name)
                self.written.add(name)  # a tab that is training will write over it unseen
        held = [act for name in group for act in self.waiting.pop(name)]
        store, work = self.host.store, self.host.work
        if self.host.link or any(store.names(name) or work.cards(name) for name in group):
            self.touch(next(iter(group)))  # the build drew it as a newcomer finds it
        for act in held:
            act()

    async def _await(self, name: str, action: Awaitable[object]) -> None:
        try:
            outcome = await action
        except Refusal as refusal:
            outcome = refusal
        self._conclude(name, outcome)

    def _conclude(self, name: str, outcome: object) -> None:
        redraw = outcome if isinstance(outcome, Redraw) else Redraw.GROUP
        if redraw is Redraw.GROUP:
            for figure in self.groups[name].values():
                figure.problem = ""
        if isinstance(outcome, Refusal):
            self.figures[name].problem = str(outcome)
            self.refused |= self.groups[name].keys()
        self.touch(name, redraw)
