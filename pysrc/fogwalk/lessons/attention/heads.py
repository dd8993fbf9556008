"""Every head's looks at the reader's text, and what is lost when one is switched off."""

from collections.abc import Sequence
from typing import Any

from ...draw.chart import svg
from ...draw.heat import heat_map
from ...draw.tokens import chance_bars, chip, percent, spoken
from ...draw.whole_model import Rows
from ...ui.controls import button, checkbox, readout
from ...ui.figure import Figure, action, aside, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import counted, fixed, fixed_or_dash
from ..question import Experiment, Finding
from .marks import in_words
from .specimen import Head, Specimen

STEPS_BACK = "the token itself", "the token before", "the token two back", "the token three back"
FAINTEST = 0.1  # of the shares that a small grid shows
ONE_BACK: Head = 0, 2
HABIT = 0.3  # a mean share that is worth naming


def targets_of(place: int, texts: Sequence[str]) -> dict[str, list[int]]:
    """Where each simple habit would have this token look."""
    targets = {name: [place - back] for back, name in enumerate(STEPS_BACK)}
    for name, wanted in ("spaces", " "), ("line ends", "\n"):
        targets[name] = [at for at, text in enumerate(texts) if text == wanted]
    return targets


def habits(shares: Rows, texts: Sequence[str]) -> dict[str, float]:
    """The mean share of each kind of target. The first few tokens have too little to pick from."""
    looking = range(len(STEPS_BACK), len(texts))
    means = dict.fromkeys(STEPS_BACK, 0.0)
    for place in looking:
        for name, targets in targets_of(place, texts).items():
            given = sum(shares[place][at] for at in targets)
            means[name] = means.get(name, 0) + given / len(looking)
    return means


class Heads(Figure):
    def __init__(self, specimen: Specimen) -> None:
        self.specimen, self.whose = specimen, "ours"
        self.head, self.off = ONE_BACK, frozenset[Head]()
        self.small: tuple[object, dict[Head, Html]] = None, {}

    def keep(self) -> object:
        return [self.whose, self.head, sorted(self.off)]

    def restore(self, kept: Any) -> None:
        self.whose, (block, head), off = kept
        self.head, self.off = (block, head), frozenset(map(tuple, off))
        self.follow()

    @property
    def every(self) -> list[Head]:
        gpt = self.specimen.gpt
        return [(block, head) for block in range(len(gpt.blocks)) for head in range(gpt.heads)]

    def follow(self) -> None:
        if self.whose != self.specimen.whose or not {self.head, *self.off} <= set(self.every):
            self.whose, self.off = self.specimen.whose, frozenset()
            self.head = ONE_BACK if self.whose == "ours" else (0, 0)

    def shares(self, head: Head) -> Rows:
        return self.specimen.rows(f"{head[0]}.shares", head[1], self.off)

    @action
    def choose(self, number: str) -> None:
        self.head = self.every[int(number) % len(self.every)]

    @action
    def switch(self, off: bool) -> None:
        self.off = self.off | {self.head} if off else self.off - {self.head}

    @action
    def all_on(self) -> None:
        self.off = frozenset()

    def without_one(self) -> Experiment:
        specimen, off = self.specimen, frozenset([ONE_BACK])

        def run() -> None:
            specimen.use(specimen.ours)
            self.whose, self.head, self.off = "ours", ONE_BACK, off

        def observe() -> Finding | None:
            if self.whose != "ours" or self.off != off:
                return None
            before, after = specimen.loss(), specimen.loss(off)
            if not before or not after:
                return Finding(None, "That text was too short to have a loss. Type some more.")
            option = "much" if after > 1.3 * before else "little" if after > 1.02 * before else "no"
            return Finding(
                option, f"The loss on the text went from {fixed(before)} to {fixed(after)}."
            )

        prompt = (
            "Switch off the head that looks one letter back. Eleven are left. Does the loss rise?"
        )
        options = {"no": "No", "little": "By about a twelfth", "much": "By far more"}
        return Experiment(prompt, options, run, observe, lambda: specimen.typed)

    @aside
    def grids(self) -> Html:
        seen = self.specimen.seen(self.off)
        if self.small[0] is not seen:
            self.small = seen, {head: small_grid(self.shares(head)) for head in self.every}
        rows: list[list[Html]] = [[] for _ in self.specimen.gpt.blocks]
        for number, head in enumerate(self.every):
            is_off = head in self.off
            label = tag("span", str(head[1] + 1), " off" * is_off)
            rows[head[0]].append(
                button(
                    [self.small[1][head], label],
                    "heads.choose",
                    value=number,
                    class_="off" if is_off else None,
                    aria_label=name_of(head) + ", off" * is_off,
                    aria_pressed=head == self.head,
                )
            )
        return join(
            tag("div", tag("span", f"Block {n + 1}"), tag("div", row)) for n, row in enumerate(rows)
        )

    @aside
    def text(self) -> Html:
        specimen = self.specimen
        shares = self.shares(self.head)[specimen.place]

        def drawn(n: int, text: str) -> Html:
            style = "marked" if n == specimen.place else "faint" if n > specimen.place else ""
            tint = 1.6 * shares[n] ** 0.6
            return chip(
                text, tint=tint, role="query", class_=style, data_pick="specimen.pick", data_value=n
            )

        return in_words(specimen.texts, drawn)

    @view
    def habit(self) -> Html:
        texts, place, shares = self.specimen.texts, self.specimen.place, self.shares(self.head)
        target = shares[place].index(largest := max(shares[place]))
        where = f"{place - target} back" if target < place else f"{target - place} ahead"
        found = "itself" if target == place else f"the {spoken(texts[target])} that is {where}"
        kind, share = max(habits(shares, texts).items(), key=lambda habit: habit[1])
        usual = f"{percent(share)} goes to {kind}" if share > HABIT else "no simple habit shows"
        is_odd = share > HABIT and target not in targets_of(place, texts)[kind]
        return join(
            tag("b", f"{name_of(self.head)}."),
            f" Across this text, {usual}.",
            f" The {spoken(texts[place])} {'is an exception, and ' * is_odd}gives its largest",
            f" share, {percent(largest)}, to {found}.",
        )

    @view
    def switches(self) -> Html:
        return join(
            checkbox("Switch this head off", "heads.switch", self.head in self.off),
            button("All on", "heads.all_on", aria_disabled=not self.off),
        )

    @view
    def readouts(self) -> Html:
        before, now = map(fixed_or_dash, (self.specimen.loss(), self.specimen.loss(self.off)))
        if not self.off:
            return readout("loss on this text", "loss", now, "loss")
        return join(
            readout(f"loss, {counted(len(self.off), 'head')} off", "loss", now, "loss"),
            readout("with all on", "whole-loss", before),
        )

    @aside
    def guess(self) -> Html:
        return chance_bars(
            self.specimen.at_place("chances", self.off), self.specimen.tokenizer.show, most=3
        )


def name_of(head: Head) -> str:
    return f"Block {head[0] + 1}, head {head[1] + 1}"


def small_grid(shares: Rows) -> Html:
    strong = [[round(x, 1) + 0.3 if x > FAINTEST else 0 for x in row] for row in shares]
    return svg(heat_map(strong, 1.3, "query"))
