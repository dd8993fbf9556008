"""Part 6 on the real page, with the real model: its waits, its speed and its frames a second."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from bench.frames import opened
from bench.memory import megabytes, renderers
from fogwalk.publish import model, output
from harness.figures import Figure
from harness.hosting import serve
from harness.pages import reload

# Presses Send, and Stop after so many tokens. Gives when each thing showed, in milliseconds.
CHAT = """async (most) => {
    const frame = () => new Promise(requestAnimationFrame);
    const written = () => +document.querySelector("#chat [data-readout=written]").textContent;
    const press = (verb) => document.querySelector(`[data-action='chat.${verb}']`).click();
    const status = document.querySelector("#chat [role=status]");
    const isWorking = () => status.textContent.includes("Working");
    const sent = (press("send"), performance.now());
    do await frame(); while (!written());
    const first = performance.now(), before = written();
    let frames = 0;
    for (; written() < most && isWorking(); frames++) await frame();
    const last = performance.now(), tokens = written() - before;
    press("stop");
    do await frame(); while (isWorking());
    const seconds = (last - first) / 1000;
    return [first - sent, tokens / seconds, frames / seconds, performance.now() - last];
}"""


def seconds_to(page, button, done):
    start = perf_counter()
    page.get_by_role("button", name=button, exact=True).click()
    page.locator(done).wait_for(state="attached", timeout=600_000)
    return perf_counter() - start


def measure(browser, site_dir):
    with TemporaryDirectory() as folder:
        site = Path(shutil.copytree(site_dir, Path(folder, "site")))
        for name, content in model.build().items():
            output.replace(site / name, content)
        with serve(site) as url, opened(browser, url + "real.html") as page:
            report(page)


def report(page):
    load = "Load the model", "html[data-model=ready]"
    before = megabytes(renderers(page.context.browser))
    rows = {"download from loopback and open, s": seconds_to(page, *load)}
    rows["added to the tab, MB"] = megabytes(renderers(page.context.browser)) - before
    reload(page)
    page.wait_for_timeout(3000)  # while a reader finds the button
    rows["ready from the stored copy, s"] = seconds_to(page, *load)
    chat = Figure(page, "#chat")
    chat.press("New chat")
    chat.control("textbox", "Message").fill("Tell me a long story.")
    page.wait_for_timeout(1000)
    names = "first word, ms", "tokens a second", "frames a second", "Stop shows, ms"
    rows |= zip(names, page.evaluate(CHAT, 150), strict=True)
    tuned = "#tune [role=status]:has-text('on your device')"
    rows["tuning, with both replies, s"] = seconds_to(page, "Tune", tuned)
    print("Part 6")
    for name, number in rows.items():
        print(f"{name:<38}{number:>8.1f}")
