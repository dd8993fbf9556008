"""A tokenizer as Hugging Face's tokenizer.json."""

import json
from typing import Any

from .tokenizer import CLOSING_MARKS, BytePairs, Letters, Listed, Marker, Words
from .tokenizer_settings import check_description, markers_in
from .words import GPT2_WORDS, SINGLE_DIGITS, check_pattern

# That file spells each byte as a visible character: itself if it is one, or else one from 256 on.
VISIBLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
INVISIBLE = sorted(set(range(256)) - set(VISIBLE))
SPELLING = {byte: 256 + place for place, byte in enumerate(INVISIBLE)}
UNSPELLING = {letter: byte for byte, letter in SPELLING.items()}

AS_BYTES = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": False}
AS_IT_STANDS = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)


def split_by(pattern: str) -> dict[str, Any]:
    return {"type": "Split", "pattern": {"Regex": pattern}, "behavior": "Isolated", "invert": False}


FUSE = {"type": "Fuse"}
WORD_PART = r"[\p{L}\p{N}_]+"  # Python's \w, which there would take in marks too
EACH_WORD = split_by(rf"{WORD_PART}(?:['’]{WORD_PART})*|\S|\n") | {
    "behavior": "Removed",
    "invert": True,
}
SPACED = [
    {"type": "WordPiece", "prefix": "##", "cleanup": False},  # a space before each word
    FUSE,
    {
        "type": "Replace",
        "pattern": {"Regex": rf" (?=[\n{CLOSING_MARKS}])|(?<=[\n(]) "},
        "content": "",
    },
]
LISTED: dict[type[Listed], dict[str, Any]] = {
    Letters: {"pre_tokenizer": split_by(r"[\s\S]"), "decoder": FUSE},
    Words: {"pre_tokenizer": EACH_WORD, "decoder": {"type": "Sequence", "decoders": SPACED}},
}


def describe(tokenizer: object) -> dict[str, Any]:
    if isinstance(tokenizer, Listed) and type(tokenizer) in LISTED:
        return {
            "version": "1.0",
            "added_tokens": [],
            **LISTED[type(tokenizer)],
            "model": {"type": "WordLevel", "vocab": tokenizer.numbers, "unk_token": "<unknown>"},
        }
    if type(tokenizer) is not BytePairs:
        raise ValueError("Only a tokenizer from Tokenizer.letters, words or pieces can be saved.")
    by_words = [split_by(tokenizer.pattern), AS_BYTES | {"use_regex": False}]
    spelt = {spell(piece): token for piece, token in tokenizer.numbers.items()}
    halves = map(tokenizer.halves, tokenizer.numbers.values())
    return {
        "version": "1.0",
        "added_tokens": [
            {"id": token, "content": marker, "special": is_special, **AS_IT_STANDS}
            for marker, (token, is_special) in tokenizer.markers.items()
        ],
        "pre_tokenizer": AS_BYTES
        if tokenizer.pattern == GPT2_WORDS
        else {"type": "Sequence", "pretokenizers": by_words},
        "decoder": AS_BYTES,
        "model": {
            "type": "BPE",
            "vocab": spelt | numbers_of(tokenizer.markers),
            "merges": [" ".join(map(spell, pair)) for pair in halves if len(pair) == 2],
        },
    }


def settings(tokenizer: Any, context: int) -> dict[str, Any]:
    markers = getattr(tokenizer, "markers", {})
    return {
        "tokenizer_class": "PreTrainedTokenizerFast",
        "clean_up_tokenization_spaces": False,
        "model_max_length": context,
        "split_special_tokens": bool(markers) and not tokenizer.reads_special,
    }


def numbers_of(markers: dict[str, Marker]) -> dict[str, int]:
    return {name: marker.token for name, marker in markers.items()}


def rebuild(saved: dict[str, Any], settings: dict[str, Any]) -> Listed | BytePairs:
    check_description(saved)
    model, splitter = saved["model"], saved["pre_tokenizer"]
    markers = markers_in(saved, settings)
    numbers = model["vocab"] | numbers_of(markers)
    spelt = sorted(numbers, key=numbers.__getitem__)
    if len(set(numbers.values())) < len(numbers) or not 0 <= numbers[spelt[-1]] < 2 * len(spelt):
        raise ValueError("its tokens are not numbered one by one")
    for kind, description in LISTED.items():
        if saved.get("normalizer") is None and splitter == description["pre_tokenizer"]:
            listed = kind(spelt)
            if [numbers[x] for x in spelt if len(listed.split(x)) == 1] != [*range(len(spelt))]:
                raise ValueError(f"its {kind.__name__.lower()} are not numbered one by one")
            return listed

    pieces = [b""] * (numbers[spelt[-1]] + 1)
    words = words_of(saved)
    for piece in numbers:
        if piece not in markers or piece.isascii():  # a marker may be a single byte as well
            pieces[numbers[piece]] = piece.translate(UNSPELLING).encode("latin-1")
    pairs = (pair.split(" ") if isinstance(pair, str) else pair for pair in model["merges"])
    made = [numbers[left + right] for left, right in pairs]
    if made != sorted(made):
        raise ValueError("its pieces are not in their merges' order")
    tokenizer = BytePairs(pieces, words, markers, not settings.get("split_special_tokens"))
    if tokenizer.lacking and (model.get("unk_token") or model.get("byte_fallback")):
        raise ValueError("it lacks some single bytes, and its unk_token for them is not supported")
    return tokenizer


def words_of(saved: dict[str, Any]) -> str:
    match saved.get("normalizer"), saved["pre_tokenizer"]:
        case None, {"type": "ByteLevel", "add_prefix_space": False} as splitter:
            if splitter.get("use_regex", True):
                return GPT2_WORDS
        case None, {
            "pretokenizers": [
                {"type": "Digits", "individual_digits": True},
                {"type": "ByteLevel", "add_prefix_space": False} as splitter,
            ]
        } if splitter.get("use_regex", True):
            return SINGLE_DIGITS
        case None, {
            "pretokenizers": [
                {"pattern": {"Regex": str(words)}, "behavior": "Isolated", "invert": False},
                {"type": "ByteLevel", "add_prefix_space": False, "use_regex": False},
            ]
        }:
            check_pattern(words)
            return words
    if '"add_prefix_space": true' in json.dumps(saved["pre_tokenizer"]):
        raise ValueError("it asks for add_prefix_space, which is not supported")
    raise ValueError("it is neither letters nor byte pairs of GPT-2's kind")


def spell(piece: bytes) -> str:
    return piece.decode("latin-1").translate(SPELLING)
