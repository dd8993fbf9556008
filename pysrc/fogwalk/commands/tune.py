"""`fogwalk tune`."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import fmean

from tqdm import tqdm

from ..engine.interrupts import uninterrupted
from ..language import folders, patches
from ..language.chat_template import Messages, check_messages
from ..language.llama import Llama
from ..language.texts import check_size
from ..language.tuning import NO_REPLY, Tuning, example_of
from .sources import content_of, read
from .terminal import command_line, one_interrupt, outliving_its_readers

FEWEST_STEPS = 20
SHAPE = '{"messages": [{"role": "user", "content": "…"}, {"role": "assistant", "content": "…"}]}'


def tune(
    model: str,
    file: Path,
    out: Path,
    steps: int | None,
    rank: int,
    rate: float,
    seed: int,
    encoding: str | None,
) -> None:
    if steps is not None and steps < 1:
        raise ValueError(f"For steps, give a whole number of at least 1, not {steps}.")
    chats = chats_in(file, encoding)
    steps = steps or max(FEWEST_STEPS, len(chats))
    with outliving_its_readers(), folders.claim(out):
        if taken := folders.occupied(out):
            raise ValueError(f"{taken[0]} already exists, and is left alone. Choose another --out.")
        llama, base = Llama.load(model), base_of(model)
        llama.chat_template()
        for number, chat in chats.items():
            with blaming(file, number):
                example_of(llama, chat)
        tuning = Tuning(llama, list(chats.values()), rank, rate, seed)
        if not (losses := take_steps(tuning, steps)):
            raise KeyboardInterrupt
        with uninterrupted():
            folders.write(patches.to_files(tuning.finish(), base), out)
        span = min(len(chats), len(losses) // 2) or 1
        first, last = fmean(losses[:span]), fmean(losses[-span:])
        print(f"In {len(losses):,} steps, the replies' loss went from {first:.2f} to {last:.2f}.")
        print(f"Saved {out}. To talk to it:")
        print(" ", command_line(["fogwalk", "chat", out]))
    if len(losses) < steps:
        raise KeyboardInterrupt


def take_steps(tuning: Tuning, steps: int) -> list[float]:
    """Ctrl+C ends it after the step in hand."""
    losses: list[float] = []
    every = 0.1 if sys.stderr.isatty() else 2.0  # seconds: a log keeps each one
    bar = tqdm(total=steps, unit=" steps", mininterval=every)
    with one_interrupt(), suppress(KeyboardInterrupt), bar:
        while not tuning.prepare():
            pass
        for _ in range(steps):
            with uninterrupted():
                losses.append(tuning.step())
            bar.set_postfix_str(f"loss {losses[-1]:.4g}", refresh=False)
            bar.update()
    return losses


def base_of(model: str) -> str:
    """A name for the model beneath the patches, which holds wherever they are opened from."""
    if folders.ADAPTER in (files := folders.read_lazily(model)):
        return patches.base_of(files)
    return str(path.absolute()) if (path := Path(model).expanduser()).exists() else model


def chats_in(file: Path, encoding: str | None) -> dict[int, Messages]:
    """By the number of their line."""
    check_size(str(file), len(content := content_of(file)))
    chats = {}
    for number, line in enumerate(read(str(file), content, encoding).split("\n"), 1):
        if line.strip():
            with blaming(file, number):
                chats[number] = chat_on(line)
    if not chats:
        raise ValueError(f"{file} has no chats. Each line is to be like {SHAPE}.")
    return chats


def chat_on(line: str) -> Messages:
    try:
        messages: Messages = json.loads(line)["messages"]
    except json.JSONDecodeError as error:
        raise ValueError(f"It is not JSON: {error.msg}, at column {error.colno}.") from None
    except (LookupError, TypeError, RecursionError):
        raise ValueError(f"It is not like {SHAPE}.") from None
    check_messages(messages)
    if all(message["role"] != "assistant" for message in messages):
        raise ValueError(NO_REPLY)
    return messages


@contextmanager
def blaming(file: Path, number: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{file}, line {number}: {error}") from None
