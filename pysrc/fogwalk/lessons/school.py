"""One small GPT, taught in stages. Each stage sets out from the knobs that an earlier one left."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from ..compiler import Trainer, flat
from ..engine import Adam, WarmThenCool, cross_entropy
from ..engine.losses import Loss
from ..engine.training import Point
from ..language.gpt import GPT
from ..language.reading import Reader
from ..language.rewards import weighted_surprise
from ..language.tokenizer import Tokenizer
from ..training.checkpoint import pack_state, unpack_state
from ..training.history import Moment
from ..training.run import Run
from ..ui.slicing import Work, until

END = 0  # the token that closes a text or a turn, in every vocabulary here


class Stage(NamedTuple):
    name: str
    steps: int
    rate: float
    after: str = ""  # with no earlier stage, it sets out from random knobs
    examples: Callable[[Random], Iterable[Point]] = lambda random: ()
    batch_size: int | None = None


class Writer(NamedTuple):
    """The model, with one stage's knobs. All the stages share one compiled reader."""

    reader: Reader
    knobs: Any

    def chances(self, tokens: Sequence[int]) -> list[float]:
        if self.reader.numbers is not self.knobs:
            self.reader.load(self.knobs)
        return self.reader.chances(tokens)

    def room(self, tokens: Sequence[int]) -> int:
        return self.reader.model.context + 1 - len(tokens)

    def likeliest(self, tokens: Sequence[int], ends: Sequence[int] = (END,)) -> list[int]:
        """What follows, always taking the favourite, up to and with one of the `ends`."""
        reply: list[int] = []
        while len(reply) < self.room(tokens) and not (reply and reply[-1] in ends):
            chances = self.chances([*tokens, *reply])
            reply.append(chances.index(max(chances)))
        return reply


class School:
    """Its generators are long work, and yield each run that is to be trained to its goal."""

    def __init__(self, tokenizer: Tokenizer, context: int, seed: int = 0, heads: int = 4) -> None:
        self.tokenizer, self.context, self.seed, self.heads = tokenizer, context, seed, heads
        self.runs: dict[str, Run] = {}
        self.resting: dict[str, Moment] = {}  # stages that have ended, or come from the store
        self.packed: dict[str, tuple[Moment, list[object]]] = {}

    @cached_property
    def gpt(self) -> GPT:
        return GPT(
            self.tokenizer, self.context, width=32, blocks=2, heads=self.heads, seed=self.seed
        )

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.gpt)

    @property
    def moments(self) -> dict[str, Moment]:
        return self.resting | {name: run.now for name, run in self.runs.items()}

    def age(self, stage: Stage) -> int:
        return self.moments.get(stage.name, Moment(0)).age

    def knobs(self, stage: Stage) -> Sequence[float]:
        moment = self.moments.get(stage.name) or self.moments.get(stage.after)
        return moment.knobs if moment else flat(self.gpt.parameters())

    def writer(self, stage: Stage) -> Writer:
        return Writer(self.reader, self.knobs(stage))

    def ready_writer(self, stage: Stage) -> Work[Writer]:
        yield from until(self.reader.one_token.prepare)
        return self.writer(stage)

    def teach(self, stage: Stage, goal: int | None = None) -> Work[None]:
        """By example, to the end of the stage or to the step `goal`."""
        goal = stage.steps if goal is None else goal
        if self.age(stage) >= goal:
            return
        if stage.name not in self.runs:
            examples = []
            for example in stage.examples(Random(self.seed)):
                examples.append(example)
                yield None
            yield from self.open(stage, examples, cross_entropy)
        yield from self.advance(stage, goal)

    def reward(self, stage: Stage, examples: list[Point]) -> Work[None]:
        """One step, on a round's weighted tries."""
        if stage.name not in self.runs:
            yield from self.open(stage, examples, weighted_surprise)
        yield from self.runs[stage.name].prepare()
        self.runs[stage.name].feed(examples)
        yield from self.advance(stage, self.age(stage) + 1)

    def open(self, stage: Stage, examples: list[Point], loss: Loss) -> Work[None]:
        start = self.resting.get(stage.name) or Moment(0, knobs=self.knobs(stage))
        yield True
        pace = {} if stage.after else {"schedule": WarmThenCool(stage.steps, warm_up=30)}
        adam = Adam(self.gpt.parameters(), stage.rate, clip=1.0, **pace)  # type: ignore[arg-type]
        trainer = Trainer(self.gpt, examples, adam, loss, stage.batch_size, self.seed)
        self.runs[stage.name] = Run(self.gpt, lambda: trainer, past=[start])
        yield True

    def advance(self, stage: Stage, goal: int) -> Work[None]:
        run = self.runs[stage.name]
        run.goal = goal
        yield run
        if goal == stage.steps:
            self.resting[stage.name] = Moment(goal, knobs=self.runs.pop(stage.name).now.knobs)

    def forget(self, stage: Stage) -> None:
        """Drop the knobs of a stage that has ended, once nothing more will be asked of them."""
        self.drop(stage)
        self.resting[stage.name] = Moment(stage.steps)

    def drop(self, stage: Stage) -> None:
        """As if it had never begun."""
        self.runs.pop(stage.name, None)
        self.resting.pop(stage.name, None)

    def pack(self) -> dict[str, list[object]]:
        """Plain data, from which every stage can carry on."""
        moments = {name: moment for name, moment in self.moments.items() if moment.age}
        for name, moment in moments.items():
            if name not in self.packed or self.packed[name][0] is not moment:
                self.packed[name] = moment, [moment.age, *pack_state(moment)]
        return {name: self.packed[name][1] for name in moments}

    def unpack(self, records: Any) -> None:
        for name, (age, *state) in records.items():
            self.resting[name] = unpack_state(Moment(int(age)), state)
