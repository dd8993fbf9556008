"""The reader's models in the store. docs/course.md describes the records.

A model has records of its own, and a tab writes only over what it last read or wrote there. So two
tabs that train the same model end up with one each.
"""

import json
import time
from collections.abc import Iterator
from random import Random
from typing import Any

from ...language import folders, saving
from ...language.recipe import Recipe, TextRun, notes_in
from ...language.tokenizer import BytePairs
from ...language.words import as_bytes
from ...training.checkpoint import pack_curve, unpack_curve
from ...training.history import with_losses
from ...ui.host import Host
from ...ui.store import Store
from .learner import MOST_KNOBS, Learner, Text
from .lent import LATEST_MODEL
from .samples import Sample

VERSION = 1
CURRENT = "train/current"
CARD, FILES, TEXT = "train/card/", "train/files/", "train/text/"
FIELDS = "time name text guessed blocks width knobs steps tokens history recent counting samples"
MOST_KEPT = 8
LONGEST_CONTEXT, LARGEST_BATCH = 256, 64

Card = dict[str, Any]


class Guest(Learner):
    """A saved model whose text is not here. It can write, and cannot be trained."""

    original: saving.Files

    def files(self) -> dict[str, bytes]:
        return dict(self.original)

    def rest(self) -> None:
        """There is nothing to test it on."""


def opened(host: Host, files: saving.Files, text: Text) -> Learner:
    """With no content to its text, it is a guest."""
    learner: Learner
    if text.content:
        run = TextRun.resume(text.content, files)
        learner = Learner(host, text, run)
    else:
        gpt, is_ours = saving.from_files(files), wanted_text(files)
        steps = saving.optimizer_from(files, gpt).steps if is_ours else 0
        pieces = len(gpt.tokenizer) if isinstance(gpt.tokenizer, BytePairs) else None
        recipe = Recipe(blocks=len(gpt.blocks), width=gpt.width, pieces=pieces)
        recipe = notes_in(files)[0] if is_ours else recipe
        optimizer = recipe.optimizer(gpt)
        optimizer.steps = steps
        learner = Guest(host, text, TextRun("", recipe, gpt, optimizer))
        learner.original = files
    recipe, context = learner.text_run.recipe, learner.text_run.gpt.context
    learner.tokens = learner.now.age * recipe.batch_size * context
    if (
        learner.knob_count > MOST_KNOBS
        or context > LONGEST_CONTEXT
        or recipe.batch_size > LARGEST_BATCH
    ):
        raise ValueError(
            f"That model is too large for this page, whose limits are {MOST_KNOBS:,} knobs, a "
            f"context of {LONGEST_CONTEXT} and batches of {LARGEST_BATCH}. Use fogwalk write."
        )
    return learner


def wanted_text(files: saving.Files) -> str | None:
    """The checksum of the text that a saved model was trained on, if it says."""
    try:
        return notes_in(files)[1]
    except ValueError:
        return None


def card_of(learner: Learner) -> Card:
    return {
        "version": VERSION,
        "name": learner.text.name,
        "guessed": learner.text.guessed,
        "text": None if isinstance(learner, Guest) else learner.text_run.text_checksum,
        "blocks": len(learner.text_run.gpt.blocks),
        "width": learner.text_run.gpt.width,
        "knobs": learner.knob_count,
        "recipe": list(learner.text_run.recipe),
        "steps": learner.now.age,
        "tokens": learner.tokens,
        "history": pack_curve(learner.history),
        "recent": list(learner.now.recent_losses),
        "counting": learner.counting,
        "samples": [[step, *sample] for step, sample in learner.samples.items()],
    }


class Shelf:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.hold(None, {})

    def hold(self, key: str | None, card: Card) -> None:
        """From now on this tab's model is the one stored under `key`, or else a new one."""
        self.key, self.record = key, key and self.store.text(CARD + key)
        self.stored = card if key else {}

    def cards(self) -> dict[str, Card]:
        """The latest first. A damaged card is passed over."""
        cards = {}
        for name in self.store.names(CARD):
            try:
                card = json.loads(self.store.text(name) or "")
                if card["version"] == VERSION and card.keys() >= set(FIELDS.split()):
                    cards[name.removeprefix(CARD)] = card
            except (ValueError, TypeError, LookupError):
                continue
        return dict(sorted(cards.items(), key=lambda item: -item[1]["time"]))

    def others(self) -> dict[str, Card]:
        is_ours = self.store.text(f"{CARD}{self.key}") == self.record
        return {key: card for key, card in self.cards().items() if key != self.key or not is_ours}

    def text(self, card: Card) -> Text:
        record = self.store.get(f"{TEXT}{card['text']}")
        content = record.decode("utf-8", "surrogatepass") if isinstance(record, bytes) else ""
        return Text(card["name"], content, card["guessed"])

    def take_down(self, host: Host, key: str) -> Learner:
        card, content = self.cards().get(key), self.store.get(FILES + key)
        if not card or not isinstance(content, bytes):
            raise ValueError("That model is no longer in this browser.")
        learner = opened(host, folders.unzipped(content), self.text(card))
        steps = learner.now.age  # a tab can close between writing the files and the card
        learner.history = unpack_curve(card["history"])
        tested = next((m.test_loss for m in learner.history if m.age == steps), None)
        now = with_losses(learner.now._replace(test_loss=tested), card["recent"], steps)
        learner.replace_now(now)
        learner.samples = {at: Sample(*rest) for at, *rest in card["samples"] if at <= steps}
        learner.counting = card["counting"]
        learner.tokens = card["tokens"] if card["steps"] == steps else learner.tokens
        return learner

    def put_up(self, learner: Learner, training: bool = False) -> Iterator[None]:
        """Store it if it has changed. Nothing is written until after the last pause."""
        card = card_of(learner)
        if card != self.stored:
            files = learner.files()
            yield
            content = folders.zipped(files, compressed=False)
            yield
            self.write(learner, card, content)
        if not training:
            self.lend()

    def write(self, learner: Learner, card: Card, content: bytes) -> None:
        store = self.store
        if not self.key or store.text(CARD + self.key) != self.record:
            self.key = f"{Random().getrandbits(48):012x}"
        if card["text"] and not store.names(TEXT + card["text"]):
            store.put(TEXT + card["text"], as_bytes(learner.text.content))
        self.stored, self.record = card, json.dumps(card | {"time": time.time()})
        store.put(FILES + self.key, content)
        store.put(CARD + self.key, self.record)
        store.put(CURRENT, self.key)

    def lend(self) -> None:
        """Part 3 looks inside the model that was last trained or opened."""
        if self.stored and (self.stored["steps"] or not self.stored["text"]):
            content = self.store.get(f"{FILES}{self.key}")
            if content != self.store.get(LATEST_MODEL):
                self.store.put(LATEST_MODEL, content)

    def tidy(self, spared: str | None, plays: str) -> None:
        """Drop what holds no work, and past the limit, the least trained. `spared` stays."""
        cards = self.cards()
        for key, card in list(cards.items()):
            texts = [plays, *(other["text"] for other in cards.values() if other is not card)]
            if key != self.key and not card["steps"] and card["text"] and card["text"] in texts:
                self.drop(key, cards)
        spare = sorted(
            cards.keys() - {self.key, spared}, key=lambda k: cards[k]["tokens"] * cards[k]["knobs"]
        )
        for key in spare[: max(len(cards) - MOST_KEPT, 0)]:
            self.drop(key, cards)

    def drop(self, key: str, cards: dict[str, Card]) -> None:
        text = cards.pop(key)["text"]
        if self.store.get(FILES + key) == self.store.get(LATEST_MODEL):
            self.store.put(LATEST_MODEL, None)
        self.store.put(CARD + key, None)
        self.store.put(FILES + key, None)
        if text and all(card["text"] != text for card in cards.values()):
            self.store.put(TEXT + text, None)
