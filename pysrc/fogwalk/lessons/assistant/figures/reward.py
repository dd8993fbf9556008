"""A hasty model of the cups, rewarded for right answers and nothing else."""

from collections.abc import Iterator

from ....draw.chart import Chart, Scale, still_axes
from ....language.rewards import advantages
from ....ui.controls import button, radios, readout
from ....ui.figure import action, drawing, view
from ....ui.host import Host
from ....ui.markup import Html, join, tag
from ....ui.numbers import NOTHING
from ...question import Experiment, Finding
from ...school import School, Stage
from .. import cups
from ..rounds import Round
from .parts import curves, empty, guessing, push, round_shown, round_slider, tries_list
from .schooled import Schooled
from .working import Working

PRICES = {"0": "Free", "0.1": "0.1 each"}
RATES = {"0.001": "0.001", "0.1": "0.1"}
FIRST = cups.rewarded(0.0, 0.001)
TEST_EVERY = 5  # rounds
WRECKED = 20  # percent right: well below a guess
RIGHT = Chart(Scale(0, FIRST.steps, "rounds"), Scale(0, 100, "% right"))
LENGTH = Chart(RIGHT.across, Scale(0, 15, "tokens to a reply"))


class Reward(Schooled):
    title = "A model rewarded for its answers"
    remembered = ("price", "rate")
    price, rate = "0", "0.001"
    looking_at: int | None = None  # a round
    group = 0

    def __init__(self, name: str, host: Host, working: Working) -> None:
        super().__init__(name, host)
        self.working = working

    def new_school(self) -> School:
        return School(cups.WORDS, cups.CONTEXT, self.seed)

    def stages(self) -> dict[str, Stage]:
        return {
            "First it learns the working": cups.WORKING,
            "Now it learns to be hasty": cups.HASTY,
            "Rewarding right answers": cups.rewarded(float(self.price), float(self.rate)),
        }

    @property
    def log(self) -> list[Round]:
        return list(self.results.get(self.last.name, ()))

    def marks(self, stage: Stage) -> list[tuple[float, float]]:
        """Percent right and the length of a reply, at every test so far."""
        return list(self.results.get(f"{stage.name} marks", ()))

    def plan(self) -> Iterator[object]:
        school, stage, self.looking_at = self.school, self.last, None
        yield from school.teach(cups.WORKING)
        yield from school.teach(cups.HASTY)
        school.forget(cups.WORKING)
        log, marks = (self.results.setdefault(x, []) for x in (stage.name, f"{stage.name} marks"))
        while (goal := TEST_EVERY * len(marks)) <= stage.steps:
            own = tuple(self.working.puzzle)
            while school.age(stage) < goal:
                yield from cups.reward_answers(school, stage, float(self.price), own, log)
            writer = yield from school.ready_writer(stage)
            right, length = yield from cups.mark_rolls(writer, own)
            marks.append((round(100 * right, 1), round(length, 1)))
        school.forget(stage)
        self.mark_done()

    @action
    def set_price(self, price: str) -> None:
        with self.changing():
            self.price, self.looking_at = price, None

    @action
    def set_rate(self, rate: str) -> None:
        with self.changing():
            self.rate, self.looking_at = rate, None

    @action
    def look_at(self, number: float) -> None:
        self.looking_at = int(number)

    @action
    def open_group(self, number: str) -> None:
        self.group = int(number)

    def story(self, stage: Stage) -> str:
        (right, length), *_, (right_now, length_now) = self.marks(stage)
        return (
            f"It went from {right:.0f}% right to {right_now:.0f}%, and from {length:.1f} tokens "
            f"a reply to {length_now:.1f}."
        )

    def verdict(self) -> str:
        if self.marks(self.last)[-1][0] < WRECKED:
            return (
                f"{self.story(self.last)} The steps were too big, and wrecked it. Lower the rate."
            )
        return self.story(self.last)

    def left_to_itself(self) -> Experiment:
        def run() -> None:
            with self.changing():
                self.price, self.rate = "0", "0.001"
            self.train_unless_done()

        def observe() -> Finding | None:
            if FIRST.name not in self.results.get("done", ()):
                return None
            (_, before), *_, (_, after) = self.marks(FIRST)
            option = (
                "same" if abs(after - before) < 1 else "longer" if after > before else "shorter"
            )
            return Finding(option, self.story(FIRST))

        prompt = "Only the last letter is marked. What will happen to the length of its replies?"
        options = {"shorter": "They shrink", "same": "Nothing", "longer": "They grow"}
        return Experiment(prompt, options, run, observe)

    @view
    def settings(self) -> Html:
        prices = radios("Tokens cost", "reward.set_price", PRICES, self.price)
        return join(prices, radios("Learning rate", "reward.set_rate", RATES, self.rate))

    @view
    def readouts(self) -> Html:
        marks = self.marks(self.last)
        right, length = (f"{marks[-1][0]:.0f}", f"{marks[-1][1]:.1f}") if marks else [NOTHING] * 2
        return join(
            self.steps_readout(),
            readout("Right", "accuracy", right, "yes", "%" * bool(marks)),
            readout("Tokens to a reply", "length", length, "weight"),
        )

    def line(self, which: int) -> list[tuple[float, float]]:
        return [(TEST_EVERY * n, mark[which]) for n, mark in enumerate(self.marks(self.last))]

    @drawing
    def right_curve(self) -> Html:
        line = curves(RIGHT, {"yes bold": self.line(0)}, guessing(RIGHT))
        return join(still_axes(RIGHT, 3, 2), line)

    @drawing
    def length_curve(self) -> Html:
        return join(still_axes(LENGTH, 3, 3), curves(LENGTH, {"weight bold": self.line(1)}))

    @view
    def rounds(self) -> Html:
        return round_slider("reward.look_at", self.log, self.looking_at)

    @view
    def tries(self) -> Html:
        if not self.log:
            return empty("Each round’s tries will appear here, with their rewards.", "solutions")
        groups = self.log[round_shown(self.log, self.looking_at) - 1]

        def tab(number: int) -> Html:
            weights = advantages(sorted((reward for _, reward in groups[number][1]), reverse=True))
            about = {"aria_label": f"Puzzle {number + 1}", "aria_pressed": number == self.group}
            return button(map(push, weights), "reward.open_group", value=number, **about)

        prompt, tries = groups[self.group]
        whose = f"Puzzle {self.group + 1}" if self.group else "Your puzzle"
        ending = f" ends under {cups.places(prompt.rstrip('?').split())[-1]}"
        return join(
            tag("div", map(tab, range(len(groups))), class_="groups"),
            tag(
                "p",
                tag("b", whose),
                " ",
                tag("span", prompt, translate="no"),
                ending,
                class_="when",
            ),
            tries_list(tries, "solutions"),
        )
