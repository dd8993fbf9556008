"""Learning from rewards. The model's own tries are its examples, each weighed by how well it did.

This is REINFORCE (Williams, 1992), with the mean of a group of tries as its baseline.
"""

import math
import warnings
from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean, mean
from typing import Any

from ..compiler.fitting import stretches
from ..compiler.trainer import Trainer
from ..engine import SGD, Diverged, Value, surprises
from ..engine.layers import SKIP
from ..engine.training import Point
from .reading import reader_of
from .sampling import Try, tries_at
from .transformer import Transformer
from .writing import opening


def advantages(rewards: Sequence[float]) -> list[float]:
    """How much better each try did than the group's mean."""
    usual = mean(rewards)  # exact, or Adam would make a whole step of the rounding in equal ones
    return [reward - usual for reward in rewards]


def examples_from(tries: Sequence[Try], rewards: Sequence[float], context: int) -> list[Point]:
    """Each try is an example whose right answers are its own tokens, with a weight."""
    examples: list[Point] = []
    for (prompt, reply, _), weight in zip(tries, advantages(rewards), strict=True):
        tokens, labels = padded(prompt, reply, context)
        examples.append((tokens, [labels, [weight] * context]))
    return examples


def weighted_surprise(scores: Value, answer: Any) -> Value:
    """The loss. Going downhill makes a try likelier if its weight is above 0, and else rarer."""
    labels, weights = answer
    weighted: Value = surprises(scores, labels) * weights
    return weighted.sum()


def padded(
    prompt: Sequence[int], reply: Sequence[int], context: int
) -> tuple[list[int], list[int]]:
    """A whole context of tokens, and their labels. Only the guesses at the reply are scored."""
    tokens, labels = [*prompt, *reply][:-1], [*[SKIP] * (len(prompt) - 1), *reply]
    spare = context - len(tokens)
    return tokens + [0] * spare, labels + [SKIP] * spare


def reinforce(
    model: Transformer,
    prompts: Sequence[str],
    reward: Callable[[str, str], float],
    optimizer: SGD,
    rounds: int = 20,
    tries: int = 8,
    stop: str = "",
    seed: int = 0,
) -> list[float]:
    """Make likelier the replies that `reward(prompt, reply)` favours. Gives each round's mean.

    A round is `tries` replies to every prompt, and one step. A reply ends at the token `stop`, or
    where the context does. If it diverges, it warns and leaves the last good knobs, as `fit` does.
    """
    openings, end = checked(model, prompts, rounds, tries, stop)
    trainer, means = None, list[float]()
    for _ in range(rounds):
        random, examples, earned = Random(f"{seed} {optimizer.steps}"), [], []
        for prompt, tokens in zip(prompts, openings, strict=True):
            room = model.context + 1 - len(tokens)
            group = list(tries_at(reader_of(model), tokens, tries, room, end, random))
            replies = [model.tokenizer.decode([t for t in x.reply if t != end]) for x in group]
            rewards = [as_reward(reward(prompt, reply), reply) for reply in replies]
            examples += examples_from(group, rewards, model.context)
            earned += rewards
        trainer = trainer or Trainer(model, examples, optimizer, weighted_surprise)
        trainer.feed(examples)
        means.append(fmean(earned))
        try:
            list(stretches(trainer, 1))
        except Diverged as warning:
            warnings.warn(warning, stacklevel=2)
            break
    return means + [math.nan] * (rounds - len(means))


def checked(
    model: Transformer, prompts: Sequence[str], rounds: int, tries: int, stop: str
) -> tuple[list[list[int]], int | None]:
    """The prompts' tokens, and the token that ends a reply."""
    if isinstance(prompts, str) or not prompts:
        raise ValueError("Give a list of one or more prompts.")
    if not isinstance(rounds, int) or rounds < 0:
        raise ValueError(f"Cannot take {rounds!r} rounds.")
    if not isinstance(tries, int) or tries < 2:
        raise ValueError(f"Tries are compared, so a prompt needs 2 or more, not {tries!r}.")
    openings, ends = [opening(model.tokenizer, x) for x in prompts], model.tokenizer.encode(stop)
    if (longest := max(map(len, openings))) > model.context:
        raise ValueError(f"A prompt has {longest} tokens, and the model reads {model.context}.")
    if stop and len(ends) != 1:
        raise ValueError(f"`stop` is one token, but {stop!r} is {len(ends)}.")
    return openings, ends[0] if stop else None


def as_reward(reward: Any, reply: str) -> float:
    if not hasattr(reward, "__float__") or not math.isfinite(reward):
        raise ValueError(f"A reward is a finite number, but {reply!r} was given {reward!r}.")
    return float(reward)
