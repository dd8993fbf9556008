"""A network with knobs to spare learns noisy days, with some of its neurons silenced or none."""

from collections.abc import Sequence
from typing import Any

from ....datasets import days
from ....draw.chart import svg
from ....draw.curves import axes, draw_lines, frame, run_lines
from ....engine import MLP, cross_entropy
from ....training.gauge import Gauge
from ....ui.controls import radios, readout
from ....ui.figure import action, aside, view
from ....ui.markup import Html, join
from ....ui.numbers import fixed
from ...learning.network.data import COUNT, DAYS, DataSet, points_of
from ...learning.network.trainable import TrainableClassifier

SIZES, NOISE, HELD_BACK = (2, 16, 16, 1), 0.3, 200
NOISY_DAYS = DAYS._replace(pattern=lambda random, _: days(random, NOISE))
SHARES = {"0%": 0.0, "20%": 0.2, "50%": 0.5}


class Dropout(TrainableClassifier):
    title = "A network on noisy days"
    data, last_step, steps_a_frame = NOISY_DAYS, 1500, 6
    share = "0%"

    def __init__(self, name: str) -> None:
        self.ended: dict[str, float] = {}  # the held-back loss of each share's latest whole run
        super().__init__(name)

    def new_model(self) -> MLP:
        return MLP(SIZES, self.seed, dropout=SHARES[self.share])

    def use(self, model: MLP, data: DataSet) -> None:
        super().use(model, data)
        self.gauge = Gauge(model, cross_entropy, points_of(data, COUNT + HELD_BACK), learned=COUNT)

    def moved_on(self) -> None:
        super().moved_on()
        if self.done:
            self.ended[self.share] = self.run.now.test_loss or 0.0

    def choices_made(self) -> Sequence[str]:
        return [f"dropout: {self.share}", f"start {self.seed + 1}"]

    def keep(self) -> dict[str, Any]:
        return {"share": self.share, "seed": self.seed, "ended": self.ended, **super().keep()}

    def restore(self, kept: Any) -> None:
        if not self.training and kept["share"] in SHARES:
            self.ended = {share: float(loss) for share, loss in dict(kept["ended"]).items()}
            self.share = kept["share"]
            super().restore(kept)

    @action
    def choose_share(self, share: str) -> None:
        if share != self.share:
            self.put_aside()
            self.share = share
            self.clear()

    @view
    def choices(self) -> Html:
        shares = {share: share for share in SHARES}
        return radios("Dropout", f"{self.name}.choose_share", shares, self.share)

    @view
    def readouts(self) -> Html:
        now = self.run.now
        return join(
            readout("steps", "steps", str(self.steps)),
            readout("training loss", "train-loss", fixed(now.train_loss or 0.0), "loss"),
            readout("held-back loss", "test-loss", fixed(now.test_loss or 0.0)),
        )

    @aside
    def losses(self) -> Html:
        lines = run_lines(self.run.history)
        chart = frame([*lines, ([(0, 1)], "")], least_age=self.last_step)
        return svg(axes(chart), draw_lines(chart, lines))

    @view
    def status(self) -> str:
        if not self.done:
            return super().status()
        ends = [f"{fixed(self.ended[key])} with {key}" for key in SHARES if key in self.ended]
        return f"Done. Held-back loss at the end: {'; '.join(ends)}."
