"""Part 5 on the real page: seconds for each figure to make its point, and for one round."""

from bench.frames import opened, press
from harness.hosting import serve

# Presses a button. Gives the time and the round that is on show at each frame, until it rests.
WATCH = """async (figure, label) => {
    const status = figure.querySelector("[role=status]");
    const round = () => Number(figure.querySelector("[aria-label=Round]")?.ariaValueText ?? 0);
    const frames = [];
    const note = async () => frames.push([await new Promise(requestAnimationFrame), round()]);
    await note();
    [...figure.querySelectorAll("button")].find((x) => x.textContent === label).click();
    while (!status.textContent.endsWith("…")) await note();
    while (status.textContent.endsWith("…")) await note();
    return frames;
}"""

RUNS = [  # a figure, what to choose first, and its button
    ("#chat", None, "Train"),
    ("#caution", None, "Train"),
    ("#thumbs", None, "Invent names"),
    ("#gaming", "Tight", "Train"),
    ("#working", "Answer at once", "Train"),
    ("#working", "Show the working", "Train"),
    ("#reward", None, "Train"),
    ("#calculator", None, "Train"),
    ("#slant", None, "Train"),
]


def report(page, figure, choice, label):
    page.locator(figure).scroll_into_view_if_needed()
    if choice:
        press(page, figure, choice, "radio")
    frames = page.locator(figure).evaluate(WATCH, label)
    seconds = (frames[-1][0] - frames[0][0]) / 1000
    began = {number: time for time, number in reversed(frames) if number}
    first, last = min(began, default=0), max(began, default=0)
    a_round = f"{(began[last] - began[first]) / (last - first):.0f} ms" if last > first else ""
    name = f"{figure} {choice or ''}"
    print(f"{name:<28}{seconds:>8.1f} s{len(frames) / seconds:>18.1f}{a_round:>10}", flush=True)


def measure(browser, site_dir):
    print(f"{'Part 5':<28}{'takes':>10}{'frames a second':>18}{'a round':>10}")
    with serve(site_dir) as url, opened(browser, url + "assistant.html") as page:
        for run in RUNS:
            report(page, *run)
