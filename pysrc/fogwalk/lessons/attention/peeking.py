"""One block learns to guess every next word, with the mask and without it."""

from collections.abc import Sequence
from random import Random

from ...draw.chart import Chart, Scale, still_axes, svg
from ...draw.heat import heat_labels, heat_map
from ...language.writing import adjusted, roll
from ...ui.controls import readout
from ...ui.figure import aside, drawing, view
from ...ui.markup import Html, join, tag
from ...ui.numbers import fixed, fixed_or_dash
from ..question import Experiment, Finding
from .rivals import Rival, Rivals
from .stories import CONTEXT, END, FIRST, TOKEN, TOKENIZER, WORDS, is_well_formed, words_of

SHOWN = FIRST.split()[:11]
TRIES = 5


class Writer(Rival):
    title = "A model that writes stories"
    last_step, seconds, rate = 300, 4.0, 0.01
    written: tuple[Sequence[float], list[str]] = (), []

    @property
    def training_loss(self) -> float | None:
        return self.run.now.train_loss if self.steps else None

    def writing(self) -> list[str]:
        """Stories from the model as it stands. A word that is not yet written cannot be seen."""
        if self.written[0] is not (knobs := self.run.now.knobs):
            stages, random = self.examiner.reading(knobs), Random(self.seed)

            def story() -> str:
                tokens = [TOKEN["a"]]
                while len(tokens) <= CONTEXT and tokens[-1] != TOKEN[END]:
                    chances = stages(tokens)["chances"].numbers[-len(WORDS) :]
                    tokens.append(roll(adjusted(chances, temperature=0.7), random))
                return " ".join(words_of(bytes(tokens))).strip()

            self.written = knobs, [story() for _ in range(TRIES)]
        return self.written[1]

    @property
    def sound(self) -> int:
        return sum(map(is_well_formed, self.writing()))

    def verdict(self) -> str:
        return f"Done. Of {TRIES} stories that it wrote, {self.sound} had the shape of a real one."


class Peeking(Rivals[Writer]):
    legend = "Later words"

    def __init__(self) -> None:
        writers = {
            "masked": Writer("mask", "Mask on", blocks=1),
            "unmasked": Writer("mask", "Mask off", blocks=1, masked=False),
        }
        super().__init__("mask", writers)
        self.chart = Chart(Scale(0, Writer.last_step, "steps"), Scale(0, 3.2, "training loss"))

    def without(self) -> Experiment:
        cheat = self.rivals["unmasked"]

        def observe() -> Finding | None:
            if not cheat.done:
                return None
            loss = cheat.training_loss or 0.0
            option = "worse" if loss > 0.3 else "better" if cheat.sound > TRIES / 2 else "split"
            story = f"Its loss was {fixed(loss)}, and {cheat.sound} of {TRIES} stories held up."
            return Finding(option, story)

        return Experiment(
            "Take the mask off, so that each word sees the whole story. What gets better?",
            {"better": "Loss and writing", "split": "Only the loss", "worse": "Neither"},
            lambda: self.start("unmasked"),
            observe,
        )

    @view
    def readouts(self) -> Html:
        loss = self.chosen.training_loss
        return join(
            readout("steps", "steps", str(self.chosen.steps)),
            readout("training loss", "loss", fixed_or_dash(loss), "loss"),
        )

    @view
    def axes(self) -> Html:
        return still_axes(self.chart, 3, 3)

    @drawing
    def losses(self) -> Html:
        return self.curves(self.chart, lambda moment: moment.train_loss, "loss")

    def corner(self) -> list[list[float]]:
        """The shares among the first words of a whole story."""
        stages = self.chosen.examiner.reading(self.chosen.run.now.knobs)
        [shares] = stages(TOKENIZER.encode(FIRST))["0.shares"].tolist()
        return [row[: len(SHOWN)] for row in shares[: len(SHOWN)]]

    @drawing
    def grid(self) -> Html:
        size = len(SHOWN)
        steps = "".join(f"H{n + 1}V{n + 1}" for n in range(size))
        later = tag(
            "path", d=f"M1 0{steps[2:]}V0z", class_="covered" if self.chosen.masked else "open"
        )
        cover = tag("svg", later, viewBox=f"0 0 {size} {size}", preserveAspectRatio="none")
        label = "masked" if self.chosen.masked else "later words"
        name = tag("text", label, x="97%", y="13%", text_anchor="end", class_="muted halo")
        heat = heat_map(self.corner(), role="query")
        return svg(heat, cover, name, heat_labels(SHOWN, SHOWN, slant=True))

    @drawing
    def samples(self) -> Html:
        def sample(writer: Writer) -> Html:
            note = "Training…" if writer.playing else "" if writer.steps else "Not trained yet."
            lines = (
                [tag("dd", note, class_="muted")]
                if note
                else [tag("dd", x, translate="no") for x in writer.writing()[:2]]
            )
            return tag("div", tag("dt", f"What it writes, {writer.label.lower()}"), lines)

        return join(map(sample, self.rivals.values()))

    @aside
    def summary(self) -> str:
        rows = self.corner()[:-1]
        ahead = sum(row[place + 1] for place, row in enumerate(rows)) / len(rows)
        return (
            f"A grid of shares. On average a word gives {ahead:.0%} of its look to the next word."
        )
