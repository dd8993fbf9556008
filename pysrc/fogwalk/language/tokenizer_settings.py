"""What a Hugging Face tokenizer does besides cutting words. All of it is honoured or refused."""

from collections.abc import Iterator, Mapping
from typing import Any

from .tokenizer import Marker

ADDITIONS = ("add_bos_token", "add_eos_token", "add_prefix_space")
MODEL_OPTIONS = ("dropout", "continuing_subword_prefix", "end_of_word_suffix")
MATCHING_OPTIONS = ("single_word", "lstrip", "rstrip")
JUST_THE_TEXT = [{"Sequence": {"id": "A", "type_id": 0}}]

Json = Mapping[str, Any]


def check_settings(settings: Json) -> None:
    refuse_any(settings, ADDITIONS, "it")


def check_description(saved: Json) -> None:
    refuse_any(saved["model"], MODEL_OPTIONS, "its model")
    if not adds_nothing(saved.get("post_processor")):
        raise ValueError("its post_processor adds tokens to every text, which is not supported")


def adds_nothing(processor: Json | None) -> bool:
    match processor:
        case None | {"type": "ByteLevel"}:
            return True
        case {"type": "TemplateProcessing", "single": single}:
            return bool(single == JUST_THE_TEXT)
        case {"type": "Sequence", "processors": processors}:
            return all(map(adds_nothing, processors))
    return False


def markers_in(saved: Json, settings: Json) -> dict[str, Marker]:
    """The added and special tokens."""
    numbered = (settings.get("added_tokens_decoder") or {}).items()
    listed = [*(saved.get("added_tokens") or []), *(x | {"id": int(n)} for n, x in numbered)]
    added = {token["content"]: token for token in listed}
    for token in named_in(settings):
        if (name := token["content"]) not in added:
            if name not in saved["model"]["vocab"]:
                raise ValueError(f"it lacks the special token {name!r}, which its folder names")
            added[name] = token | {"id": saved["model"]["vocab"][name], "special": True}
    for token in [*listed, *added.values()]:
        refuse_any(token, MATCHING_OPTIONS, f"its token {token['content']!r}")
    require_one_order(added)
    return {name: Marker(x["id"], bool(x.get("special"))) for name, x in added.items()}


def named_in(settings: Json) -> Iterator[dict[str, Any]]:
    """Those under such keys as "eos_token" and "extra_special_tokens"."""
    for key, named in settings.items():
        if key.endswith("_special_tokens") and isinstance(named, list | dict):
            tokens = list(named.values() if isinstance(named, dict) else named)
        else:
            tokens = [named] if key.endswith("_token") and isinstance(named, str | dict) else []
        yield from ({"content": x} if isinstance(x, str) else x for x in tokens)


def require_one_order(added: Mapping[str, Json]) -> None:
    """They look for "normalized" tokens after the others, and we look for all at once."""
    late = [name for name, token in added.items() if token.get("normalized")]
    for first in added.keys() - late:
        for second in late:
            ends = (second[at:] for at in range(len(second)))
            if any(first.startswith(end) or end.startswith(first) for end in ends):
                raise ValueError(f"its added tokens {first!r} and {second!r} can overlap")


def refuse_any(options: Json, names: tuple[str, ...], whose: str) -> None:
    for name in names:
        if options.get(name):
            raise ValueError(f"{whose} asks for {name}, which is not supported")
