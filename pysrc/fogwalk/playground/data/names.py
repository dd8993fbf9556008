"""Long names, cut so that they can still be told apart."""

from collections import defaultdict
from functools import lru_cache
from os.path import commonprefix

from ...ui.refusal import shortened


@lru_cache(maxsize=32)
def short_names(names: tuple[str, ...], longest: int) -> list[str]:
    """Names that would be cut to the same words lose the beginning that they share instead."""
    short = [shortened(name, longest) for name in names]
    alike = defaultdict(list)
    for index, name in enumerate(short):
        alike[name].append(index)
    for group in (group for group in alike.values() if len(group) > 1):
        whole = [names[index] for index in group]
        if len(set(whole)) == 1:
            continue
        shared = commonprefix(whole)  # noqa: RUF071 (these are not paths)
        start = max(shared.rfind(" ") + 1, len(shared) - longest // 3)
        ends = short_names(tuple(f"…{name[start:]}" for name in whole), longest)
        for index, end in zip(group, ends, strict=True):
            short[index] = end
    return short
