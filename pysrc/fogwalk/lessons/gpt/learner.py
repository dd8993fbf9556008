"""A GPT that learns a text, and writes a sample now and then."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from operator import attrgetter
from typing import NamedTuple, cast

from ...compiler import flat
from ...language.byte_pairs import learn_merges
from ...language.limits import count_knobs
from ...language.reading import Reader
from ...language.recipe import Recipe, TextRun
from ...language.stages import Stages
from ...language.texts import check_text
from ...language.tokenizer import SINGLE_BYTES, BytePairs, Tokenizer
from ...training.crew import Report
from ...training.history import Moment
from ...ui.figure import Redraw
from ...ui.slicing import Job, Work, until
from .relay import Cores, Log, Relay
from .samples import Sample, write_sample
from .voice import Voice, surprise

MOST_KNOBS = 2_000_000
# Only the last step is tested on all that is held back. The others take passages at even gaps:
# few while the loss falls fast, and then enough to be within about 0.01.
ROUGH_TEST, CLOSE_TEST, STEEP_STEPS = 128, 600, 600
BYTES_FOR_PIECES = 150_000  # pieces are learned from this much, taken from all over the text
MOST_COUNTED = 1_500_000  # tokens
SHORT_WORK = 4000  # tokens to go through between pauses


class Text(NamedTuple):
    name: str
    content: str
    guessed: str = ""  # the encoding that its file was read as, if that is in doubt


class Pupil(Relay):
    """Only the training and the testing."""

    def __init__(self, cores: Cores, run: TextRun, log: Log | None = None) -> None:
        super().__init__(cores, run.recipe.steps, log)
        self.run, self.knob_count = run, len(flat(run.gpt.parameters()))
        self.guessing = math.log(len(run.gpt.tokenizer))  # the loss of giving all an equal chance
        self.worst_loss = 2 * self.guessing + 10

    def prepare(self) -> Iterator[None]:
        yield from self.run.read()
        self.trainer = self.run.trainer
        yield from until(self.trainer.prepare)
        backend, held = self.trainer.array_backend, self.run.held_back
        self.tests = []
        for passages in ROUGH_TEST, CLOSE_TEST, len(held):
            self.tests.append(backend.held_back(held[:: math.ceil(len(held) / passages)]))
            yield

    def next_test(self, step: int) -> int:
        gap = 25 if step < 100 else 100 if step < STEEP_STEPS else 200 if step < 8000 else 1000
        return (step // gap + 1) * gap

    def tests_at(self, step: int) -> Sequence[bytes]:
        rough, close, whole = self.tests
        return whole if step == self.goal else rough if step < STEEP_STEPS else close

    def tokens_read(self) -> int:
        """The last batch of each round of the passages may be short."""
        recipe, passages = self.run.recipe, len(self.run.learned)
        rounds, steps = divmod(self.log.steps, math.ceil(passages / recipe.batch_size))
        return (rounds * passages + steps * recipe.batch_size) * recipe.context


class Learner(Pupil):
    def __init__(self, cores: Cores, text: Text, run: TextRun, log: Log | None = None) -> None:
        super().__init__(cores, run, log)
        self.text = text
        self.tokens = 0  # trained on so far
        self.counting: float | None = None  # the loss of counting which token follows which
        self.samples: dict[int, Sample] = {}
        self.tested_at_rest: dict[int, float] = {}
        self.unsampled: list[Voice] = []
        self.sampling = Job(cores.host)
        knobs = flat(run.gpt.parameters()).tobytes()
        self.latest = Voice(Reader(run.gpt), Stages(run.gpt, ["chances"]), knobs, self.log.steps)
        self.voice = self.latest  # it changes less often: with each sample, and on a pause

    def get_ready(self) -> Work[None]:
        yield from until(self.voice.reader.prepare)
        yield from until(self.voice.stages.prepare)
        if not self.samples or (self.finished and self.log.steps not in self.samples):
            yield from self.sample(self.voice)

    @property
    def test_loss(self) -> float | None:
        return self.tested_at_rest.get(self.log.steps, self.log.test_loss)

    def warm_up(self) -> None:
        """Compile now, so that Train starts at once, and test the knobs as they stand."""
        self.job.start(self.test_here())

    def test_here(self) -> Iterator[None]:
        log = self.log
        if not (yield from self.compile()) or (log.history and log.history[-1].age == log.steps):
            return
        self.trainer.restore(self.now or self.trainer.snapshot())
        backend, loss = self.trainer.array_backend, 0.0
        for batch in self.tests_at(log.steps):
            loss += backend.loss_on([batch])
            yield
        self.tested_at_rest = {log.steps: loss}  # off the curve, which no pause should change
        log.history = log.history or [Moment(log.steps, None, loss)]
        self.touch(Redraw.MOVING)

    def sample(self, voice: Voice) -> Work[None]:
        learned = "".join(self.run.recipe.split(self.text.content).learned) if voice.steps else ""
        self.samples[voice.steps] = yield from write_sample(voice, learned)

    def is_sampled(self, step: int) -> bool:
        return step in (25, 50, 100, 200, 400) or step % (800 if step < 8000 else 4000) == 0

    def accept(self, report: Report) -> None:
        self.tokens = self.tokens_read()
        self.latest = self.latest._replace(knobs=report.snapshot.arrays[0], steps=self.log.steps)
        if report.tests and report.losses and (self.finished or self.is_sampled(self.log.steps)):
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

    def rest(self) -> None:
        self.catch_up()
        self.warm_up()

    def catch_up(self) -> None:
        self.voice = self.latest

    def files(self) -> dict[str, bytes]:
        self.hand_back()
        return self.run.files()


def new_run(text: str, recipe: Recipe, like: TextRun | None = None) -> Work[TextRun]:
    """`TextRun.start` with pauses. If `like` has the same tokens, they are not cut again."""
    cut_by = attrgetter("pieces", "hold_back", "context")
    if like and (like.text, cut_by(like.recipe)) == (text, cut_by(recipe)):
        tokenizer = cast(Tokenizer, like.gpt.tokenizer)
    else:
        like = None
        check_text(text)
        yield None
        learned = "".join(recipe.split(text).learned)
        pieces = recipe.pieces and (yield from learn_pieces(learned, recipe.pieces))
        tokenizer = pieces or Tokenizer.letters(text)
    if count_knobs(len(tokenizer), recipe.context, recipe.width, recipe.blocks) > MOST_KNOBS:
        raise ValueError(
            f"With {len(tokenizer):,} different tokens, this model would pass the page’s limit of "
            f"{MOST_KNOBS:,} knobs. Choose pieces, or a smaller width."
        )
    yield None
    gpt = recipe.model(tokenizer)
    run = TextRun(text, recipe, gpt, recipe.optimizer(gpt))
    if like:
        run.tokens, run.encoding = like.tokens, like.encoding
    yield from run.read()
    return run


def learn_pieces(text: str, size: int) -> Work[Tokenizer]:
    gap = 1000 * math.ceil(len(text.encode(errors="replace")) / BYTES_FOR_PIECES)
    sample = "".join(text[start : start + 1000] for start in range(0, len(text), max(gap, 1)))
    pieces = list(SINGLE_BYTES)
    for left, right, _ in islice(learn_merges(sample), size - len(pieces)):
        pieces.append(left + right)
        yield None
    return BytePairs(pieces)


def counting_loss(run: TextRun) -> Work[float]:
    """Part 2's grid of which token follows which, with every count starting at 1."""
    learned, held = ([*islice(chain(*part), MOST_COUNTED)] for part in run.tokens)
    kinds, total = len(run.gpt.tokenizer), 0.0
    pairs: Counter[tuple[int, int]] = Counter()
    firsts: Counter[int] = Counter()
    for start in range(0, len(learned), SHORT_WORK):
        tokens = learned[start : start + SHORT_WORK + 1]
        pairs.update(pairwise(tokens))
        firsts.update(tokens[:-1])
        yield None
    for start in range(0, len(held), SHORT_WORK):
        for pair, times in Counter(pairwise(held[start : start + SHORT_WORK + 1])).items():
            total += times * surprise((pairs[pair] + 1) / (firsts[pair[0]] + kinds))
        yield None
    return total / (len(held) - 1)
