"""The reader rates names, a judge learns their taste, and the GPT is turned toward it."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from ....ui.controls import button
from ....ui.figure import action, drawing, view
from ....ui.markup import Html, join, tag
from ....ui.numbers import counted, fixed
from ....ui.refusal import Refusal
from ...school import Stage
from .. import names
from ..rounds import Round
from .namer import Namer, can_judge, names_in
from .parts import direction, empty

PLEASING = Stage("pleasing", 12, 0.002, names.READ)
THUMBS = ("up", "down")
FULL_BAR = 0.35  # of all the letters


def shares(played: Round) -> dict[str, float]:
    letters = "".join(names_in(played))
    return {letter: letters.count(letter) / max(len(letters), 1) for letter in ascii_lowercase}


class Thumbs(Namer):
    title = "Your ratings of names"

    def stages(self) -> dict[str, Stage]:
        return {"Reading real names": names.reading(()), "Pleasing the judge": PLEASING}

    def made_by_hand(self) -> Sequence[str]:
        liked = sum(self.ratings.values())
        return [f"{liked} up", f"{len(self.ratings) - liked} down"] if self.ratings else ()

    @property
    def invented(self) -> list[str]:
        return list(self.results.get("names", ()))

    @property
    def train_label(self) -> str:  # type: ignore[override]
        return "Train" if self.invented else "Invent names"

    @property
    def lack(self) -> str:
        """Why no judge can be fitted."""
        if not self.ratings:
            return "Give some names a thumb up, and some a thumb down."
        given, wanted = ("up", "down") if any(self.ratings.values()) else ("down", "up")
        return (
            f"Every thumb is {given}, so there is nothing to tell apart. Give one a thumb {wanted}."
        )

    @action
    def train(self) -> None:
        if self.invented and not can_judge(self.ratings):
            raise Refusal(self.lack)
        if self.done:
            self.set_ratings(self.ratings)
        super().train()

    def plan(self) -> Iterator[object]:
        yield from self.invent()
        if can_judge(self.ratings):
            yield from self.please(leash=0)

    def set_ratings(self, ratings: dict[str, bool]) -> None:
        """Rounds before an earlier judge no longer hold, so they are put aside."""
        if self.log:
            self.put_aside()
        self.halt()
        self.school.drop(PLEASING)
        self.results = {"names": self.invented, "ratings": ratings}

    @action
    def rate(self, thumb: str, name: str) -> None:
        ratings = self.ratings
        if ratings.pop(name, None) != (is_liked := thumb == "up"):
            ratings[name] = is_liked
        self.set_ratings(ratings)

    @action
    def rate_for_me(self) -> None:
        if not self.invented:
            raise Refusal("There are no names to rate yet. Press Invent names.")
        if self.ratings:
            self.put_aside()
        self.set_ratings(names.made_up_ratings(self.invented))

    def more_buttons(self) -> Html:
        return button("Rate for me", "thumbs.rate_for_me")

    def verdict(self) -> str:
        first, *_, last = self.results[f"{PLEASING.name} scores"]
        return (
            f"In {PLEASING.steps} rounds, the judge’s mean score went from {fixed(first, 1)} "
            f"to {fixed(last, 1)}."
        )

    @view
    def status(self) -> str:
        if self.training or self.log or self.hold_up or not self.invented:
            return super().status()
        if not can_judge(self.ratings):
            return self.lack
        return f"The judge is fitted to {counted(len(self.ratings), 'rating')}. Press Train."

    @drawing
    def ballot(self) -> Html:
        def thumb(name: str, way: str) -> Html:
            is_given = self.ratings.get(name) == (way == "up")
            about = {"aria_label": f"Thumb {way} for {name}", "aria_pressed": is_given}
            return button(None, f"thumbs.rate:{way}", value=name, class_=way, **about)

        def line(name: str) -> Html:
            return tag("li", tag("span", name, translate="no"), (thumb(name, x) for x in THUMBS))

        if not self.invented:
            return empty(f"Press Invent names, and {names.TO_RATE} will appear here.", "ballot")
        return tag("ul", map(line, self.invented), class_="ballot")

    @drawing
    def letters(self) -> Html:
        nothing = dict.fromkeys(ascii_lowercase, 0.0)
        weights = self.judge.weights if can_judge(self.ratings) else nothing
        before, now = (shares(self.log[0]), shares(self.shown)) if self.log else (nothing, nothing)
        strongest = max(*map(abs, weights.values()), 0.1)

        def column(letter: str) -> Html:
            sizes = {"weight": weights[letter] / strongest}
            sizes |= {"before": before[letter] / FULL_BAR, "now": now[letter] / FULL_BAR}
            style = ";".join(f"--{key}-size:{min(abs(x), 1):.2f}" for key, x in sizes.items())
            bars = tag("i", class_=direction(weights[letter])), tag("b", letter), tag("u")
            return tag("div", bars, style=style)

        best, worst = (pick(weights, key=weights.__getitem__) for pick in (max, min))
        summary = f"The judge likes “{best}” most, and “{worst}” least." * (best != worst)
        if self.log:
            summary += f" The share of “{best}” went from {before[best]:.0%} to {now[best]:.0%}."
        drawn = tag("div", map(column, weights), class_="letters", aria_hidden=True, translate="no")
        return join(drawn, tag("p", summary, class_="when"))
