"""What the reader's model wrote as it trained, and the settings that made it."""

from ....ui.controls import select
from ....ui.figure import Figure, view
from ....ui.markup import Html, join, tag
from ....ui.numbers import fixed_or_dash
from ..settings import OPTIONS
from ..studio import Studio
from .parts import manuscript, sample_box, with_copies

LABELS = {
    "tokens": "Tokens",
    "blocks": "Blocks",
    "width": "Width",
    "rate": "Learning rate",
    "steps": "Steps",
    "seed": "Seed",
    "holdBack": "Hold back",
}
MOST_LISTED = 11  # samples, before the latest


class Timeline(Figure):
    still = True

    def __init__(self, studio: Studio) -> None:
        self.studio = studio

    def label(self, step: int) -> Html:
        losses = {moment.age: moment.test_loss for moment in self.studio.learner.history}
        loss = tag("span", fixed_or_dash(losses[step])) if step in losses else None
        return join(tag("b", f"Step {step:,}"), " ", loss)

    @view
    def latest(self) -> Html:
        step, sample = max(self.studio.learner.samples.items())
        return sample_box(self.label(step), with_copies(sample))

    @view
    def earlier(self) -> Html:
        """The newest first. A long run keeps its first samples in view, which differ the most."""
        samples = self.studio.learner.samples
        steps = sorted(samples)[:-1]
        steps = steps[: MOST_LISTED - 3] + steps[MOST_LISTED - 3 :][-3:]
        return join(
            tag(
                "details",
                tag("summary", self.label(step), tag("q", samples[step].text, translate="no")),
                manuscript(with_copies(samples[step])),
                id=f"sample-{step}",
            )
            for step in reversed(steps)
        )

    @view
    def settings_in_words(self) -> str:
        texts = self.studio.settings.texts().items()
        return " ".join(f"{LABELS[name]}: {text}." for name, text in texts)

    @view
    def settings(self) -> Html:
        """A link or a saved model may have a value that is not among the usual choices."""
        return join(
            select(LABELS[name], f"train.set:{name}", {x: x for x in (*OPTIONS[name], text)}, text)
            for name, text in self.studio.settings.texts().items()
        )
