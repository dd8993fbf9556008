"""Part 2's counting, tried on the stories with a window of any size."""

from collections import Counter
from functools import cache
from typing import Any

from ...draw.chart import Chart, Scale, svg
from ...draw.tokens import chip, chips
from ...ui.controls import readout, slider
from ...ui.figure import Figure, action, aside, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import counted
from ..question import Experiment, Finding
from .stories import COLOURS, CONTEXT, FIRST, HELD, TOKENIZER, distance_of, hue, stories, words_of


@cache
def counting_is_right(window: int) -> float:
    """On the held-back stories. Where the counts tie, or the row is empty, it picks by lot."""
    learned, held = stories()
    rows: dict[bytes, Counter[int]] = {story[-window - 1 : -1]: Counter() for story in held}
    for story in learned:
        if (row := rows.get(story[-window - 1 : -1])) is not None:
            row[story[-1]] += 1

    def chance(row: Counter[int], answer: int) -> float:
        best = [colour for colour in row if row[colour] == max(row.values())]
        return best.count(answer) / len(best) if best else 1 / len(COLOURS)

    return sum(chance(rows[story[-window - 1 : -1]], story[-1]) for story in held) / len(held)


def in_sight(window: int) -> float:
    return sum(distance_of(story) <= window for story in stories()[1]) / HELD


class Far(Figure):
    window, turn = 3, 0

    def keep(self) -> object:
        return [self.window, self.turn]

    def restore(self, kept: Any) -> None:
        self.look_back(kept[0])
        self.turn = int(kept[1])

    @property
    def story(self) -> bytes:
        return (
            stories()[1][self.turn % HELD] if self.turn else bytes(TOKENIZER.encode(f"{FIRST} red"))
        )

    @action
    def look_back(self, window: float) -> None:
        self.window = min(max(int(window), 1), CONTEXT)

    @action
    def another(self) -> None:
        self.turn += 1

    def widest(self) -> Experiment:
        def observe() -> Finding | None:
            if self.window != CONTEXT:
                return None
            right = counting_is_right(CONTEXT)
            option = "all" if right > 0.8 else "half" if right > 0.35 else "luck"
            return Finding(option, f"It got {right:.0%}. It had met none of these stories before.")

        prompt = "Let counting look back over the whole story. How often will it get the colour?"
        options = {"all": "Nearly always", "half": "About half the time", "luck": "Only by luck"}
        return Experiment(prompt, options, lambda: self.look_back(CONTEXT), observe)

    @view
    def control(self) -> Html:
        shown = counted(self.window, "word")
        return slider("Look back", "far.look_back", self.window, shown, min=1, max=CONTEXT)

    @view
    def told(self) -> Html:
        words = words_of(self.story[:-1])
        needed = len(words) - distance_of(self.story)

        def style(place: int) -> str:
            unseen = place < len(words) - self.window
            return f"{hue(words[place])} {'faint' * unseen} {'marked' * (place == needed)}"

        drawn = [chip(word, class_=style(place)) for place, word in enumerate(words)]
        return chips([drawn, chip("?", class_="blank")], "story")

    @aside
    def distances(self) -> Html:
        counts = Counter(map(distance_of, stories()[1]))
        chart = Chart(Scale(CONTEXT + 0.5, 0.5), Scale(0, max(counts.values())))
        edge, _ = chart.percent(self.window + 0.5, 0)
        marks = [
            tag("rect", x=f"{edge}%", width=f"{100 - edge:.2f}%", height="100%", class_="window")
        ]
        for back, count in counts.items():
            left, top = chart.percent(back + 0.4, count)
            box = {"x": left, "y": top, "width": 80 / CONTEXT, "height": 100 - top}
            style = "seen" if back <= self.window else "missed"
            marks.append(
                tag("rect", **{k: f"{v:.2f}%" for k, v in box.items()}, rx=2, class_=style)
            )
        ticks = [
            chart.text(back, 0, str(back), dy="1.3em", text_anchor="middle")
            for back in (25, 20, 15, 10, 5, 1)
        ]
        title = tag(
            "text", f"How far back the colour was, in {HELD} stories", y=-8, class_="titles"
        )
        base = tag("line", x2="100%", y1="100%", y2="100%", class_="base")
        return svg(marks, tag("g", base, ticks, title, class_="axes"))

    @view
    def readouts(self) -> Html:
        seen, right = 100 * in_sight(self.window), 100 * counting_is_right(self.window)
        return join(
            readout("colour is in the window", "in-sight", f"{seen:.0f}", unit="%"),
            readout("counting gets it right", "counting", f"{right:.0f}", "yes", "%"),
        )

    @view
    def summary(self) -> str:
        back = distance_of(self.story)
        side = "inside" if back <= self.window else "outside"
        return f"In this story the colour is {back} words back, {side} the window."
