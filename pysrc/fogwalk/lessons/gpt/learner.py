"""A GPT that learns a text, and writes a sample now and then."""

import math
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple, Self

from ...compiler import flat, worse_than_guessing
from ...engine.safetensors import checksum
from ...language.byte_pairs import learn_merges
from ...language.gpt import GPT
from ...language.limits import count_knobs
from ...language.recipe import Recipe, TextRun
from ...language.texts import check_text
from ...language.tokenizer import SINGLE_BYTES, BytePairs, Tokenizer
from ...language.words import as_bytes
from ...training.checkpoint import with_snapshot
from ...training.history import Moment
from ...training.run import Run, Stretch
from ...ui.figure import Redraw
from ...ui.host import Host
from ...ui.slicing import Job, Work
from .counting import Counting
from .samples import Sample, write_sample
from .voice import Voice

MOST_KNOBS = 2_000_000
# Only the last step is tested on all that is held back. The others take passages at even gaps:
# few while the loss falls fast, and then enough to be within about 0.01.
ROUGH_TEST, CLOSE_TEST, STEEP_STEPS = 128, 600, 600
BYTES_FOR_PIECES = 150_000  # pieces are learned from this much, taken from all over the text
LETTERS_AT_ONCE = 50_000
PLAYS = "Shakespeare’s plays"


class Text(NamedTuple):
    name: str
    content: str
    encoding: str = ""  # that its file was read as, if that was in doubt
    unreadable: int = 0  # bytes of that file
    original: bytes = b""  # the file, so that it can be read another way

    def matching(self, wanted: str | None) -> "Text | None":
        """With that checksum, if need be by mending the last line ends, which editors change."""
        ends = (self.content.rstrip("\n") + "\n" * count for count in range(3))
        same = (x for x in chain([self.content], ends) if x and checksum(as_bytes(x)) == wanted)
        return next((self._replace(content=content) for content in same), None)

    def is_kept_by(self, other: "Text") -> bool:
        return (self.original or self.content) == (other.original or other.content)


class GptRun(Run):
    """Only the training and the testing. It carries on from where the text run's optimizer is."""

    goal: int

    def __init__(self, text_run: TextRun) -> None:
        gpt, self.text_run, self.goal = text_run.gpt, text_run, text_run.recipe.steps
        self.guessing = math.log(len(gpt.tokenizer))  # the loss of giving all an equal chance
        self.worst_loss = worse_than_guessing(len(gpt.tokenizer))
        self.tests: list[list[bytes]] = []  # rough, close and whole
        start = Moment(text_run.optimizer.steps, knobs=flat(gpt.parameters()))
        super().__init__(gpt, lambda: text_run.trainer, past=[start])
        self.knob_count = len(start.knobs)

    def prepare(self) -> Iterator[None]:
        yield from self.text_run.read()
        yield from super().prepare()
        if not self.now.optimizer_state:
            self.replace_now(with_snapshot(self.now, self.trainer.snapshot()))
        backend, held = self.trainer.array_backend, self.text_run.held_back
        while len(self.tests) < 3:
            passages = (ROUGH_TEST, CLOSE_TEST, len(held))[len(self.tests)]
            self.tests.append(backend.held_back(held[:: math.ceil(len(held) / passages)]))
            yield

    def next_milestone(self, age: int) -> int:
        gap = 25 if age < 100 else 100 if age < STEEP_STEPS else 200 if age < 8000 else 1000
        return (age // gap + 1) * gap

    def tests_at(self, age: int) -> Sequence[bytes]:
        rough, close, whole = self.tests
        return whole if age == self.goal else rough if age < STEEP_STEPS else close

    def test_here(self) -> Work[None]:
        """Compile, and test the knobs as they stand, unless training moves on meanwhile."""
        yield from self.prepare()
        now, loss = self.now, 0.0
        if now.test_loss is not None:
            return
        self.resume()
        for batch in self.tests_at(now.age):
            loss += self.trainer.array_backend.loss_on([batch])
            yield None
            if self.now is not now:
                return
        self.replace_now(now._replace(test_loss=loss))

    @property
    def test_loss(self) -> float | None:
        """The latest that is known."""
        return next((m.test_loss for m in reversed(self.history) if m.test_loss is not None), None)

    def tokens_read(self) -> int:
        """The last batch of each round of the passages may be short."""
        recipe, passages = self.text_run.recipe, len(self.text_run.learned)
        rounds, steps = divmod(self.now.age, math.ceil(passages / recipe.batch_size))
        return (rounds * passages + steps * recipe.batch_size) * recipe.context


class Learner(GptRun):
    def __init__(self, host: Host, text: Text, text_run: TextRun) -> None:
        super().__init__(text_run)
        self.text = text
        self.touch: Callable[[Redraw], None] = lambda redraw: None
        self.tokens = 0  # trained on so far
        self.went_on = False  # from a model that was trained on another text
        self.counting: Counting | None = None
        self.samples: dict[int, Sample] = {}
        self.unsampled: list[Voice] = []
        self.sampling, self.testing = Job(host), Job(host)
        self.latest = Voice.of(text_run.gpt, self.now.age)
        self.voice = self.latest  # it changes less often: with each sample, and on a pause

    @property
    def is_blank(self) -> bool:
        """Its knobs are as random as they began."""
        return not self.now.age and not self.went_on

    def get_ready(self) -> Work[Self]:
        yield from self.voice.prepare()
        if not self.samples or (self.finished and self.now.age not in self.samples):
            yield from self.sample(self.voice)
        return self

    def follow_recipe(self, recipe: Recipe) -> None:
        self.text_run.follow(recipe)
        self.goal = recipe.steps
        self.go_to(self.now)  # a blow-up goes back no further than this

    def rest(self) -> None:
        """Bring what is shown of it up to date. That compiles it, so Train starts at once."""

        def test() -> Work[None]:
            with suppress(ValueError, MemoryError):  # Train will say what is wrong
                yield from self.test_here()
            self.touch(Redraw.GROUP)

        self.catch_up()
        self.testing.start(test())

    def sample(self, voice: Voice) -> Work[None]:
        split = self.text_run.recipe.split
        learned = "".join(split(self.text.content).learned) if voice.steps else ""
        self.samples[voice.steps] = yield from write_sample(voice, learned)

    def is_sampled(self, step: int) -> bool:
        return step in (25, 50, 100, 200, 400) or step % (800 if step < 8000 else 4000) == 0

    def accept(self, stretch: Stretch) -> None:
        try:
            super().accept(stretch)
        finally:  # after a blow-up it has gone back, and so must its voices and samples
            age, self.tokens = self.now.age, self.tokens_read()
            self.latest = self.latest._replace(
                knobs=array("f", self.now.knobs).tobytes(), steps=age
            )
            self.samples = {step: self.samples[step] for step in self.samples if step <= age}
            if self.unsampled and self.unsampled[-1].steps > age:
                self.unsampled = [voice for voice in self.unsampled if voice.steps <= age]
                self.sampling.start(self.write_samples())
        if self.finished or self.is_sampled(age):
            self.unsampled.append(self.latest)
            if len(self.unsampled) == 1:
                self.sampling.start(self.write_samples())

    def write_samples(self) -> Work[None]:
        while self.unsampled:
            voice = self.unsampled[0]
            yield from self.sample(voice)
            self.voice = voice if voice.steps > self.voice.steps else self.voice
            del self.unsampled[0]
            self.touch(Redraw.GROUP)

    def catch_up(self) -> None:
        self.voice = self.latest

    def files(self) -> dict[str, bytes]:
        if self.now.optimizer_state:  # or else the text run has had no step to catch up with
            self.store()
        return self.text_run.files()


def new_run(text: str, recipe: Recipe, like: TextRun | None = None) -> Work[TextRun]:
    """`TextRun.start` with pauses. If `like` has the same tokens, they are not cut again."""
    cut_by = attrgetter("pieces", "hold_back", "context")
    if like and (like.text, cut_by(like.recipe)) == (text, cut_by(recipe)):
        tokenizer = like.gpt.tokenizer
    else:
        like = None
        check_text(letters := (yield from letters_in(text)))
        tokenizer = Tokenizer.letters(letters)
        if recipe.pieces:
            tokenizer = yield from learn_pieces("".join(recipe.split(text).learned), recipe.pieces)
    check_knobs(recipe, len(tokenizer))
    yield None
    gpt = recipe.model(tokenizer)
    run = TextRun(text, recipe, gpt, recipe.optimizer(gpt))
    if like:
        run.tokens, run.encoding = like.tokens, like.encoding
    yield from run.read()
    return run


def run_after(earlier: GPT, text: str, recipe: Recipe) -> Work[TextRun]:
    """The earlier model's knobs, at the start of a run on another text."""
    check_text(letters := (yield from letters_in(text)))
    recipe = recipe.with_sizes_of(earlier)
    check_knobs(recipe, len(earlier.tokenizer) + len(earlier.tokenizer.unknown(letters)))
    yield None
    gpt = recipe.model_after(earlier, letters)
    run = TextRun(text, recipe, gpt, recipe.optimizer(gpt))
    yield from run.read()
    return run


def letters_in(text: str) -> Work[str]:
    """One of each."""
    letters: set[str] = set()
    for start in range(0, len(text), LETTERS_AT_ONCE):
        letters.update(text[start : start + LETTERS_AT_ONCE])
        yield None
    return "".join(sorted(letters))


def check_knobs(recipe: Recipe, vocabulary: int) -> None:
    if count_knobs(vocabulary, recipe.context, recipe.width, recipe.blocks) > MOST_KNOBS:
        raise ValueError(
            f"With {vocabulary:,} different tokens, this model would pass the page’s limit of "
            f"{MOST_KNOBS:,} knobs. Choose pieces, or a smaller width."
        )


def learn_pieces(text: str, size: int) -> Work[Tokenizer]:
    gap = 1000 * math.ceil(len(text.encode(errors="replace")) / BYTES_FOR_PIECES)
    sample = "".join(text[start : start + 1000] for start in range(0, len(text), max(gap, 1)))
    pieces = list(SINGLE_BYTES)
    for left, right, _ in islice(learn_merges(sample), size - len(pieces)):
        pieces.append(left + right)
        yield None
    return BytePairs(pieces)
