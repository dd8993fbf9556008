"""Part 3 on the real page: seconds to discover the trick, the heads' response to a key, frames."""

from statistics import median

from bench.frames import dragging, frame_gaps, opened, press
from bench.tokens import play_scenes, sliding, training
from harness.hosting import serve

SEEDS, TYPED = 10, "ter.\nWhat light is that which breaks upon the hill?"

# Presses Train, and gives the seconds and steps until 95% shows, or nothing if it never does.
DISCOVER = """async (figure) => {
    const read = (name) => Number(figure.querySelector(`[data-readout=${name}]`).textContent);
    const status = figure.querySelector("[role=status]");
    const began = performance.now();
    figure.querySelector("[data-action$='.train']").click();
    while (read("accuracy") < 95) {
        if (status.textContent.startsWith("Done")) return null;
        await new Promise(requestAnimationFrame);
    }
    return [(performance.now() - began) / 1000, read("steps")];
}"""

# Types a letter, and gives the milliseconds until the frame after the grids have changed.
TYPE = """async (figure, letter) => {
    const [box, grids] = ["textarea", ".heads"].map((part) => figure.querySelector(part));
    const changed = new Promise((resolve) => {
        const watcher = new MutationObserver(() => resolve(watcher.disconnect()));
        watcher.observe(grids, { subtree: true, childList: true, attributes: true });
    });
    const began = performance.now();
    box.value += letter;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    await changed;
    await new Promise(requestAnimationFrame);
    return performance.now() - began;
}"""


def dragging_the_query(page, figure):
    return frame_gaps(page, dragging(page, f"{figure} .handle"))


SCENES = [
    (sliding, "#far"),
    (dragging_the_query, "#lookup"),
    (training, "#mask"),
    (training, "#recall"),
    *((sliding, figure) for figure in ("#heads", "#block")),
]


def discoveries(page):
    press(page, "#recall", "Two blocks", "radio")
    for _ in range(SEEDS):
        page.locator("#recall").get_by_text("Not trained yet").wait_for()
        yield page.locator("#recall").evaluate(DISCOVER)
        press(page, "#recall", "Reset")


def measure(browser, site_dir):
    with serve(site_dir) as url, opened(browser, url + "attention.html") as page:
        heads = page.locator("#heads")
        heads.scroll_into_view_if_needed()
        heads.evaluate(TYPE, " ")  # waits for the model
        waits = [heads.evaluate(TYPE, letter) for letter in TYPED]
        print(f"#heads follow a key in {median(waits):.0f} ms, and at worst in {max(waits):.0f}")
        found = list(discoveries(page))
    quick = sum(1 for each in found if each and each[0] <= 15)
    print(f"#recall reaches 95% within 15 s from {quick} of {SEEDS} seeds")
    print(*(f"{each[0]:.1f} s (step {each[1]})" if each else "never" for each in found), sep=", ")
    play_scenes(browser, site_dir, "Part 3", "attention.html", SCENES)
