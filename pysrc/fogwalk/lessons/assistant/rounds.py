"""A round of learning from rewards, cut up so that a page can watch it."""

from collections.abc import Callable, Sequence
from random import Random

from ...language.rewards import examples_from
from ...language.sampling import Try, tries_at
from ...ui.slicing import Work
from ..school import END, School, Stage, Writer

Group = tuple[str, list[tuple[str, float]]]  # a prompt, and its tries with their rewards
Round = list[Group]


def write_tries(writer: Writer, prompt: list[int], count: int, random: Random) -> Work[list[Try]]:
    tries = []
    for attempt in tries_at(writer, prompt, count, writer.room(prompt), END, random):
        tries.append(attempt)
        yield None
    return tries


def play_round(
    school: School,
    stage: Stage,
    prompts: Sequence[list[int]],
    count: int,
    reward: Callable[[Try], float],
    log: list[Round],
) -> Work[None]:
    """Try each prompt `count` times, note the round in the `log`, and take one step."""
    writer, age = (yield from school.ready_writer(stage)), school.age(stage)
    random, groups, examples = Random(f"{school.seed} {age}"), [], []
    for prompt in prompts:
        tries, rewards = (yield from write_tries(writer, prompt, count, random)), []
        for attempt in tries:
            rewards.append(reward(attempt))
            yield None
        examples += examples_from(tries, rewards, school.context)
        texts = (school.tokenizer.decode([t for t in x.reply if t != END]) for x in tries)
        marked = [(text, round(earned, 2)) for text, earned in zip(texts, rewards, strict=True)]
        groups.append((school.tokenizer.decode(prompt), marked))
    log[age:] = [groups]
    yield from school.reward(stage, examples)
