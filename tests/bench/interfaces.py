"""How much of the engine's speed reaches a reader, and how soon a new network shows."""

from pathlib import Path

from bench.frames import frame_gaps, opened, press
from harness.hosting import serve
from harness.pages import python_on_page

WORKLOADS = (Path(__file__).parent / "workloads.py").read_text("utf-8")
LESSON = 'steps_a_second(Fit(WORKLOADS["2-8-8-1, 100"]))'

LINKS = {
    "as it opens": "",
    "2-8-8-1, 100": "networkShape=8,8&points=100&percTrainData=100&batchSize=all",
    "2-32×3-1, 1,000": "networkShape=32,32,32&points=1000&percTrainData=100&batchSize=all",
    "2-32×8-1, 10,000": f"networkShape={','.join(['32'] * 8)}&points=10000",
}
# The playground's own trainer for a link, with nothing drawn.
BARE_EPOCHS = """
import time
from fogwalk.playground.lab import Lab
from fogwalk.ui.host import Host
trainer = Lab(Host({link!r})).run
trainer.resume()
trainer = trainer.trainer
epochs, started = 0, time.perf_counter()
while time.perf_counter() < started + 3:
    trainer.run((epochs // 10 + 1) * len(trainer.batches))
    epochs += epochs // 10 + 1
epochs / (time.perf_counter() - started)
"""
PAGE_EPOCHS = """async () => {
    const shown = document.querySelector("[data-readout=epochs]").closest("[data-part]");
    const next = () => new Promise((resolve) => new MutationObserver(() => resolve([
        performance.now(), +document.querySelector("[data-readout=epochs]").textContent,
    ])).observe(shown, { subtree: true, childList: true, characterData: true }));
    const [start, first] = await next();
    await new Promise((resolve) => setTimeout(resolve, 4000));
    const [end, last] = await next();
    return (1000 * (last - first)) / (end - start);
}"""
FIRST_FRAME = """async (link) => {
    const frame = () => new Promise(requestAnimationFrame);
    const picture = () => [...document.querySelectorAll("canvas[data-part^='shading.']")]
        .map((canvas) => canvas.toDataURL()).join();
    const knobs = () => document.querySelector("[data-readout=knobs]").textContent;
    const before = [knobs(), picture()];
    const started = performance.now();
    location.hash = link;
    let [last, longest] = [started, 0];
    do {
        if (last - started > 10_000) throw new Error("The new network never showed.");
        await frame();
        await new Promise((resolve) => setTimeout(resolve)); // until that frame is drawn
        longest = Math.max(longest, performance.now() - last);
        last = performance.now();
    } while (knobs() === before[0] || picture() === before[1]);
    return [last - started, longest];
}"""


def in_a_cell(browser, url):
    with opened(browser, url) as page:
        cell = page.locator("#scratch")
        cell.get_by_role("textbox").fill(f"{WORKLOADS}\n{LESSON}")
        press(page, "#scratch", "Run")
        return float(cell.locator("[data-readout=output] pre").inner_text(timeout=60_000))


def in_the_playground(browser, url, link):
    with opened(browser, f"{url}playground.html#{link}&speed=max") as page:
        press(page, "body", "Train")
        page.wait_for_timeout(1500)
        return page.evaluate(PAGE_EPOCHS)


def row(name, seen, bare):
    print(f"{name:<40}{seen:>11,.0f}{bare:>11,.0f}{seen / bare:>10.0%}", flush=True)


def measure(browser, site_dir):
    with serve(site_dir) as url, browser.new_context() as context:
        wheels = [
            *site_dir.glob("assets/*/shared/*.whl"),
            *site_dir.glob("assets/*/playground/*.whl"),
        ]
        python = python_on_page(context.new_page(), url)
        bare = python_on_page(
            context.new_page(), url, [url + x.relative_to(site_dir).as_posix() for x in wheels]
        )
        python(WORKLOADS)
        print(f"{'Steps or epochs a second':<40}{'seen':>11}{'bare':>11}{'kept':>10}")
        row("fit in a cell, 2-8-8-1, 100", in_a_cell(browser, url), python(LESSON))
        for name, link in LINKS.items():
            seen = in_the_playground(browser, url, link)
            row(f"playground, {name}", seen, bare(BARE_EPOCHS.format(link=link)))

        print(f"\n{'A new network, in ms':<40}{'first frame':>12}{'longest frame':>15}")
        with opened(browser, url + "playground.html") as page:
            for layers, neurons, points in (2, 8, 500), (6, 8, 500), (3, 32, 500), (8, 32, 10_000):
                link = f"networkShape={','.join([str(neurons)] * layers)}&points={points}"
                first, longest = page.evaluate(FIRST_FRAME, link)
                page.evaluate("document.querySelector('[data-action$=train]').click()")
                longest = max(longest, *frame_gaps(page, seconds=2))
                press(page, "body", "Pause")
                name = f"{layers} × {neurons}, {points:,} points"
                print(f"{name:<40}{first:>12.0f}{longest:>15.0f}")
