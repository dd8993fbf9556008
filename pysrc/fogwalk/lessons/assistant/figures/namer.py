"""What the two figures about names share: a GPT that has read names, and rounds before a judge."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from ....ui.figure import action, drawing, view
from ....ui.markup import Html
from ....ui.slicing import Work
from ...school import School
from .. import names
from ..rounds import Round
from .parts import empty, round_shown, round_slider, tries_list
from .schooled import Schooled


def can_judge(ratings: Mapping[str, bool]) -> bool:
    return len(set(ratings.values())) == 2


def names_in(played: Round) -> list[str]:
    return [name for name, _ in played[0][1]]


class Namer(Schooled):
    needs = ("names.txt",)
    real_names: Sequence[str] = ()
    looking_at: int | None = None  # a round

    def receive(self, name: str, content: bytes) -> None:
        self.real_names = content.decode().split()

    def new_school(self) -> School:
        return School(names.LETTERS, names.CONTEXT, self.seed)

    @property
    def ratings(self) -> dict[str, bool]:
        return dict(self.results.get("ratings", {}))

    @property
    def judge(self) -> names.Judge:
        return names.judge_of(tuple(sorted(self.ratings.items())))

    @property
    def log(self) -> list[Round]:
        return list(self.results.get(self.last.name, ()))

    @property
    def shown(self) -> Round:
        return self.log[round_shown(self.log, self.looking_at) - 1]

    def invent(self) -> Work[None]:
        reading = names.reading(self.real_names)
        yield from self.school.teach(reading)
        if "names" not in self.results:
            self.results["names"] = yield from names.invent(self.school, reading)

    def please(self, leash: float) -> Work[None]:
        stage, judge, self.looking_at = self.last, self.judge, None
        log, scores = (self.results.setdefault(x, []) for x in (stage.name, f"{stage.name} scores"))
        while (number := len(scores)) < stage.steps:
            if self.school.age(stage) == number:  # or else it was paused just after the step
                yield from names.please(self.school, stage, judge, leash, log)
            scores.append(round(fmean(map(judge.score, names_in(log[number]))), 2))
        self.school.forget(stage)
        self.mark_done()

    @action
    def look_at(self, number: float) -> None:
        self.looking_at = int(number)

    @view
    def rounds(self) -> Html:
        return round_slider(f"{self.name}.look_at", self.log, self.looking_at)

    @drawing
    def tries(self) -> Html:
        if not self.log:
            return empty(f"Each round’s {names.TRIES} tries will appear here.", "names")
        return tries_list(self.shown[0][1], "names")
