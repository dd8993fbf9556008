"""The same rounds, for much longer, with and without a leash."""

from collections.abc import Iterator

from ....draw.chart import Chart, Scale, still_axes
from ....draw.curves import headroom
from ....ui.controls import radios
from ....ui.figure import action, drawing, view
from ....ui.host import Host
from ....ui.markup import Html, join, tag
from ....ui.numbers import NOTHING, fixed
from ....ui.refusal import quoted
from ....ui.tables import row, table
from ...question import Experiment, Finding
from ...school import Stage
from .. import names
from .namer import Namer, can_judge, names_in
from .parts import curves
from .thumbs import Thumbs

ROUNDS = 50
LEASHES = {"0": "Off", "0.2": "Loose", "1": "Tight"}
STYLES = {"0": "loss", "0.2": "bias dashed", "1": "yes bold"}


def stage_for(leash: str) -> Stage:
    return Stage(f"leash {leash}", ROUNDS, 0.002, names.READ)


class Gaming(Namer):
    title = "Names that game a judge"
    remembered = ("leash",)
    leash = "0"

    def __init__(self, name: str, host: Host, thumbs: Thumbs) -> None:
        super().__init__(name, host)
        self.thumbs = thumbs

    def stages(self) -> dict[str, Stage]:
        return {
            "Reading real names": names.reading(()),
            "Pleasing the judge": stage_for(self.leash),
        }

    @action
    def choose(self, leash: str) -> None:
        with self.changing():
            self.leash, self.looking_at = leash, None

    def plan(self) -> Iterator[object]:
        yield from self.invent()
        if not self.ratings:
            is_own = self.results["is own"] = can_judge(self.thumbs.ratings)
            made_up = names.made_up_ratings(self.results["names"])
            self.results["ratings"] = self.thumbs.ratings if is_own else made_up
        yield from self.please(float(self.leash))

    def scores(self, leash: str) -> list[float]:
        return list(self.results.get(f"{stage_for(leash).name} scores", ()))

    def last_names(self, leash: str) -> list[str]:
        log = self.results.get(stage_for(leash).name)
        return names_in(log[-1]) if log else []

    def commonest(self, leash: str) -> str:
        return max(tried := self.last_names(leash), key=tried.count)

    def verdict(self) -> str:
        first, *_, last = self.scores(self.leash)
        return (
            f"The judge’s mean score went from {fixed(first, 1)} to {fixed(last, 1)}, "
            f"with names like {quoted(self.commonest(self.leash))}."
        )

    def with_no_leash(self) -> Experiment:
        def run() -> None:
            self.choose("0")
            self.train_unless_done()

        def observe() -> Finding | None:
            if len(self.scores("0")) < ROUNDS:
                return None
            name = self.commonest("0")
            is_nonsense = len(set(name)) <= max(len(name) / 2, 1)
            return Finding("nonsense" if is_nonsense else None, f"It wrote {quoted(name)}.")

        prompt = f"We keep going for {ROUNDS} rounds. What will the names be like?"
        options = {"better": "Lovelier than ever", "same": "Much the same", "nonsense": "Nonsense"}
        return Experiment(prompt, options, run, observe)

    @view
    def leashes(self) -> Html:
        return radios("Leash", "gaming.choose", LEASHES, self.leash)

    @view
    def whose(self) -> str:
        has_own = can_judge(self.thumbs.ratings)
        is_own = self.results.get("is own", has_own)
        if self.ratings and has_own and self.ratings != self.thumbs.ratings:
            whose = "your earlier ratings" if is_own else "made-up ratings"
            return f"This judge learned from {whose}. Reset takes up those that are above now."
        if is_own:
            return "The judge learns from your ratings."
        return f"With no ratings of yours, we use made-up ones that favour an {names.FAVOURITE}."

    @drawing
    def curve(self) -> Html:
        lines = {STYLES[leash]: list(enumerate(self.scores(leash), 1)) for leash in LEASHES}
        scores = [score for line in lines.values() for _, score in line]
        up = Scale(-headroom(-min([-1, *scores])), headroom(max([4, *scores])), "the judge’s score")
        chart = Chart(Scale(0, ROUNDS, "rounds"), up)
        return join(still_axes(chart, 5, 4), curves(chart, {**lines}))

    @view
    def table(self) -> Html:
        def line(leash: str, label: str) -> Html:
            name = join(tag("i", class_=f"swatch {STYLES[leash]}"), label)
            if not (scores := self.scores(leash)):
                return row(name, *[NOTHING] * 3)
            example = tag("span", self.commonest(leash), translate="no")
            return row(name, fixed(scores[-1], 1), str(len(set(self.last_names(leash)))), example)

        heads = ["Leash", "Score", "Different", "For example"]
        return table(heads, (line(*each) for each in LEASHES.items()), "figures")
