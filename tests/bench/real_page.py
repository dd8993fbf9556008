"""Part 6 on the real page, with the real model: its waits, its speed and its frames a second.

With FOGWALK_MINUTES set, it then chats for that long, and prints the memory in use.
"""

import os
import shutil
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from bench.frames import opened
from bench.memory import megabytes, renderers
from fogwalk.publish import model, output
from harness.figures import Figure
from harness.hosting import serve
from harness.pages import reload

INSTRUMENTS = "memory", "shots", "invention", "map", "heads", "journey", "swap", "prejudice"
LIVE = "[role=status]:has-text('on your device')"
NOTES = "The fog lay on the river, and the ferry did not sail until the bell had rung. " * 25
TURNS_TO_A_CHAT = 8  # of which the last few are past the 2,048 tokens that it holds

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


def seconds_to(within, button, done):
    start = perf_counter()
    within.get_by_role("button", name=button, exact=True).click()
    within.locator(done).wait_for(state="attached", timeout=600_000)
    return perf_counter() - start


def measure(browser, site_dir):
    with TemporaryDirectory() as folder:
        site = Path(shutil.copytree(site_dir, Path(folder, "site")))
        for name, content in model.build().items():
            output.replace(site / name, content)
        with serve(site) as url, opened(browser, url + "real.html") as page:
            report(page, int(os.environ.get("FOGWALK_MINUTES", 0)))


def report(page, minutes):
    def resident():
        page.request_gc()
        return megabytes(renderers(page.context.browser))

    def show(name, number):
        print(f"{name:<42}{number:>8.1f}", flush=True)

    print("Part 6")
    load, before = ("Load the model", "html[data-model=ready]"), resident()
    show("download from loopback and open, s", seconds_to(page, *load))
    show("added to the tab, MB", resident() - before)
    chat = Figure(page, "#chat")
    chat.press("New chat")
    chat.control("textbox", "Message").fill("Tell me a long story.")
    page.wait_for_timeout(1000)
    names = "first word, ms", "tokens a second", "frames a second", "Stop shows, ms"
    for row in zip(names, page.evaluate(CHAT, 150), strict=True):
        show(*row)
    seconds = sum(seconds_to(page.locator(f"#{name}"), "Ask", LIVE) for name in INSTRUMENTS)
    show("asking every instrument once, s", seconds)
    show("added by then, MB", resident() - before)
    show("tuning, with both replies, s", seconds_to(page.locator("#tune"), "Tune", LIVE))
    show("added by then, MB", resident() - before)
    for minute, turns, dropping in chatting(chat, minutes):
        name = f"minute {minute}: {turns} turns, {dropping} past its limit"
        show(f"{name}, MB", resident() - before)
    reload(page)
    page.wait_for_timeout(3000)  # while a reader finds the button
    show("ready from the stored copy, s", seconds_to(page, *load))


def chatting(chat, minutes):
    """After each minute: the turns so far, and those for which older ones had to be dropped."""
    began, minute, dropping = perf_counter(), 1, 0
    for turn in count(1):
        if minute > minutes:
            return
        chat.control("textbox", "Message").fill(f"Day {turn}. {NOTES}Go on with this story.")
        chat.press("Send")
        chat.says("Working")
        chat.root.locator(LIVE).wait_for(timeout=600_000)
        dropping += "not shown the oldest" in chat.root.get_by_role("status").inner_text()
        if turn % TURNS_TO_A_CHAT == 0:
            chat.press("New chat")
        if perf_counter() - began > 60 * minute:
            yield minute, turn, dropping
            minute += 1
