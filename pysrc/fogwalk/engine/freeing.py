"""Lets a long chain of values be freed in the browser.

Freeing a value frees its inputs, which frees theirs. Some 2,000 links down, that overflows the
browser's stack and kills the interpreter. Desktop Python guards against this by itself.
"""

from typing import Any

waiting: list[object] = []


def free_without_recursion(value: Any) -> None:
    inputs = getattr(value, "inputs", None)  # absent if the constructor refused its number
    if not inputs:
        return
    outermost = not waiting
    waiting.append(inputs)
    value.inputs = inputs = ()
    if outermost:
        waiting.insert(0, None)  # keeps the list from looking idle while we drain it
        while len(waiting) > 1:
            waiting.pop()
        waiting.clear()
