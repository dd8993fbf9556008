"""`fogwalk chat`. Only the replies go to standard output."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from io import TextIOWrapper

from ..language.chat import Replying
from ..language.llama import Llama
from ..language.writing import check_die, check_length

CONTROLS = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f]")  # a terminal would take these as orders


def chat(
    model: str,
    system: str | None,
    length: int,
    temperature: float,
    top_p: float,
    seed: int | None,
    bits: int | None,
) -> None:
    check_length(length)
    check_die(temperature, top_p)
    llama = Llama.load(model, bits)
    llama.chat_template()
    if sys.stdin.isatty():
        remark("A model can be wrong or rude. Ctrl+C stops a reply, or ends the chat between them.")
    messages = [] if system is None else [{"role": "system", "content": system}]
    dropped = range(0)
    for line in lines():
        asked = [*messages, {"role": "user", "content": line}]
        try:
            replying = llama.replying(asked, length, temperature, seed, top_p)
        except ValueError as error:
            remark(f"fogwalk: {error}")
            continue
        if unknown := llama.tokenizer.unknown(line):
            remark(f"[The model has no token for part of {', '.join(map(ascii, unknown[:8]))}.]")
        if replying.dropped != dropped and (dropped := replying.dropped):
            remark(f"[{replying.notice()}]")
        show(replying)
        messages = [*asked, {"role": "assistant", "content": replying.text}]


def lines() -> Iterator[str]:
    """Those that are not blank."""
    if is_typed := sys.stdin.isatty():
        try_line_editing()
    elif isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    while True:
        try:
            line = input("> " if is_typed and sys.stdout.isatty() else "").rstrip("\r")
        except EOFError:
            return
        if line.strip():
            yield line


def try_line_editing() -> None:
    if sys.platform != "win32":  # whose console has its own
        with suppress(ImportError):
            import readline  # noqa: F401 (importing it is all that it takes)


def show(replying: Replying) -> None:
    try:
        for written in replying:
            print(CONTROLS.sub("�", written.text), end="", flush=True)
        print(replying.unfinished, flush=True)
    except KeyboardInterrupt:
        print(flush=True)
        remark("[Stopped.]")
    if replying.is_cut_short:
        remark(f"[Cut short at {replying.length:,} tokens.]")


def remark(words: str) -> None:
    print(words, file=sys.stderr, flush=True)
