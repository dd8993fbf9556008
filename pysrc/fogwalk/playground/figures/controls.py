"""The controls for settings, and the address that holds them."""

from random import randrange

from ...datasets import CATALOGUE
from ...ui.asked import asked
from ...ui.controls import button, slider
from ...ui.figure import action, view
from ...ui.markup import Html, join, tag
from ...ui.refusal import Refusal
from ..lab import Lab
from ..learning.encoder import extras_for
from ..settings.kinds import as_text
from ..settings.links import write_link
from ..settings.schema import PUBLIC_DATA, SETTINGS, read_setting
from .base import LabFigure
from .explanations import explained, why


class Controls(LabFigure):
    still = True

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.linked = lab.settings

    def follow(self) -> None:
        if self.lab.settings is not self.linked:
            self.linked = self.lab.settings
            self.lab.host.set_link(write_link(self.linked))

    @action
    def set(self, key: str, given: str | float | bool) -> None:
        value = read_setting(key, as_text(given))
        if key == "problem":
            self.lab.choose_problem(str(value))
        else:
            self.lab.change(self.lab.settings.with_values(**{key: value}))

    @action
    def drop(self) -> None:
        raise Refusal("The data had just changed. Please choose again.")

    @action
    def open_link(self, link: str) -> None:
        self.lab.open_link(link)

    @action
    def draw_seed(self, key: str) -> None:
        self.set(key, f"0.{randrange(100_000):05}")

    @view
    def question(self) -> Html:
        return asked(self.lab.settings.question)

    @view
    def essentials(self) -> Html:
        return join(map(self.control, ("learningRate", "activation")))

    @view
    def inputs(self) -> Html:
        data = self.lab.data
        keys = [*("xy" if len(data.columns) == 2 else ""), *extras_for(data)]
        if not (boxes := join(map(self.bare_control, filter(self.shows, keys)))):
            return boxes
        legend = "Inputs"
        if self.lab.bench.plan.table:
            legend = f"{'Inputs' if 'x' in keys else 'Extra inputs'}, with x across and y up"
        title = tag("legend", legend, class_=legend != "Inputs" and "above")
        return tag("fieldset", title, boxes, why("Inputs"), class_="chips")

    @view
    def looks(self) -> Html:
        return (
            Html() if self.has_images else join(map(self.control, ("showTestData", "discretize")))
        )

    @view
    def data_settings(self) -> Html:
        settings = self.lab.settings
        source = settings.source
        can_swap_data = self.shows("dataset") and source not in (*PUBLIC_DATA, "table")
        return join(
            self.percent("noise", settings.noise, 0, 80) if source in CATALOGUE else None,
            self.percent("percTrainData", settings.train_share, 10, 100)
            if source != "drawn"
            else None,
            self.control("points") if source in CATALOGUE else None,
            self.control("problem") if can_swap_data else None,
            self.control("seed"),
            button("New seed", "controls.draw_seed:seed") if self.shows("seed") else None,
        )

    @view
    def training_settings(self) -> Html:
        keys = ["batchSize", "optimizer", "regularization", "regularizationRate"]
        keys += ["dropout", "speed"] if self.lab.settings.shape else ["speed"]
        if len(self.lab.data.classes) == 2:
            keys.append("loss")
        fresh = explained(
            "weightSeed", button("New starting weights", "controls.draw_seed:weightSeed")
        )
        can_draw = self.shows("weightSeed") and not self.lab.settings.from_zero
        return join(map(self.control, [*keys, "autoStop", "initZero"]), fresh if can_draw else None)

    def percent(self, key: str, value: float, low: int, high: int) -> Html | None:
        label, shown = SETTINGS[key].label, f"{as_text(value)}%"
        control = slider(label, f"controls.set:{key}", value, shown, min=low, max=high, step=1)
        return explained(key, control) if self.shows(key) else None

    @view
    def switches(self) -> Html:
        """Rules for parts that no view draws. `:has` could do it, but costs time on every frame."""
        settings, task = self.lab.settings, self.lab.run.task
        applies = {
            ".for-classes": task.data.classes,
            ".for-numbers": not task.data.classes,
            ".for-real-data": task.is_real,
            ".for-columns": task.is_real and not self.has_images and len(task.data.columns) > 1,
            ".for-images": self.has_images,
            ".for-points": not self.has_images,
            ".words": not settings.hides_text,
            ".own": self.shows("dataset") or settings.source == "table",
        }
        hidden = ",".join(selector for selector, shown in applies.items() if not shown)
        clear_of_notice = "html{scroll-padding-bottom:14rem}" if self.lab.messages.alert else None
        in_one_row = None if task.is_real else ".dash{--readouts:4fr 5fr 5fr 4fr}"
        return tag("style", f"{hidden}{{display:none!important}}", clear_of_notice, in_one_row)
