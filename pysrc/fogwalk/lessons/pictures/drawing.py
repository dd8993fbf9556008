"""A sheet of digits that the denoiser draws from noise alone, with every step of the way."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ...digits import PIXELS
from ...draw.shading import end_to_end
from ...engine import Value
from ...ui.controls import field, radios, slider
from ...ui.figure import Figure, Palette, Pixels, Redraw, action, picture, view
from ...ui.markup import Html, join, tag
from ...ui.refusal import Refusal
from ...ui.slicing import Job
from .denoising import Denoising, Static
from .lightbox import nth, sheet, verdicts
from .models import STEPS, Filters, draw
from .probe import Probe
from .readers import digit_reader

COLUMNS, ROWS = 10, 4
PLAYING_SECONDS, STEPS_BETWEEN_SHEETS = 3.0, 100


class Film(NamedTuple):
    """Some digits at every step of being drawn."""

    age: int  # of the denoiser
    knobs: Sequence[float]
    labels: list[int]
    batch: int
    pictures: "list[array[float]]"
    guesses: "list[array[float]]"
    read: list[int]  # by our filters


class Sheet(Figure):
    still = True
    prompt, batch, step, shows_guess = "0123456789", 0, 0, False

    def __init__(self, denoising: Denoising, static: Static) -> None:
        self.denoising, self.static, self.job = denoising, static, Job(denoising.host)
        self.film: Film | None = None
        self.judge, self.reached = digit_reader(Filters(None)), 0.0

    @cached_property
    def probe(self) -> Probe:
        def film(static: Any, label: Any) -> list[Value]:
            pictures, guesses = zip(*draw(self.denoising.model, static, label), strict=True)
            return [*pictures, *guesses]

        return Probe(film, (PIXELS,), (), model=self.denoising.model, examples=COLUMNS)

    @property
    def labels(self) -> list[int]:
        digits = self.prompt or "0123456789"
        return [int(digits[column % len(digits)]) for column in range(COLUMNS)] * ROWS

    def static_for(self, batch: int) -> "array[float]":
        return self.static(range(batch * COLUMNS * ROWS, (batch + 1) * COLUMNS * ROWS))

    @property
    def is_up_to_date(self) -> bool:
        film, run = self.film, self.denoising.made
        if not (film and run and (film.labels, film.batch) == (self.labels, self.batch)):
            return False
        is_recent = self.denoising.training and run.now.age < film.age + STEPS_BETWEEN_SHEETS
        return is_recent or film.knobs is run.now.knobs

    def follow(self) -> None:
        if not self.denoising.steps:
            self.job.drop()
            self.film, self.step, self.playing = None, 0, False
        elif not (self.job.work or self.is_up_to_date):
            self.job.start(self.shoot())

    def shoot(self) -> Iterator[object]:
        now, labels, batch = self.denoising.run.now, self.labels, self.batch
        yield from self.probe.prepare()
        yield from self.judge.prepare()
        static, frames = self.static_for(batch), [array("f") for _ in range(2 * STEPS + 2)]
        for row in range(0, len(labels), COLUMNS):
            places = range(row, row + COLUMNS)
            inputs = end_to_end(nth(static, n) + array("f", [labels[n]]) for n in places)
            for frame, part in zip(frames, self.probe(inputs, now.knobs), strict=True):
                frame += part
            yield True
        [read] = self.judge(frames[-1], self.denoising.album.our_filters)
        if not self.film:
            self.step = STEPS
        elif self.film.age < now.age == self.denoising.last_step:
            self.playing, self.reached = True, 0.0
        pictures, guesses = frames[: STEPS + 1], frames[STEPS + 1 :]
        self.film = Film(now.age, now.knobs, labels, batch, pictures, guesses, list(map(int, read)))
        self.job.drop()
        self.touch()

    def require_film(self) -> None:
        if not self.film:
            raise Refusal("Press Train first. It has not learned to draw yet.")

    @action
    def draw_again(self) -> None:
        self.require_film()
        self.batch += 1
        self.playing, self.reached = True, 0.0

    def tick(self, seconds: float, reduced_motion: bool) -> Redraw:
        if not (self.film and self.film.batch == self.batch):
            return Redraw.NOTHING
        self.reached += 1 if reduced_motion else seconds / PLAYING_SECONDS
        before, self.step = self.step, min(int(self.reached * STEPS), STEPS)
        self.playing = self.step < STEPS
        return Redraw.NOTHING if self.step == before else Redraw.ITSELF

    @action
    def set_step(self, step: float) -> Redraw:
        self.require_film()
        self.step, self.playing = min(max(round(step), 0), STEPS), False
        return Redraw.ITSELF

    @action
    def set_prompt(self, text: str) -> None:
        digits = "".join(text.split())
        if digits.strip("0123456789") or len(digits) > COLUMNS:
            raise Refusal(f"It knows only the digits 0 to 9. Type up to {COLUMNS} of them.")
        self.prompt = digits

    @action
    def choose(self, what: str) -> None:
        self.shows_guess = what == "guess"

    @picture
    def digits(self, palette: Palette) -> Pixels:
        if not self.film:
            return sheet(palette, self.static_for(self.batch), COLUMNS)
        frames = self.film.guesses if self.shows_guess else self.film.pictures
        return sheet(palette, frames[self.step], COLUMNS)

    @view
    def asked(self) -> Html:
        labels = (self.film.labels if self.film else self.labels)[:COLUMNS]
        return verdicts(labels, labels)

    @view
    def stepper(self) -> Html:
        shown = f"{self.step} of {STEPS}"
        return slider("Step", "sheet.set_step", self.step, shown, min=0, max=STEPS, step=1)

    @view
    def controls(self) -> Html:
        views = {"picture": "The picture", "guess": "Its guess"}
        prompt = field("text", "sheet.set_prompt", value=self.prompt, inputmode="numeric")
        return join(
            tag("label", tag("span", "Prompt"), prompt, class_="box"),
            radios("Show", "sheet.choose", views, "guess" if self.shows_guess else "picture"),
        )

    @view
    def summary(self) -> str:
        if not self.film:
            return f"{COLUMNS * ROWS} squares of pure noise, each with a digit to aim for."
        right = sum(map(int.__eq__, self.film.read, self.film.labels))
        return f"Our recorded filters read {right} of the {COLUMNS * ROWS} drawings as asked."
