"""The reader's models as items of My work. docs/course.md describes their files."""

import json
from collections.abc import Iterator
from contextlib import suppress

from ...language import folders
from ...language.recipe import Recipe
from ...training.history import Moment
from ...ui.host import Host
from ...ui.numbers import counted, fixed
from ...ui.refusal import Refusal, quoted
from ...ui.slicing import Work, finish
from ...ui.store import Record
from ...ui.work import Card, Files, Label
from .learner import PLAYS, Learner, Text
from .lent import LATEST_MODEL, MODEL
from .saved import DAMAGE, Progress, files_of, opened, progress_of
from .settings import Settings, write_link

VERSION = 1
FIGURE = "train"
CURRENT = "train/current"  # the id of an item, or the link to an untrained model of the plays
NOTES, TEXT, ORIGINAL = "notes", "text", "original"
WORK_A_SECOND = 1e10  # knobs times tokens, on a laptop
FINDING_SECONDS = 60  # to find a text or a saved model again


class Keeper:
    """Saves the model in hand, again and again as it learns."""

    def __init__(self, host: Host) -> None:
        self.host, self.work, self.store = host, host.work, host.store
        self.draft = host.work.draft(FIGURE)
        self.stored: object = None  # the state of the model, when it was last saved

    def last_in_hand(self) -> Card | None:
        card = self.work.everything.get(self.store.text(CURRENT) or "")
        return card if card and not card.deleted else None

    def take_up(self, learner: Learner, card: Card | None) -> None:
        """With no card, it becomes a new item once there is anything to save."""
        self.draft.take_up(card)
        self.stored = card and state_of(learner)
        if card:
            self.point(CURRENT, card.id)

    def set_aside(self, learner: Learner) -> Card | None:
        """Save it as an item that stays as it is, though another tab has carried on with ours."""
        if (card := self.draft.card) and self.work.everything.get(card.id) != card:
            self.stored = None
        finish(self.save(learner))
        card = self.draft.card
        self.draft.take_up(None)
        return card

    def save(self, learner: Learner) -> Work[None]:
        """Nothing is written until after the last pause."""
        state, label = state_of(learner), label_of_learner(learner)
        if label and state != self.stored:
            files, progress = files_of(learner), progress_of(learner)
            yield None
            model = folders.zipped(files, compressed=False)
            yield None
            self.stored = state
            card = self.draft.save(label, item_files(model, learner.text, progress))
            self.point(CURRENT, card.id)
        elif state != self.stored:
            self.stored = state
            self.point(CURRENT, write_link(Settings.of(learner.text_run.recipe)))
        if self.draft.card and not learner.is_blank:
            self.point(LATEST_MODEL, self.draft.card.id)

    def point(self, name: str, to: str) -> None:
        if (self.store.get(name) or "") != to:
            self.store.put(name, to or None)

    def open(self, files: Files) -> Learner:
        model, progress = files[MODEL], json.loads(files[NOTES])["progress"]
        if not isinstance(model, bytes):
            raise ValueError("That is not a saved model.")
        return opened(self.host, folders.unzipped(model), text_in(files), progress)

    def texts(self) -> Iterator[Text]:
        """Of all the models that are kept."""
        for card in {card.files.get(TEXT): card for card in self.work.cards(FIGURE)}.values():
            with suppress(*DAMAGE, Refusal):
                yield text_in(self.work.files(card))


def state_of(learner: Learner) -> object:
    now = learner.now
    return now.age, now.age and now.test_loss, learner.text_run.recipe, len(learner.samples)


def item_files(model: bytes, text: Text, progress: Progress) -> Files:
    about = {"name": text.name, "encoding": text.encoding, "unreadable": text.unreadable}
    notes = json.dumps({"version": VERSION, "progress": progress} | about)
    files: dict[str, Record] = {MODEL: model, NOTES: notes}
    files |= {TEXT: text.content, ORIGINAL: text.original}
    return {name: content for name, content in files.items() if content}


def text_in(files: Files) -> Text:
    notes, content, original = json.loads(files[NOTES]), files.get(TEXT, ""), files.get(ORIGINAL)
    if notes["version"] != VERSION or not isinstance(content, str):
        raise ValueError("That model was kept by a later version of this page.")
    about = str(notes["encoding"]), int(notes["unreadable"])
    return Text(str(notes["name"]), content, *about, original if type(original) is bytes else b"")


def label_of_learner(learner: Learner) -> Label | None:
    recipe, knobs = learner.text_run.recipe, learner.knob_count
    return label_of(learner.text, recipe, knobs, learner.now, learner.went_on)


def label_of(
    text: Text, recipe: Recipe, knob_count: int, now: Moment, went_on: bool = False
) -> Label | None:
    """Its losses are those of its own step. A model of the plays is no work until it is trained."""
    title, details, effort = f"A GPT on {quoted(text.name, 60)}", [], 0.0
    if not text.content:
        title, effort = f"The saved model {quoted(text.name, 60)}", FINDING_SECONDS
    elif text.name != PLAYS:
        start = quoted(" ".join(text.content[:80].split()), 30)
        details, effort = [f"{len(text.content):,} letters, from {start}"], FINDING_SECONDS
    if went_on:
        details, effort = [*details, "after another text"], effort + 1
    elif text.content and not now.age:
        return Label(title, [*details, "not trained yet"], effort, MODEL) if details else None
    details += f"{counted(recipe.blocks, 'block')} of width {recipe.width}", f"{now.age:,} steps"
    losses = {"training loss": now.train_loss, "held-back loss": now.test_loss}
    details += [f"{name} {fixed(loss)}" for name, loss in losses.items() if loss is not None]
    effort += now.age * recipe.batch_size * recipe.context * knob_count / WORK_A_SECOND
    details += Settings.of(recipe).unusual() if text.content else []
    return Label(title, details, effort, MODEL)
