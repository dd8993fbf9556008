"""A learner to and from the files of a saved model, with its chart and its samples."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ...language import saving
from ...language.folders import TRAINING, Files
from ...language.recipe import Recipe, TextRun, notes_in
from ...language.tokenizer import Words
from ...training.history import Moment, with_losses
from ...ui.host import Host
from .counting import Counting
from .learner import MOST_KNOBS, Learner, Text
from .samples import Sample

LONGEST_CONTEXT, LARGEST_BATCH = 256, 64
HIGHEST_LOSS = 1e9
DAMAGE = ValueError, TypeError, LookupError, AttributeError, OverflowError

Progress = Mapping[str, Any]  # plain data


class Guest(Learner):
    """A saved model whose text is not here. It can write, and cannot be trained."""

    original: Files

    @property
    def is_blank(self) -> bool:
        return False

    def files(self) -> dict[str, bytes]:
        return dict(self.original)

    def rest(self) -> None:
        """There is nothing to test it on."""


def opened(host: Host, files: Files, text: Text, progress: Progress | None = None) -> Learner:
    """With no content to its text, it is a guest."""
    learner: Learner
    if text.content:
        learner = Learner(host, text, TextRun.resume(text.content, files))
    else:
        learner = Guest(host, text, without_text(files))
        learner.original = files
    recipe, context = learner.text_run.recipe, learner.text_run.gpt.context
    if isinstance(learner.voice.tokenizer, Words):
        raise ValueError(
            "That model’s tokens are whole words, and not letters or pieces. Use fogwalk write."
        )
    if (
        learner.knob_count > MOST_KNOBS
        or context > LONGEST_CONTEXT
        or recipe.batch_size > LARGEST_BATCH
    ):
        raise ValueError(
            f"That model is too large for this page, whose limits are {MOST_KNOBS:,} knobs, a "
            f"context of {LONGEST_CONTEXT} and batches of {LARGEST_BATCH}. Use fogwalk write."
        )
    learner.tokens = learner.now.age * recipe.batch_size * context
    with suppress(*DAMAGE):  # a model is worth opening even with no chart
        take_up_progress(learner, progress or json.loads(files[TRAINING])["notes"]["progress"])
    return learner


def without_text(files: Files) -> TextRun:
    gpt, is_ours = saving.from_files(files), wanted_text(files)
    recipe = notes_in(files)[0] if is_ours else Recipe().with_sizes_of(gpt)
    optimizer = recipe.optimizer(gpt)
    optimizer.steps = saving.optimizer_from(files, gpt).steps if is_ours else 0
    return TextRun("", recipe, gpt, optimizer)


def wanted_text(files: Files) -> str | None:
    """The checksum of the text that a saved model was trained on, if it says."""
    try:
        return notes_in(files)[1]
    except ValueError:
        return None


def files_of(learner: Learner) -> Files:
    """The reader may share these, so they leave out any sample that quotes the text."""
    files = learner.files()
    if not isinstance(learner, Guest):
        progress, training = progress_of(learner), json.loads(files[TRAINING])
        samples = [sample for sample in progress["samples"] if not sample[-1]]
        training["notes"]["progress"] = {**progress, "samples": samples}
        files[TRAINING] = json.dumps(training).encode()
    return files


def progress_of(learner: Learner) -> Progress:
    return {
        "steps": learner.now.age,
        "tokens": learner.tokens,
        "history": [moment[:3] for moment in learner.history],
        "recent": list(learner.now.recent_losses),
        "counting": learner.counting,
        "went on": learner.went_on,
        "samples": [[step, *sample] for step, sample in learner.samples.items()],
    }


def take_up_progress(learner: Learner, progress: Progress) -> None:
    """It may be from anyone's file, so all of it is read before any of it is used."""
    now, tokens = learner.now, int(progress["tokens"])
    *before, last = history_in(progress, now.age)
    counting = progress["counting"] and Counting(*map(loss_in, progress["counting"]))
    samples = {
        int(step): Sample(str(text), [(int(start), int(end)) for start, end in copies])
        for step, text, copies in progress["samples"]
        if step <= now.age
    }
    learner.history = [*before, last._replace(knobs=now.knobs)]
    learner.go_to(learner.history[-1])
    learner.samples, learner.counting = samples, counting or None
    learner.went_on = bool(progress.get("went on"))
    learner.tokens = tokens if progress["steps"] == now.age else learner.tokens


def history_in(progress: Progress, age: int) -> list[Moment]:
    """Up to and including that age."""
    moments = {
        int(step): Moment(int(step), train and loss_in(train), test and loss_in(test))
        for step, train, test in progress["history"]
        if 0 <= step <= age
    }
    last = moments.get(age, Moment(age))
    moments[age] = with_losses(last, list(map(loss_in, progress["recent"])), age)
    return [moments[step] for step in sorted(moments)]


def loss_in(number: float) -> float:
    if not 0 <= number < HIGHEST_LOSS:
        raise ValueError("That is not a loss.")
    return float(number)
