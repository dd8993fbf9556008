"""What can be typed, and how a refusal is shown."""

import sys
from argparse import ArgumentParser
from io import TextIOWrapper
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from ..engine import Diverged
from ..language.holding_back import WAYS
from ..language.recipe import Recipe
from ..publish.tools import BuildError

# Not 8000: the offline copy would answer for other projects that are later served there.
DEFAULT_PORT = 8364

# Each is imported only when it is run: writing should not wait for the site's libraries.
COMMANDS = {
    "build": "site:build",
    "serve": "site:serve",
    "chat": "chat:chat",
    "tune": "tune:tune",
    "train": "train:train",
    "write": "write:write",
}

CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
A_LLAMA = "a Llama's folder, its name on Hugging Face, or patches from `tune`"
NO_MODEL = "leave out part 6's real model, which comes from Hugging Face"

RECIPE_HELP = {
    "steps": "how many steps, in all",
    "blocks": "how many blocks",
    "width": "how many numbers stand for a token",
    "heads": "how many lookups a block makes",
    "context": "how many tokens it sees at once",
    "batch_size": "how many passages to a step",
    "pieces": "learn this many byte-pair tokens, such as 512 (default: a token for each letter)",
    "rate": "the highest learning rate (default: 0.384 / width, at most 0.015)",
    "seed": "for the starting weights and the order of passages",
}


def path(typed: str) -> Path:
    return Path(typed).expanduser()


def parsed(arguments: list[str]) -> tuple[str, dict[str, Any]]:
    """The command and its options."""
    top = ArgumentParser(prog="fogwalk", description="How a machine learns.")
    commands = top.add_subparsers(dest="command", required=True)
    add = commands.add_parser

    option = add("build", help="write the static site").add_argument
    option("--out", type=path, default=Path("dist"), help="default: dist")
    option("--url", default="", help="the site's public address, for link previews")
    option(
        "--no-answers",
        dest="answers",
        action="store_false",
        help="leave out the teachers' key and the workshop's answers",
    )
    option("--no-model", dest="with_model", action="store_false", help=NO_MODEL)

    option = add("serve", help="build the site and serve it on this computer").add_argument
    option("--port", type=int, default=DEFAULT_PORT, help="0 picks a free one")
    option("--no-model", dest="with_model", action="store_false", help=NO_MODEL)

    option = add("train", help="train a GPT on a text").add_argument
    option(
        "files",
        type=path,
        nargs="+",
        metavar="FILE",
        help="plain texts, folders of them, or - for standard input",
    )
    option("--out", type=path, required=True, help="a new folder, or a name ending in .zip")
    option("--resume", action="store_true", help="carry on with the model that is in --out")
    option("--from", dest="start", metavar="MODEL", help="start from a trained model's knobs")
    option("--encoding", help="the files', such as utf-8 or cp1252, if it is guessed wrongly")
    option(
        "--hold-back", choices=WAYS, help="test on a tenth from all through (default), or the last"
    )
    for name, words in RECIPE_HELP.items():
        default = Recipe._field_defaults[name]
        words += f" (default: {default})" * (default is not None)
        kind = float if name == "rate" else int
        option(f"--{name.replace('_', '-')}", type=kind, metavar="N", help=words)

    option = add("write", help="print a prompt, and how a model goes on").add_argument
    option("model", help="a saved model's folder or zip")
    option("prompt", nargs="?", default="")
    option("--length", type=int, default=500, help="how many tokens (default: 500)")
    option("--temperature", type=float, default=0.8, help="0 takes the favourite (default: 0.8)")
    option("--top-p", type=float, default=1.0, help="keep this much of the chance (default: 1)")
    option("--seed", type=int, help="for the same text each time")
    option("--stop", default="", metavar="TEXT", help=r"end before this text; \n is a line end")

    option = add("chat", help="talk to a model: each line is a turn").add_argument
    option("model", nargs="?", default=CHAT_MODEL, help=f"{A_LLAMA} (default: {CHAT_MODEL})")
    option("--system", metavar="TEXT", help="a system prompt, in place of the model's own")
    option("--length", type=int, default=512, help="the most tokens to a reply (default: 512)")
    option("--temperature", type=float, default=0.0, help="0 takes the favourite (default: 0)")
    option("--top-p", type=float, default=1.0, help="keep this much of the chance (default: 1)")
    option("--seed", type=int, help="for the same replies each time")
    option("--bits", type=int, choices=(8, 32), help="to a weight (default: 8, or as you saved it)")

    option = add("tune", help="teach a chat model a manner, with low-rank patches").add_argument
    option("model", help=A_LLAMA)
    option("file", type=path, metavar="CHATS", help='a line of {"messages": [...]} for each chat')
    option("--out", type=path, required=True, help="a new folder, or a name ending in .zip")
    option("--steps", type=int, help="of one chat each (default: one for each chat, at least 20)")
    option("--rank", type=int, default=4, help="of new patches (default: 4)")
    option("--rate", type=float, default=0.005, help="the learning rate (default: 0.005)")
    option("--seed", type=int, default=0, help="for the starting patches and the order of chats")
    option("--encoding", help="the file's, such as utf-8 or cp1252, if it is guessed wrongly")

    if not arguments or arguments[0] not in commands.choices:
        top.parse_args(arguments[:1])  # to show the help, or say what is wrong
    command, *rest = arguments
    options, left_over = commands.choices[command].parse_known_args(rest)
    if left_over:  # as when options come before the prompt. This alone would lose a leading "--".
        options = commands.choices[command].parse_intermixed_args(rest)
    return command, vars(options)


def main(arguments: list[str] | None = None) -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):  # a terminal may lack some letters, but no file does
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    command, options = parsed(sys.argv[1:] if arguments is None else arguments)
    try:
        resolve_name(f"{__package__}.{COMMANDS[command]}")(**options)
    except BrokenPipeError:  # whoever was reading, such as `head`, has had enough
        sys.stdout = None
    except OSError as error:
        sys.exit(
            f"fogwalk: {error.filename}: {error.strerror}"
            if error.filename
            else f"fogwalk: {error}"
        )
    except (BuildError, ValueError, Diverged) as error:
        sys.exit(f"fogwalk: {error}")
    except MemoryError:
        sys.exit("fogwalk: There is not enough memory for this model.")
    except KeyboardInterrupt:
        sys.exit(130)
