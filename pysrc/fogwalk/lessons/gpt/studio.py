"""The reader's model, which most of the page's figures share, and every way of changing it."""

from asyncio import Lock
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import chain
from time import perf_counter

from ...language import folders
from ...language.recipe import Recipe
from ...ui.asked import question_in, with_question
from ...ui.figure import Redraw
from ...ui.host import Host
from ...ui.refusal import Refusal, quoted
from ...ui.slicing import Job, Work, finish, in_slices
from ...ui.training_figure import TrainingFigure
from ...ui.work import Card, Files
from .counting import Counting, counting_on, name_of
from .keeping import CURRENT, Keeper
from .learner import Learner, Text, new_run, run_after
from .saved import DAMAGE, Guest, opened, wanted_text
from .settings import DEFAULTS, Settings, keys_in, read_settings, settings_in, write_link

SAVE_SECONDS = 3  # and ten more for each million knobs


class Studio:
    learner: Learner
    plays: Text
    figure: TrainingFigure  # the one that trains it

    def __init__(self, host: Host) -> None:
        self.host, self.keeper = host, Keeper(host)
        self.settings = DEFAULTS  # the rate and the steps may be waiting for Train
        self.question = self.notice = ""
        self.replaced: Card | None = None  # the model that last made way
        self.learned_before: Text | None = None  # that one's text, if it was trained
        self.copied = b""  # the knobs that were last put aside before a change of pace
        self.counted: dict[str, Counting] = {}
        self.changes: list[str] = []  # what each change that is under way is doing
        self.in_turn = Lock()
        self.counting, self.saving, self.saved = Job(host), Job(host), 0.0

    async def begin(self, plays: Text) -> None:
        """With the model of the last visit, unless a new link has a start of its own."""
        self.plays, link, card = plays, self.host.link, self.keeper.last_in_hand()
        keys = settings_in(link) or settings_in(self.host.store.text(CURRENT) or "")
        settings, trouble = read_settings(keys)[0], ""
        try:
            if card:
                files = self.host.work.files(card)
                self.take(await in_slices(self.host, self.from_item(files)), card)
        except (*DAMAGE, Refusal) as error:
            card, trouble = None, f"Your last model could not be opened. {error}"
        if not card:
            self.take(await in_slices(self.host, self.fresh(plays, settings.recipe())), None)
        if settings_in(link) and settings.has_model_of(self.settings):
            self.settings = settings
        await self.follow_link(link)
        self.notice = self.notice or trouble
        self.save()

    @property
    def identity(self) -> list[object]:
        """What stays the same through one model's training."""
        run = self.learner.text_run
        return [run.text_checksum, self.learner.knob_count, len(run.gpt.tokenizer), run.recipe.seed]

    @property
    def goal(self) -> int:
        return max(self.settings.steps, self.learner.now.age)

    # Saving

    def heard(self, redraw: Redraw) -> None:
        self.save_soon()
        self.figure.touch(redraw)

    def save_soon(self) -> None:
        gap = SAVE_SECONDS + self.learner.knob_count / 1e5 if self.figure.training else 0
        if perf_counter() >= self.saved + gap:
            self.saved = perf_counter()
            self.saving.start(self.keeper.save(self.learner))

    def save(self) -> None:
        """At once."""
        self.saving.drop()
        finish(self.keeper.save(self.learner))

    def set_aside(self) -> Card | None:
        self.saving.drop()
        return self.keeper.set_aside(self.learner)

    @property
    def could_go_on(self) -> bool:
        """Whether the model that made way could take this one's text."""
        return self.learner.is_blank and self.learned_before not in (None, self.learner.text)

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
            self.settings = Settings.of(self.learner.text_run.recipe)
            raise Refusal(str(error) or "There is not enough memory for that.") from None
        finally:
            self.changes.remove(doing)
            if not self.changes:
                self.show_settings()
                self.figure.resume()

    async def replace(self, making: Work[Learner], card: Card | None = None) -> None:
        """The old model stays in My work, and makes way only once the new one is sure to work."""
        learner = await in_slices(self.host, making)
        old, left = self.learner, self.set_aside()
        self.take(learner, card)
        self.save()
        if card:  # the reader has found their own way back
            self.replaced = None
        if left and old.is_blank and old.text.is_kept_by(learner.text):  # it held nothing else
            self.host.work.erase(left)
        elif left:
            self.replaced, self.learned_before = left, None if old.is_blank else old.text

    def take(self, learner: Learner, card: Card | None) -> None:
        self.learner, learner.touch = learner, self.heard
        self.keeper.take_up(learner, card)
        if len(self.changes) <= 1:  # a later change may have chosen others
            self.settings = Settings.of(learner.text_run.recipe)
        self.figure.trouble, self.copied = "", b""
        learner.counting = learner.counting or self.counted.get(name_of(learner.text_run))
        self.counting.start(self.count(learner))
        learner.rest()

    def count(self, learner: Learner) -> Work[None]:
        if not learner.counting and not isinstance(learner, Guest):
            run = learner.text_run
            learner.counting = self.counted[name_of(run)] = yield from counting_on(run)
            self.figure.touch(Redraw.GROUP)

    def fresh(self, text: Text, recipe: Recipe, like: Learner | None = None) -> Work[Learner]:
        run = yield from new_run(text.content, recipe, like.text_run if like else None)
        return (yield from Learner(self.host, text, run).get_ready())

    def from_item(self, files: Files) -> Work[Learner]:
        return (yield from self.keeper.open(files).get_ready())

    def from_files(self, files: folders.Files, text: Text) -> Work[Learner]:
        learner = opened(self.host, files, text)
        yield from learner.text_run.read() if text.content else ()
        return (yield from learner.get_ready())

    def going_on(self, card: Card) -> Work[Learner]:
        earlier = self.keeper.open(self.host.work.files(card)).text_run.gpt
        text = self.learner.text
        run = yield from run_after(earlier, text.content, self.settings.recipe())
        learner = Learner(self.host, text, run)
        learner.went_on = True
        return (yield from learner.get_ready())

    async def start_over(self, text: Text | None = None) -> None:
        old = self.learner
        text = text or (self.plays if isinstance(old, Guest) else old.text)
        await self.replace(self.fresh(text, self.settings.nearest().recipe(), old))

    async def use_text(self, text: Text) -> None:
        """The text that this model was trained on does not start another."""
        old = self.learner
        if not isinstance(old, Guest):
            if not text.matching(old.text_run.text_checksum):
                return await self.start_over(text)
            self.notice = "This model already has that text. To start again, press Reset."
        elif same := text.matching(wanted_text(old.original)):
            await self.replace(self.from_files(old.original, same))
        else:
            await self.start_over(text)
            self.notice = (
                f"That is not the text that {quoted(old.text.name)} was trained on, letter for "
                "letter. So a new model starts on it."
            )

    async def use_model(self, name: str, files: folders.Files) -> None:
        """With its text, if that is in this browser."""
        wanted = wanted_text(files)
        texts = (text.matching(wanted) for text in chain([self.plays], self.keeper.texts()))
        await self.replace(self.from_files(files, next(filter(None, texts), Text(name, ""))))

    # Settings

    async def choose(self, settings: Settings) -> None:
        """The rate and the steps can change in the same model. Anything else needs a new one."""
        self.settings, self.figure.trouble = settings, ""
        async with self.changing("Building the model"):
            if not self.settings.has_model_of(Settings.of(self.learner.text_run.recipe)):
                await self.start_over()
            elif self.learner.is_blank:
                self.change_pace()
                self.save()

    def change_pace(self) -> None:
        """Take up the chosen rate and steps. Either can spoil a model, so a copy is put aside."""
        learner, now = self.learner, self.learner.text_run.recipe
        wanted = now._replace(rate=self.settings.rate, steps=self.settings.steps)
        if wanted == now:
            return
        is_risky = wanted.rate != now.rate or learner.finished
        if is_risky and not learner.is_blank and learner.latest.knobs != self.copied:
            self.replaced, self.copied = self.set_aside(), learner.latest.knobs
        learner.follow_recipe(wanted)

    async def start_on_plays(self, settings: Settings) -> None:
        learner = self.learner
        is_there = learner.text == self.plays and learner.text_run.recipe == settings.recipe()
        self.figure.halt()
        self.settings = settings
        async with self.changing("Building the model"):
            if not (is_there and learner.is_blank):
                await self.start_over(self.plays)

    async def follow_link(self, link: str) -> None:
        """One that the reader has only come back to, by Back or a reload, changes no model."""
        self.question = question_in(link) if keys_in(link) else self.question
        if settings_in(link) and not self.host.has_shown(link):
            settings, notice = read_settings(keys_in(link))
            await self.start_on_plays(settings)
            self.notice = notice
        elif keys_in(link) or not link:
            self.show_settings()

    def show_settings(self) -> None:
        link = with_question(write_link(self.settings.nearest()), self.question)
        if link or keys_in(self.host.link):
            self.host.set_link(link)
