"""Folds a flat formula into a few pieces that repeat, so that the code stays small and hot.

Most of a long formula is knob × number, added up. Those runs become `WeightedSums`. What lies
between them falls apart into small islands, and islands of one shape share one `Repeat`.
Every number that passes between pieces gets a row of memory, and is named here by its step.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from .chances import find_chances, kept_open
from .symbols import LEAVES, Formula, Step

Terms = list[tuple[int, int]]  # pairs of a knob's position and a row


class WeightedSums(NamedTuple):
    sums: dict[int, Terms]


class Repeat(NamedTuple):
    shape: Formula
    rows: list[list[int]]  # for each island, its inputs and then its outputs


class Plan(NamedTuple):
    pieces: list[WeightedSums | Repeat]
    rows: dict[int, Step]
    outputs: list[tuple[int, ...]]  # a row each, or, if they are to be totalled, two to multiply


def make_plan(formula: Formula, totalled: bool) -> Plan:
    uses = count_uses(*formula)
    if chances := find_chances(formula, uses):
        formula = kept_open(formula, chances)
        uses = count_uses(*formula)
    steps, one = (*formula.steps, ("constant", 1.0)), len(formula.steps)
    uses.append(0)

    def factors(output: int) -> tuple[int, ...]:
        is_product = steps[output][0] == "multiply" and uses[output] == 1
        return steps[output][1:] if is_product else (one, output)

    outputs = [factors(output) if totalled else (output,) for output in formula.outputs]
    wanted = {row for output in outputs for row in output}
    sums = find_sums(steps, uses, one)
    needs = find_needs(steps, sums, wanted, one)

    # Sums run in even phases and islands in odd ones, each as early as its inputs allow.
    phase: dict[int, int] = {}
    for step in sorted(needs):
        if step not in sums and steps[step][0] in LEAVES:
            continue
        latest = max([phase.get(need, -1) for need in needs[step]], default=-1)
        phase[step] = even_after(latest) if step in sums else odd_from(latest)
    shared = wanted | {n for step in phase for n in needs[step] if phase.get(n) != phase[step]}

    pieces: list[WeightedSums | Repeat] = []
    for number, group in groupby(sorted(phase, key=phase.__getitem__), phase.__getitem__):
        if number % 2 == 0:
            pieces.append(WeightedSums({step: sums[step] for step in group}))
        else:
            pieces += fold(steps, find_islands(list(group), needs), shared)
    return Plan(pieces, {row: steps[row] for row in sorted(shared)}, outputs)


def even_after(phase: int) -> int:
    """A sum starts once the rows that it reads are whole, so never in their own phase."""
    return phase + 1 if phase % 2 else phase + 2


def odd_from(phase: int) -> int:
    """A step may join the island that it reads from. Phase −1 is the inputs, not an island."""
    return max(1, phase if phase % 2 else phase + 1)


def count_uses(steps: Sequence[Step], outputs: Sequence[int]) -> list[int]:
    """How often each step is read on the way to the outputs. Dead steps get 0."""
    uses = [0] * len(steps)
    for output in outputs:
        uses[output] += 1
    for index in range(len(steps) - 1, -1, -1):
        step = steps[index]
        if uses[index] and step[0] not in LEAVES:
            for operand in step[1:]:
                uses[operand] += 1
    return uses


def find_sums(steps: Sequence[Step], uses: Sequence[int], one: int) -> dict[int, Terms]:
    """The longest runs of knob × row + knob × row + …, where a lone knob counts as knob × 1."""
    knobs = {index: step[1] for index, step in enumerate(steps) if step[0] == "knob"}
    sums: dict[int, Terms] = {}

    def is_part(step: int) -> bool:
        return (step in sums and uses[step] == 1) or step in knobs

    for index, step in enumerate(steps):
        if not uses[index] or len(step) != 3:
            continue
        operation, a, b = step
        if operation == "multiply" and (a in knobs or b in knobs):
            sums[index] = [(knobs[a], b) if a in knobs else (knobs[b], a)]
        elif operation == "add" and is_part(a) and is_part(b):
            terms = sums[index] = sums.pop(a, []) or [(knobs[a], one)]
            terms += sums.pop(b, []) or [(knobs[b], one)]
    return sums


def find_needs(
    steps: Sequence[Step], sums: dict[int, Terms], wanted: set[int], one: int
) -> dict[int, set[int]]:
    """For each step that must be worked out, the steps that it reads."""
    needs: dict[int, set[int]] = {}
    waiting = set(wanted)
    while waiting:
        index = waiting.pop()
        operation, *operands = steps[index]
        if operation == "knob":
            sums[index] = [(operands[0], one)]
        if index in sums:
            needs[index] = {row for _, row in sums[index]}
        elif operation in LEAVES:
            needs[index] = set()
        else:
            needs[index] = {step for step in operands if steps[step][0] != "constant"}
        waiting.update([need for need in needs[index] if need not in needs])
    return needs


def find_islands(members: list[int], needs: dict[int, set[int]]) -> list[list[int]]:
    island_of = {step: [step] for step in members}
    for step in members:
        for need in needs[step]:
            if need in island_of and island_of[need] is not island_of[step]:
                small, large = sorted((island_of[need], island_of[step]), key=len)
                large += small
                island_of.update(dict.fromkeys(small, large))
    return [sorted(island) for step, island in island_of.items() if step == island[0]]


def fold(steps: Sequence[Step], islands: list[list[int]], shared: set[int]) -> list[Repeat]:
    repeats: defaultdict[Formula, list[list[int]]] = defaultdict(list)
    for island in islands:
        shape: list[Step] = []
        place: dict[int, int] = {}
        inputs: list[int] = []
        for step in island:
            operation, *operands = steps[step]
            for operand in operands:
                if operand not in place:
                    place[operand] = len(shape)
                    if steps[operand][0] == "constant":
                        shape.append(steps[operand])
                    else:
                        shape.append(("input", len(inputs)))
                        inputs.append(operand)
            place[step] = len(shape)
            shape.append((operation, *[place[operand] for operand in operands]))
        outputs = [step for step in island if step in shared]
        repeats[Formula(tuple(shape), tuple(place[s] for s in outputs))].append(inputs + outputs)
    return [Repeat(shape, rows) for shape, rows in repeats.items()]


def pruned(formula: Formula) -> Formula:
    """Without the steps that lead nowhere, such as the slopes of constants."""
    place: dict[int, int] = {}
    steps: list[Step] = []
    for index, uses in enumerate(count_uses(*formula)):
        if uses:
            operation, *operands = step = formula.steps[index]
            place[index] = len(steps)
            steps.append(step if operation in LEAVES else (operation, *map(place.get, operands)))
    return Formula(tuple(steps), tuple(place[output] for output in formula.outputs))
