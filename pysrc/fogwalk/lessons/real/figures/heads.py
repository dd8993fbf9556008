"""Every head at once, shaded by a habit, on a list that is said twice. Any can be switched off."""

from collections.abc import Sequence
from statistics import fmean
from types import MappingProxyType
from typing import Any

from ....draw.chart import svg
from ....draw.heat import heat_labels, heat_map, heat_ring
from ....draw.tokens import chip, chips, likeliest
from ....ui.controls import button, checkbox, readout, select
from ....ui.figure import Redraw, action, drawing
from ....ui.host import Host
from ....ui.markup import Child, Html, join, tag
from ....ui.numbers import fixed
from ...question import Experiment, Finding
from ..habits import HABITS
from ..model import Model, Request
from .instrument import Instrument, Texts

LISTED = 5
SWITCHED = 1, 4, 12  # how many of the strongest copiers a button switches off
WORST = 14.0  # the surprise that gets the strongest colour


class Heads(Instrument):
    """Heads are numbered straight through the blocks."""

    title = "A list for the real model to copy"
    boxes = ("A list of up to 12 short words, which it will read twice",)
    examples = MappingProxyType(
        {"Odd words": ("lamp tiger soup seven cloud violin sock river cheese moon",)}
    )

    def __init__(self, name: str, host: Host, model: Model) -> None:
        super().__init__(name, host, model)
        self.habit, self.picked, self.off = 0, -1, list[int]()
        self.found: dict[str, Any] = {}  # the latest whole survey, which stays while heads change

    def requests(self, texts: Texts) -> list[Request]:
        off = [divmod(head, self.per_block) for head in sorted(self.off)]
        return [("heads", texts[0].strip()), ("surprises", texts[0].strip(), off)]

    def ask(self, texts: Texts) -> None:
        super().ask(texts)
        self.take_survey()

    def notice(self) -> None:
        self.take_survey()
        super().notice()

    def take_survey(self) -> None:
        if self.answers and self.answers[0].items:
            self.found = self.answers[0].items[0]

    @property
    def per_block(self) -> int:
        return len(self.found["habits"]) // int(self.found["blocks"])

    def strengths(self, habit: int) -> list[int]:
        return [habits[habit] for habits in self.found["habits"]]

    @property
    def chosen(self) -> int:
        strengths = self.strengths(self.habit)
        return self.picked if 0 <= self.picked < len(strengths) else likeliest(strengths, 1)[0]

    def called(self, head: int) -> str:
        block, within = divmod(head, self.per_block)
        return f"Block {block + 1}, head {within + 1}"

    def switch(self, off: Sequence[int]) -> None:
        before, self.off = self.off, list(off)
        try:
            self.ask(self.asked)
        except ValueError:
            self.off = before
            raise

    @action
    def choose(self, example: str) -> None:
        self.off = []
        super().choose(example)

    @action
    def seek(self, habit: str) -> None:
        self.habit, self.picked = int(habit), -1

    @action
    def pick(self, head: str | float) -> Redraw:
        self.picked = int(head)
        return Redraw.ITSELF

    @action
    def press(self, phase: str, left: float, top: float, _: str) -> Redraw:
        """Only a lifted finger picks, since one that has just landed may be about to scroll."""
        if phase != "end" or not (0 <= left < 1 and 0 <= top < 1):
            return Redraw.NOTHING
        return self.pick(
            int(left * self.found["blocks"]) * self.per_block + int(top * self.per_block)
        )

    @action
    def step(self, right: float, up: float, _: str) -> Redraw:
        return self.pick((self.chosen + right * self.per_block - up) % len(self.found["habits"]))

    @action
    def switch_chosen(self, is_off: bool) -> None:
        others = [head for head in self.off if head != self.chosen]
        self.switch([*others, self.chosen] if is_off else others)

    @action
    def switch_copiers(self, count: str) -> None:
        self.switch(likeliest(self.strengths(0), int(count)))

    @drawing
    def grid(self) -> Html:
        height, width = self.per_block, self.found["blocks"]
        strengths = self.strengths(self.habit)
        rows = [[share + 0.01 for share in strengths[n::height]] for n in range(height)]
        across = [str(n) if n % 5 == 0 or n == 1 else "" for n in range(1, width + 1)]
        down = [str(n) if n % 2 else "" for n in range(1, height + 1)]
        block, head = divmod(self.chosen, height)
        crosses = "".join(f"M{n // height}.15 {n % height}.15l.7 .7m0 -.7l-.7 .7" for n in self.off)
        crossed = tag("path", d=crosses, class_="loss")
        return join(
            svg(
                heat_map(rows, 100, "query"),
                heat_labels(across, down),
                heat_ring(height, width, head, block),
            ),
            svg(crossed, viewBox=f"0 0 {width} {height}", preserveAspectRatio="none"),
        )

    @drawing
    def finder(self) -> Html:
        strengths, habits = self.strengths(self.habit), dict(zip("0123", HABITS, strict=True))
        best = [
            button(
                [self.called(head), tag("span", f"{strengths[head]}%", class_="number")],
                f"{self.name}.pick",
                value=head,
                aria_pressed=head == self.chosen,
            )
            for head in likeliest(strengths, LISTED)
        ]
        menu = select("Looks at", f"{self.name}.seek", habits, str(self.habit))
        return join(
            menu, tag("div", best, class_="ranking", role="group", aria_label="The strongest heads")
        )

    def draw(self, *results: list[Any]) -> Child:
        tokens, chosen = self.found["tokens"], self.chosen
        half = len(tokens) // 2
        looks = [
            chip(text, f"→{tokens[place]}" if place else "start", share / 100, "query")
            for text, (place, share) in zip(tokens[half:], self.found["looks"][chosen], strict=True)
        ]
        heading = (
            tag("b", self.called(chosen)),
            ", on the second reading: where each token looks hardest",
        )
        switches = [
            button(
                f"The top {count}" if count else "No heads",
                f"{self.name}.switch_copiers",
                value=count,
                aria_pressed=set(self.off) == set(likeliest(self.strengths(0), count)),
            )
            for count in (0, *SWITCHED)
        ]
        own = checkbox("The ringed head", f"{self.name}.switch_chosen", chosen in self.off)
        return (
            tag("div", tag("p", heading, class_="when"), chips(looks, translate="no")),
            tag(
                "div", tag("span", "Switch off copiers", class_="name"), switches, own, class_="row"
            ),
            [self.coloured(tokens, surprises) for surprises in results[1]],
        )

    def coloured(self, tokens: Sequence[str], surprises: Sequence[float]) -> Html:
        drawn = [chip(tokens[0], class_="faint")]
        drawn += [
            chip(text, None, cost / WORST, "loss", title=fixed(cost))
            for text, cost in zip(tokens[1:], surprises, strict=False)
        ]
        half, (first, second) = len(tokens) // 2, halves(surprises)
        lines = zip(("first", "second"), (drawn[:half], drawn[half:]), (first, second), strict=True)
        return join(
            tag(
                "div",
                chips(row),
                readout(f"surprise, {name} time", name, fixed(cost), "loss"),
                class_="reading",
            )
            for name, row, cost in lines
        )

    def without_the_best(self) -> Experiment:
        def run() -> None:
            self.choose("Odd words")
            self.switch_copiers("1")

        def observe() -> Finding | None:
            results = self.results_for("Odd words")
            if not results or self.off != likeliest(self.strengths(0), 1):
                return None
            first, second = halves(results[1][0])
            story = f"Without it, the second reading cost {fixed(second)} a token, "
            story += f"against {fixed(first)} for the first."
            return Finding("copies" if second < first / 2 else "lost", story)

        options = {"lost": "It can no longer copy", "copies": "It still copies"}
        return Experiment(
            "What happens if its best copying head is switched off?", options, run, observe
        )


def halves(surprises: Sequence[float]) -> tuple[float, float]:
    """The averages for both readings, but for the first token of each, which nothing foretells."""
    half = (len(surprises) + 1) // 2
    return fmean(surprises[: half - 1] or [0]), fmean(surprises[half:] or [0])
