"""The side trip Pictures: how long its networks take to train, and its frame times."""

from time import perf_counter

from bench import frames
from bench.frames import dragging, opened, press
from bench.side_trip import sliding
from harness.hosting import serve

ENDINGS = {"#dense": "It read", "#filters": "It read", "#denoise": "Drag Step"}


def train(page, figure):
    press(page, figure, "Train")
    ended = page.locator(figure).get_by_role("status").filter(has_text=ENDINGS[figure])
    ended.wait_for(timeout=300_000)


def dragging_a_filter(page):
    return dragging(page, "#sliding .handle")


def training_filters(page):
    press(page, "#filters", "Train")


def fooling_it(page):
    return sliding("#fool", "Largest change to a pixel")


def training_the_denoiser(page):
    press(page, "#denoise", "Train")


SCENES = {
    dragging_a_filter: ("pictures.html", "#sliding"),
    training_filters: ("pictures.html", "#filters"),
    fooling_it: ("pictures.html", "#fool"),
    training_the_denoiser: ("pictures.html", "#denoise"),
}


def measure(browser, site_dir):
    with serve(site_dir) as url, opened(browser, url + "pictures.html") as page:
        for figure in ENDINGS:
            began = perf_counter()
            train(page, figure)
            seconds, shown = (
                perf_counter() - began,
                page.locator(f"{figure} .readouts").inner_text(),
            )
            print(f"{figure:<12}{seconds:>6.1f} s   {' '.join(shown.split())}")
    frames.measure(browser, site_dir, SCENES)
