"""All of a chat model but its weights, from its small files."""

import json
from codecs import BOM_UTF8
from typing import Any, TypeVar

from .chat import ChatModel
from .chat_template import ChatTemplate
from .folders import (
    ADDED_TOKENS,
    CHAT_TEMPLATE,
    CONFIG,
    GENERATION,
    SPECIAL_TOKENS,
    TOKENIZER,
    TOKENIZER_CONFIG,
    Files,
    blaming,
    reading,
)
from .limits import check_bits, check_counts
from .loading import blank_from, settings_in
from .tokenizer import Tokenizer

SMALL = CONFIG, GENERATION, TOKENIZER, TOKENIZER_CONFIG, SPECIAL_TOKENS, ADDED_TOKENS, CHAT_TEMPLATE
Model = TypeVar("Model", bound=ChatModel)


def small_files(files: Files) -> dict[str, bytes]:
    return {name: files[name].removeprefix(BOM_UTF8) for name in SMALL if name in files}


def blank_llama(files: Files, kind: type[Model], bits: int, context: int) -> Model:
    check_bits(bits)
    check_counts({"context": context})
    model = blank_from(files := small_files(files), [kind], context, bits=bits)
    model.sources, model.template = files, template_from(files, model.tokenizer)
    return model


def template_from(files: Files, tokenizer: Tokenizer) -> ChatTemplate | None:
    settings, ends = settings_in(files), list[int]()
    for name in filter(files.__contains__, (CONFIG, GENERATION)):
        with reading(files, name) as content:
            end = json.loads(content).get("eos_token_id")
            ends += [end] if isinstance(end, int) else end or []
    with blaming(CHAT_TEMPLATE if CHAT_TEMPLATE in files else TOKENIZER_CONFIG):
        source: Any = files.get(CHAT_TEMPLATE, b"").decode() or settings.get("chat_template")
        if isinstance(source, list):
            source = {each["name"]: each["template"] for each in source}.get("default")
        named = {key: x for key, x in settings.items() if key.endswith("_token") and x}
        names = {key: x["content"] if isinstance(x, dict) else x for key, x in named.items()}
        if end := getattr(tokenizer, "markers", {}).get(names.get("eos_token")):
            ends.append(end.token)
        return ChatTemplate(tokenizer, source, names, sorted(set(ends))) if source else None
