"""The side trip Pictures with no browser. `python -m harness.pictures` records what it ships."""

import json
import math
from base64 import b64encode
from functools import cache
from io import BytesIO
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace

from PIL import Image

from fogwalk.digits import PIXELS
from fogwalk.draw.shading import end_to_end
from fogwalk.lessons.pictures.denoising import Denoising
from fogwalk.lessons.pictures.lightbox import nth, sheet
from fogwalk.lessons.pictures.nearest import search
from fogwalk.lessons.pictures.page import make_page
from fogwalk.lessons.pictures.probe import place_of_largest
from fogwalk.lessons.pictures.readers import LONGEST_MOVE
from fogwalk.publish.data import digits, filters
from fogwalk.ui.slicing import finish
from harness.lessons import Lesson

SITE = Path(__file__).parents[2] / "site"
OUR_SEED = 100  # no reader's first ten starts are the same run
COVER_STEPS, COVER_DIGITS = (0, 4, 7, 9, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20), (2, 8, 5, 3)


@cache
def data():
    return digits.build() | filters.build()


def lesson():
    return Lesson(make_page, data=data())


def work(page, orders=10**6):
    """Do what the workers would."""
    while orders and page.host.pool and page.host.pool.orders:
        page.host.pool.work()
        orders -= 1


def trained(visit, name, seed=0):
    """In one stretch, which gives the same bits as workers do, and draws nothing on the way."""
    figure = visit.page.figures[name]
    figure.clear()
    figure.seed = seed
    for _ in figure.plan():
        pass
    figure.run.train(figure.last_step)
    figure.touch()
    return figure


def marks(visit, name):
    for move in range(LONGEST_MOVE + 1):
        visit.act(f"{name}.set_move", move)
    return [mark for _, mark in sorted(visit.page.figures[name].marks.items())]


def chalk(visit, name, places):
    for index, (x, y) in enumerate([*places, places[-1]]):
        phase = "start" if not index else "end" if index == len(places) else "move"
        visit.act(f"{name}.drag", phase, x / 100, y / 100, "")


def share_fooled(visit, how):
    """Of thirty 3s that it reads rightly, at a limit of 20%. Slopes must reach their aim, an 8."""
    visit.act("fool.set_limit", 20)
    visit.act("fool.aim", how)
    fooled, visit.fool.turn = [], 0
    while len(fooled) < 30:
        before, after = map(place_of_largest, visit.fool.trick[2:])
        fooled += [after == 8 if how == "slopes" else after != 3] if before == 3 else []
        visit.act("fool.another")
    return fmean(fooled)


def judged(visit, sheets=5):
    """Variety and distance from the training digits are shares of those of held-back digits."""
    album, probe, films = visit.album, visit.nearest.probe, []
    visit.sheet.prompt = ""
    for batch in range(sheets):
        visit.sheet.batch = batch
        visit.sheet.follow()
        films.append(visit.sheet.film)
    drawn = end_to_end(film.pictures[-1] for film in films)
    count = len(drawn) // PIXELS
    real = album.ink(album.example(n % 10, n // 10) for n in range(count))

    def variety(ink):
        return fmean(math.dist(nth(ink, n), nth(ink, n - 10)) for n in range(10, count))

    def distances(ink):
        parts = (nth(ink, n, 20 * PIXELS) for n in range(count // 20))
        return [far for part in parts for far, _ in finish(search(album, probe, part))]

    return SimpleNamespace(
        as_asked=fmean(a == b for x in films for a, b in zip(x.read, x.labels, strict=True)),
        variety=variety(drawn) / variety(real),
        first_guesses_variety=variety(end_to_end(x.guesses[0] for x in films)) / variety(real),
        distance=fmean(nearest := distances(drawn)) / fmean(distances(real)),
        least_distance=min(nearest),
    )


def as_mask(numbers, columns):
    """A picture in sixteen strengths of white, to go inside a page."""
    pixels = sheet(lambda _: (255, 255, 255), numbers, columns)
    image = Image.frombytes("P", pixels[:2], bytes(round(x / 17) for x in pixels.rgba[3::4]))
    image.putpalette([255] * 48)
    image.save(file := BytesIO(), "PNG", transparency=bytes(range(0, 256, 17)), optimize=True)
    return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"


def record():
    visit = lesson()
    knobs = trained(visit, "filters", OUR_SEED).run.now.knobs
    (SITE / "models/digits/filters.bin").write_bytes(knobs)
    for name in "dense", "filters", "denoise":
        trained(visit, name)
    film = visit.sheet.film
    cover = [nth(film.pictures[step], digit) for digit in COVER_DIGITS for step in COVER_STEPS]
    recorded = {name: marks(visit, name) for name in ("dense", "filters")} | {
        "cover": as_mask(end_to_end(cover), len(COVER_STEPS)),
        "sheet": as_mask(film.pictures[-1], 10),
        "drawn": as_mask(visit.nearest.ink, 10),
        "learned": as_mask(visit.album.ink(n for _, n in visit.nearest.found[:10]), 10),
        "steps": Denoising.last_step,
    }
    (SITE / "pages/pictures/recorded.json").write_text(json.dumps(recorded, indent=1) + "\n")


if __name__ == "__main__":
    record()
