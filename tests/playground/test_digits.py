import math
from statistics import fmean

import pytest

from fogwalk.digits import PIXELS, SIDE, as_image
from harness.experiments import shown_outputs
from harness.pages import bad_numbers
from harness.playground import (
    bring_back,
    do,
    download,
    draw_everything,
    open_file,
    open_page,
    palette,
    reloaded,
    said,
    train,
)

RING = [(50 + 28 * math.sin(n / 4), 50 - 40 * math.cos(n / 4)) for n in range(27)]
STROKES = {
    "0": [RING],
    "1": [[(55, 10), (47, 90)]],
    "2": [[(25, 28), (45, 12), (68, 22), (62, 50), (22, 85), (82, 82)]],
    "3": [[(28, 16), (60, 12), (68, 28), (44, 47), (72, 60), (66, 84), (25, 86)]],
    "4": [[(32, 12), (22, 55), (78, 52)], [(66, 12), (62, 92)]],
    "7": [[(20, 18), (78, 15), (45, 92)]],
}


@pytest.fixture(scope="module")
def page():
    page = open_page("dataset=digits&speed=max")
    train(page, 20)
    return page


def test_twenty_epochs_read_92_in_100_held_back_digits(page):
    accuracy = page.lab.run.now.measures["accuracy"]
    assert accuracy > 0.92
    wrong = round(1000 * (1 - accuracy))
    assert f"misreads {wrong} of the 1,000 held-back" in said(page, "images.mistake_count")
    misread = said(page, "images.misreadings").replace(" as ", "")
    assert len(misread) == 48 and all(misread[n] != misread[n + 1] for n in range(0, 48, 2))
    assert not bad_numbers(draw_everything(page))


def test_a_neurons_picture_is_its_weights(page):
    picture, weights = page.figures["images"].weights(palette), page.lab.run.now.knobs[:PIXELS]
    for pick, colour in (max, 1), (min, 0):
        row, column = divmod(weights.index(pick(weights)), SIDE)
        assert picture.rgba[4 * (row * picture.width + 2 + column)] == colour


@pytest.mark.parametrize(("size", "corner"), [(1, 0), (0.4, 55)])
@pytest.mark.parametrize("digit", STROKES)
def test_a_drawn_digit_is_read_at_any_size_and_place(page, digit, size, corner):
    page.act("slate.clear")
    for stroke in STROKES[digit]:
        phases = ["start", *["move"] * (len(stroke) - 2), "end"]
        for phase, place in zip(phases, stroke, strict=True):
            page.act("slate.drag", phase, *((corner + size * at) / 100 for at in place), "")
    assert said(page, "slate.reading").startswith(f"It reads {digit}")


def test_a_drawn_digit_is_centred_and_scaled_as_the_data_was(page):
    def measured(image):
        inked = [divmod(n, SIDE) for n in range(PIXELS) if image[n]]
        middle = [fmean([divmod(n, SIDE)[k] for n in range(PIXELS)], image) for k in (0, 1)]
        return *middle, inked[-1][0] - inked[0][0] + 1

    zeros = [page.lab.data.pixels[n * PIXELS : (n + 1) * PIXELS] for n in range(50)]
    usual = list(map(fmean, zip(*map(measured, zeros), strict=True)))
    assert measured(as_image([RING])) == pytest.approx(usual, abs=1)


def test_a_run_on_digits_is_kept_saved_and_exported(page):
    other, exported = reloaded(page), {}
    assert bring_back(other, "Digits") == page.lab.run.now
    do(other, "catalogue.pick", "circle")
    assert other.host.link == "speed=max"
    assert open_file(other, download(page, "run")) == page.lab.run.now
    exec(download(page, "python"), exported)
    places, outputs = shown_outputs(page)
    assert exported["outputs"](*places[0]) == pytest.approx(outputs[0])
