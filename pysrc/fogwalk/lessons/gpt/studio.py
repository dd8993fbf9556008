"""The reader's model, which most of the page's figures share, and every way of changing it."""

from asyncio import Lock
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import perf_counter

from ...engine.safetensors import checksum
from ...language import folders, saving
from ...language.recipe import Recipe
from ...language.words import as_bytes
from ...ui.asked import question_in, with_question
from ...ui.figure import Redraw
from ...ui.host import Host
from ...ui.refusal import Refusal
from ...ui.slicing import Job, Work, in_slices
from ...ui.training_figure import TrainingFigure
from .learner import Learner, Text, counting_loss, new_run
from .settings import (
    DEFAULTS,
    STEPS,
    Settings,
    keys_in,
    nearest_settings,
    read_settings,
    write_link,
)
from .shelf import CURRENT, Guest, Shelf, card_of, opened, wanted_text

PLAYS = "Shakespeare’s plays"
SAVE_SECONDS = 3  # and ten more for each million knobs


class Studio:
    learner: Learner
    plays: Text
    figure: TrainingFigure  # the one that trains it

    def __init__(self, host: Host) -> None:
        self.host, self.shelf = host, Shelf(host.store)
        self.settings = DEFAULTS
        self.question = self.notice = ""
        self.replaced: str | None = None  # the shelf's key for the model that last made way
        self.changes: list[str] = []  # what each change that is under way is doing
        self.in_turn = Lock()
        self.saving, self.saved = Job(self.host), 0.0

    async def begin(self, plays: str) -> None:
        """With the model of the last visit, unless the link asks for another."""
        self.plays, key = Text(PLAYS, plays), self.host.store.text(CURRENT)
        try:
            self.take(await in_slices(self.host, self.from_shelf(key or "")), key)
        except (ValueError, LookupError, TypeError) as error:
            self.take(await in_slices(self.host, self.fresh(self.plays, DEFAULTS.recipe())))
            self.notice = f"Your last model could not be opened. {error}" if key else ""
        try:
            await self.follow_link(self.host.link)
        except Refusal as refusal:
            self.notice = str(refusal)
        if not self.host.link:
            self.show_settings()

    @property
    def identity(self) -> list[object]:
        """What stays the same through one model's training."""
        run = self.learner.text_run
        return [run.text_checksum, self.learner.knob_count, len(run.gpt.tokenizer), run.recipe.seed]

    # Training

    def extend(self) -> None:
        self.require_text()
        learner, run = self.learner, self.learner.text_run
        learner.goal = max(learner.goal, learner.now.age) + STEPS
        run.recipe = run.recipe._replace(steps=learner.goal)
        run.optimizer.schedule = run.recipe.schedule()
        self.figure.suspend()
        self.figure.resume()
        self.heard(Redraw.GROUP)

    def require_text(self) -> None:
        if isinstance(self.learner, Guest):
            raise Refusal(
                "This model came without its text, so it can write but not train. Open the text "
                "that it was trained on to carry on, or press Reset to start a new one."
            )

    def heard(self, redraw: Redraw) -> None:
        self.save_soon()
        self.figure.touch(redraw)

    def save_soon(self) -> None:
        training = self.figure.training
        gap = SAVE_SECONDS + self.learner.knob_count / 1e5 if training else 0
        if perf_counter() >= self.saved + gap and not self.is_untouched:
            self.saved = perf_counter()
            self.saving.start(self.shelf.put_up(self.learner, training))

    def save(self) -> None:
        """At once."""
        self.saving.drop()
        if not self.is_untouched:
            for _ in self.shelf.put_up(self.learner):
                pass
            self.shelf.lend()

    @property
    def is_untouched(self) -> bool:
        """As a newcomer finds it, so there is nothing to store."""
        learner = self.learner
        is_default = learner.text == self.plays and learner.text_run.recipe == DEFAULTS.recipe()
        return is_default and not learner.now.age and not self.shelf.key

    # Other models

    @asynccontextmanager
    async def changing(self, doing: str) -> AsyncIterator[None]:
        """Training waits meanwhile, and then goes on with whichever model is there."""
        self.changes.append(doing)
        self.notice = ""
        self.figure.suspend()
        self.figure.touch(Redraw.GROUP)
        try:
            async with self.in_turn:
                yield
        except (ValueError, MemoryError) as error:
            raise Refusal(str(error) or "There is not enough memory for that.") from None
        finally:
            self.changes.remove(doing)
            if not self.changes:
                self.show_settings()
                self.figure.resume()

    async def replace(self, making: Work[Learner], key: str | None = None) -> None:
        """The old model goes on the shelf, and only once the new one is sure to work."""
        learner = await in_slices(self.host, making)
        self.save()
        earlier = self.shelf.key
        self.host.store.put(CURRENT, key)
        self.take(learner, key)
        self.save()
        self.shelf.tidy(earlier, checksum(as_bytes(self.plays.content)))
        self.replaced = earlier if earlier in self.shelf.others() else None

    def take(self, learner: Learner, key: str | None = None) -> None:
        self.learner, learner.touch = learner, self.heard
        self.shelf.hold(key if key in self.shelf.cards() else None, card_of(learner))
        if len(self.changes) <= 1:  # a later change may have chosen others
            self.settings = nearest_settings(learner.text_run.recipe)
        self.figure.trouble = ""
        learner.rest()

    def fresh(self, text: Text, recipe: Recipe, like: Learner | None = None) -> Work[Learner]:
        run = yield from new_run(text.content, recipe, like.text_run if like else None)
        learner = Learner(self.host, text, run)
        same = like.counting if like and like.text_run.tokens is run.tokens else None
        learner.counting = same or (yield from counting_loss(run))
        yield from learner.get_ready()
        return learner

    def from_shelf(self, key: str) -> Work[Learner]:
        learner = self.shelf.take_down(self.host, key)
        yield from learner.get_ready()
        return learner

    def from_files(self, name: str, files: saving.Files, *offered: Text) -> Work[Learner]:
        """With its text, if that is among those offered, or on the shelf."""
        wanted = wanted_text(files)
        cards = (card for card in self.shelf.cards().values() if wanted and card["text"] == wanted)
        texts = [*offered, *map(self.shelf.text, cards)]
        text = next((t for t in texts if checksum(as_bytes(t.content)) == wanted), None)
        learner = opened(self.host, files, text or Text(name, ""))
        if text:
            yield from learner.text_run.read()
            learner.counting = yield from counting_loss(learner.text_run)
        yield from learner.get_ready()
        return learner

    async def start_over(self, text: Text | None = None) -> None:
        old = self.learner
        text = text or (self.plays if isinstance(old, Guest) else old.text)
        await self.replace(self.fresh(text, self.settings.recipe(), old))

    async def use_text(self, text: Text) -> None:
        files = self.learner.original if isinstance(self.learner, Guest) else {}
        if wanted_text(files) == checksum(as_bytes(text.content)):
            return await self.replace(self.from_files(text.name, files, text))
        await self.start_over(text)

    async def use_model(self, name: str, content: bytes, most_bytes: int) -> None:
        files = folders.unzipped(content, most_bytes)
        await self.replace(self.from_files(name, files, self.plays))

    async def bring_back(self, key: str) -> None:
        await self.replace(self.from_shelf(key), key)

    # Settings

    async def choose(self, settings: Settings) -> None:
        """A new rate takes hold in the same model. Anything else needs a new one."""
        self.settings = settings
        async with self.changing("Building the model"):
            run = self.learner.text_run
            now = nearest_settings(run.recipe)
            if now._replace(rate=self.settings.rate) != self.settings:
                await self.start_over()
            elif now != self.settings:
                self.require_text()
                run.recipe = run.recipe._replace(rate=self.settings.rate)
                run.optimizer.rate, self.figure.trouble = run.recipe.full_rate(), ""
                self.learner.go_to(self.learner.now)
                self.save()

    async def follow_link(self, link: str) -> None:
        if keys := keys_in(link):
            self.question = question_in(link)
            settings, notice = read_settings(keys)
            await self.choose(settings)
            self.notice = notice

    def show_settings(self) -> None:
        self.settings = nearest_settings(self.learner.text_run.recipe)
        link = with_question(write_link(self.settings), self.question)
        if link or keys_in(self.host.link):
            self.host.set_link(link)
