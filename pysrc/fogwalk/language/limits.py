"""The sizes that a model may have. Anything else is refused before a knob is made."""

import os
from contextlib import suppress
from typing import Any

MOST_KNOBS = 200_000_000  # WebAssembly has 4 GB, and GPT-2's smallest model has 124 million
LONGEST_CONTEXT = 2048
MOST_BLOCKS = 48
MOST_COMPILED_BYTES = 4 * 10**9  # for a Llama's weights and its KV cache


def count_knobs(vocabulary: int, context: int, width: int, blocks: int) -> int:
    return (vocabulary + context + 2) * width + blocks * (12 * width + 13) * width


def check_sizes(vocabulary: int, context: int, width: int, blocks: int, heads: int) -> None:
    sizes = {"context": context, "width": width, "blocks": blocks, "heads": heads}
    check_counts(sizes | {"the vocabulary's size": vocabulary})
    head_size_of(width, heads)
    if blocks > MOST_BLOCKS:
        raise ValueError(f"A model has at most {MOST_BLOCKS} blocks, not {blocks:,}.")
    if (knobs := count_knobs(vocabulary, context, width, blocks)) > MOST_KNOBS:
        raise ValueError(f"This model would have {knobs:,} knobs. The limit is {MOST_KNOBS:,}.")


def check_counts(sizes: dict[str, Any]) -> None:
    for name, size in sizes.items():
        if not isinstance(size, int) or size < 1:
            raise ValueError(f"For {name}, give a whole number of at least 1, not {size!r}.")
    if (context := sizes.get("context", 1)) > LONGEST_CONTEXT:
        raise ValueError(f"The context is at most {LONGEST_CONTEXT:,} tokens, not {context:,}.")


def head_size_of(width: int, heads: int) -> int:
    if width % heads:
        raise ValueError(f"A width of {width} cannot be shared equally among {heads} heads.")
    return width // heads


def check_bits(bits: int) -> None:
    if bits not in (8, 32):
        raise ValueError(f"A model's weights have 8 bits or 32, not {bits!r}.")


def check_llama(
    vocabulary: int,
    context: int,
    width: int,
    blocks: int,
    heads: int,
    groups: int | None,
    head_size: int | None,
    neurons: int | None,
    tied: bool,
    bits: int,
) -> tuple[int, int, int]:
    """Gives the groups, the head size and the neurons, with the usual ones in place of None."""
    check_bits(bits)
    check_counts({"context": context, "width": width, "blocks": blocks, "heads": heads})
    groups = heads if groups is None else groups
    head_size = head_size_of(width, heads) if head_size is None else head_size
    neurons = 8 * width // 3 if neurons is None else neurons  # as many knobs as a GPT's network
    check_counts({"groups": groups, "head_size": head_size, "neurons": neurons})
    if heads % groups:
        raise ValueError(f"{heads} heads cannot be shared equally among {groups} groups.")
    if head_size % 2:
        raise ValueError(f"Rotary places turn pairs of numbers, and a head has {head_size}.")
    in_block = 2 * (heads + groups) * head_size + 3 * neurons
    knobs = (vocabulary * (1 if tied else 2) + blocks * in_block) * width
    weights, cache = knobs * bits // 8, 8 * blocks * groups * head_size * context
    needs = {
        "WebAssembly can have": (weights + cache, MOST_COMPILED_BYTES),
        "this computer has": (weights * (2 if bits == 32 else 1) + cache, computers_memory()),
    }
    for whose, (needed, most) in needs.items():
        if needed > most:
            raise ValueError(
                f"This model is too large for memory: at {bits} bits, its {knobs:,} knobs need "
                f"{needed / 1e9:.1f} GB, and {whose} {most / 1e9:.1f} GB."
            )
    return groups, head_size, neurons


def computers_memory() -> int:
    with suppress(AttributeError, ValueError, OSError):  # Windows does not say
        if os.uname().sysname != "Emscripten":  # which tells of Python's own heap
            return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return 2 * MOST_COMPILED_BYTES
