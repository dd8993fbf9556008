"""The network's answers: its guess at any place, which classes it mixes up, and what it goes by."""

from collections import Counter

from ...training.gauge import winner
from ...ui.controls import select
from ...ui.figure import action, aside
from ...ui.markup import Html, join, tag
from ...ui.numbers import brief, fixed
from ...ui.refusal import quoted
from ..data.names import short_names
from ..lab import Lab
from ..learning.importance import harm_by_column
from ..learning.scoring import SIGN
from .base import LabFigure, read_typed, scroller, stamped, typed
from .explanations import why

LIVE_KNOBS = 1000  # a larger network's answers wait for a pause
MOST_FIELDS, MOST_BARS = 60, 10
FAR = 0.25  # of the width of the training points, beyond either end


class Results(LabFigure):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.asked: dict[tuple[str, tuple[str, ...]], float] = {}  # by a column's name and words

    @property
    def must_wait(self) -> bool:
        return self.lab.training and len(self.lab.run.parameters) > LIVE_KNOBS

    def subject(self) -> object:
        return [(column.name, column.categories) for column in self.lab.run.task.data.columns]

    @action
    def ask(self, index: str, text: str) -> None:
        name, _, words, unit = self.lab.run.task.data.columns[int(index)]
        near = self.lab.run.plane.typical[int(index)]
        value = int(text) if words else read_typed(text, quoted(name), 1e15, near, unit)
        self.asked[name, words] = value

    @aside
    @stamped
    def probe(self) -> Html:
        run, task, data = self.lab.run, self.lab.run.task, self.lab.run.task.data
        if self.has_images or self.must_wait:
            return tag("p", "Pause to try a point.") if self.must_wait else Html()
        row = [
            self.asked.get((c.name, c.categories), x)
            for c, x in zip(data.columns, run.plane.typical, strict=True)
        ]
        scores = task.scores(run.model_now(), row)
        outputs, classes = task.outputs(scores), data.classes
        answer = classes[int(winner([s.data for s in scores]))] if classes else brief(outputs[0])
        labels = [f"chance of {name}" for name in classes[-len(outputs) :]]
        if task.scoring is SIGN:
            labels = ["output, from −1 to 1"]
        details = [
            tag("li", f"{label}: ", tag("span", fixed(output, 5), data_readout="output"))
            for label, output in zip(labels, outputs, strict=False)
        ]
        shown = sorted({*range(len(row))[:MOST_FIELDS], *run.plane.axes})
        return join(
            tag("div", [self.field(n, row[n]) for n in shown], class_="fields"),
            tag("p", "The other columns are held at their medians.")
            if len(shown) < len(row)
            else None,
            tag(
                "p",
                f"{data.target.name.rstrip('?:')}: ",
                tag("b", answer, data_readout="prediction"),
                data.target.suffix,
            ),
            tag("p", [self.warning(n, row[n]) for n in shown], class_="loss", role="status"),
            tag("ul", details, class_="number muted") if details else None,
        )

    def field(self, index: int, value: float) -> Html:
        columns, action = self.lab.run.task.data.columns, f"results.ask:{index}"
        label = short_names(tuple(column.name for column in columns), 24)[index]
        if words := short_names(columns[index].categories, 32):
            return select(
                label, action, {str(n): word for n, word in enumerate(words)}, str(int(value))
            )
        return typed(label, action, f"{value:.15g}{columns[index].suffix}")

    def warning(self, index: int, value: float) -> str:
        task = self.lab.run.task
        name, _, words, _ = task.data.columns[index]
        if words or (name, words) not in self.asked or not (seen := task.learned_values(index)):
            return ""
        low, high = min(seen), max(seen)
        if low - FAR * (high - low) <= value <= high + FAR * (high - low):
            return ""
        return (
            f"{brief(value)} is far outside the data: the network has only seen {quoted(name, 80)} "
            f"from {brief(low, 4)} to {brief(high, 4)}, so this answer is not to be trusted. "
        )

    @aside
    def confusion(self) -> Html:
        run, task = self.lab.run, self.lab.run.task
        classes = short_names(task.data.classes, 16)
        if not classes:
            return tag(
                "p", "The typical miss is the root of the mean squared miss.", class_="muted"
            )
        first, picks = task.tested.start, run.gauge.mark(run.now.knobs).picks
        counts = Counter(zip(task.answers[first:], picks[first:], strict=True))
        rows = [
            tag(
                "tr",
                tag("th", name, scope="row"),
                [
                    tag("td", str(counts[truth, pick]), class_="right" if pick == truth else None)
                    for pick in range(len(classes))
                ],
            )
            for truth, name in enumerate(classes)
        ]
        points = "test" if first else "training"
        caption = f"The {points} points: a row for each true class, and a column for each guess."
        heads = tag("tr", tag("td"), [tag("th", name, scope="col") for name in classes])
        return join(
            tag("p", caption, why("The mix-ups"), class_="hint"),
            scroller("Confusion matrix", tag("table", tag("thead", heads), tag("tbody", rows))),
        )

    @aside
    def importance(self) -> Html:
        run, columns = self.lab.run, self.lab.run.task.data.columns
        if self.has_images or not run.task.is_real:
            return Html()
        if not run.now.age or self.must_wait:
            return tag(
                "p", "Pause to see." if run.now.age else "Train the network to see.", class_="hint"
            )
        harm = harm_by_column(run)
        names, largest = short_names(tuple(c.name for c in columns), 24), max(*harm.values(), 1e-6)
        bars = [
            tag(
                "li",
                tag("span", names[column]),
                tag("span", tag("i", style=f"width:{100 * max(harm[column], 0) / largest:.0f}%")),
                tag("span", fixed(harm[column], 3), class_="number"),
            )
            for column in sorted(harm, key=harm.__getitem__, reverse=True)[:MOST_BARS]
        ]
        loss = "test loss" if run.task.tested.start else "training loss"
        words = f"How much the {loss} rises when a column is shuffled among the rows."
        if len(harm) < len(columns):
            words += f" Only the {len(harm)} with the largest weights were tried."
        return join(
            tag("ol", bars, class_="bars"),
            tag("p", words, why("Which columns matter"), class_="hint"),
        )
