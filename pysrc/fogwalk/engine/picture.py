"""A value and what led to it, as the SVG that a notebook shows."""

from collections import Counter
from html import escape
from typing import Any

Value = Any  # which asks for this picture, so it cannot be imported here

MOST_BOXES = 30
WIDTH, HEIGHT, GAP, LINE = 130, 58, 40, 16  # pixels
LONGEST_TITLE = 16


def nearest(result: Value, most: int) -> list[Value]:
    """The result and the values closest behind it, each listed after its own inputs."""
    found = [result]
    for value in found:  # the list grows as we read it
        for source, _ in value.inputs:
            if len(found) < most and source not in found:
                found.append(source)
    return list(filter(set(found).__contains__, result.history()))


def draw(result: Value) -> str:
    values = nearest(result, MOST_BOXES)
    wires = [(source, value) for value in values for source, _ in value.inputs if source in values]
    behind = dict.fromkeys(values, 0)  # how many columns to the left of the result
    for source, value in reversed(wires):
        behind[source] = max(behind[source], behind[value] + 1)

    last, filled, corners = max(behind.values()), Counter[int](), {}
    for value, column in behind.items():
        corners[value] = 1 + (last - column) * (WIDTH + GAP), 1 + filled[column] * (HEIGHT + LINE)
        filled[column] += 1

    marks = [wire(corners[source], corners[value]) for source, value in wires]
    marks += [box(value, *corner) for value, corner in corners.items()]
    width, height = 2 + last * (WIDTH + GAP) + WIDTH, max(filled.values()) * (HEIGHT + LINE)
    if hidden := len(result.history()) - len(values):
        marks.append(f'<text x="1" y="{height}" fill="gray">and {hidden:,} earlier values</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height + 4}" '
        f'viewBox="0 0 {width} {height + 4}" font-family="sans-serif" font-size="12">'
        f"{''.join(marks)}</svg>"
    )


def wire(start: tuple[int, int], end: tuple[int, int]) -> str:
    x, y, end_x, end_y = start[0] + WIDTH, start[1] + HEIGHT // 2, end[0], end[1] + HEIGHT // 2
    if end_x - x == GAP:
        path = bend(x, y, end_y)
    else:  # past other boxes, by the lane between two rows
        lane = y + (HEIGHT + LINE) // 2
        path = f"{bend(x, y, lane)}H{end_x - GAP}{bend(end_x - GAP, lane, end_y)}"
    return f'<path d="M{x} {y}{path}" fill="none" stroke="gray"/>'


def bend(x: int, y: int, end_y: int) -> str:
    return f"C{x + GAP // 2} {y} {x + GAP // 2} {end_y} {x + GAP} {end_y}"


def box(value: Value, x: int, y: int) -> str:
    title = " = ".join(str(part) for part in (value.label, value.operation) if part)
    lines = [
        (title[:LONGEST_TITLE], "#1f2328"),
        (f"data {value.data:.4g}", "#0b63b8"),
        (f"grad {value.grad:.4g}", "#b0246a"),
    ]
    frame = f'x="{x}" y="{y}" width="{WIDTH}" height="{HEIGHT}" rx="6"'
    return f'<rect {frame} fill="#fbf9f4" stroke="gray"/>' + "".join(
        f'<text x="{x + 8}" y="{y + 1 + LINE * row}" fill="{colour}">{escape(words)}</text>'
        for row, (words, colour) in enumerate(lines, 1)
    )
