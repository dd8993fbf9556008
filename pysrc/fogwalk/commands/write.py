"""`fogwalk write`."""

import json

from ..language import folders, saving
from ..language.layout import layout_for
from ..language.llama import Llama
from ..language.model import LanguageModel
from ..language.texts import tidy
from ..language.writing import check_die

MOST_TOKENS = 1_000_000


def write(
    model: str,
    prompt: str,
    length: int,
    temperature: float,
    top_p: float,
    seed: int | None,
    stop: str,
) -> None:
    """Prints each token as it comes, since a large model takes its time."""
    if not 0 <= length <= MOST_TOKENS:
        raise ValueError(f"The length is from 0 to {MOST_TOKENS:,} tokens, not {length:,}.")
    check_die(temperature, top_p)
    prompt, stop = tidy(prompt), tidy(stop).replace(r"\n", "\n")
    texts = opened(model).stream(prompt, length, temperature, seed, top_p, stop)
    print(prompt, end="", flush=True)
    for text in texts:
        print(text, end="", flush=True)
    print()


def opened(place: str) -> LanguageModel:
    if folders.ADAPTER in (files := folders.read_lazily(place)):
        return Llama.load(place)
    with folders.reading(files, folders.CONFIG) as content:
        layouts = [*(kind.layout for kind in saving.ARCHITECTURES), Llama.layout]
        layout = layout_for(json.loads(content), layouts)
    return Llama.load(place) if layout is Llama.layout else saving.from_files(folders.read(place))
