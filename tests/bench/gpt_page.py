"""Part 4 through its real page, at its default settings but for nanoGPT's held-back end.

It trains on the file that FOGWALK_SHAKESPEARE names, or else on the site's plays. With
FOGWALK_MINUTES set, it then trains on for that long, and prints the memory in use.
"""

import os
import time
from operator import sub
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from bench.frames import frame_gaps, opened, press
from bench.gpt import PEERS, PeerInPage, job_of, peer_speed
from bench.gpt_workloads import SIZES
from bench.memory import megabytes, renderers
from bench.training import page_with_peers
from fogwalk.lessons.gpt.figures.opening import MOST_TEXT_BYTES
from fogwalk.lessons.gpt.settings import STEPS
from harness.gpt_page import the_plays
from harness.hosting import serve
from harness.pages import readout

TARGETS = 1.88, 1.70
PATIENCE_MS = 600_000

# Presses Train, and notes the read-outs at each change until the run ends. It asks for no frames.
WATCH = """(steps) => new Promise((resolve) => {
    const figure = document.querySelector("#train");
    const read = (name) =>
        Number(figure.querySelector(`[data-readout=${name}]`).textContent.replaceAll(",", ""));
    const [began, notes] = [performance.now(), []];
    const watcher = new MutationObserver(() => {
        notes.push([(performance.now() - began) / 1000, read("tokens"), read("test-loss")]);
        if (read("steps") >= steps) resolve(notes, watcher.disconnect());
    });
    watcher.observe(figure.querySelector(".readouts"), { childList: true, subtree: true });
    figure.querySelector("[data-action='train.train']").click();
})"""

# From a press that is due at once, behind whatever the page is doing, to the frame that shows it.
PAUSE = """async () => {
    const [figure, began] = [document.querySelector("#train"), performance.now()];
    await new Promise(setTimeout);
    figure.querySelector("[data-action='train.pause']").click();
    const status = figure.querySelector("[role=status]");
    while (!status.textContent.startsWith("Paused")) await new Promise(requestAnimationFrame);
    return performance.now() - began;
}"""

NOTE_LONG_FRAMES = """{
    globalThis.longFrames = [];
    const note = (list) => longFrames.push(...list.getEntries().map((x) => Math.round(x.duration)));
    new PerformanceObserver(note).observe({ type: "long-animation-frame" });
}"""


def processor_seconds(session):
    """Of the page's own thread, and with its workers. A busy machine hardly changes these."""
    metrics = {x["name"]: x["value"] for x in session.send("Performance.getMetrics")["metrics"]}
    return metrics["ThreadTime"], metrics["ProcessTime"]


def whole_run(page, text):
    """Gives tokens a second, from the press of Train to the last step."""
    figure = page.locator("#train")
    figure.scroll_into_view_if_needed()
    if text:
        figure.get_by_label("Open a text file").set_input_files(text)
        expect(figure.locator(".source")).to_contain_text(Path(text).name, timeout=PATIENCE_MS)
    else:
        page.wait_for_timeout(4000)  # as the reader would, while the plays arrive
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")
    before, notes = processor_seconds(session), page.evaluate(WATCH, STEPS)
    seconds, tokens, loss = notes[-1]
    print(f"Part 4, on {text or 'the plays'}: {tokens:,} tokens in {seconds:.1f} s")
    for target in TARGETS:
        first = next((note for note in notes if note[2] <= target), None)
        when = "{:.1f} s, after {:,} tokens".format(*first) if first else "never"
        print(f"  held-back loss of {target:.2f}: {when}")
    print(f"  at the end, on all that is held back: {loss:.2f}")
    own, whole = map(sub, processor_seconds(session), before)
    print(f"  processor time: {whole:.1f} s, of which the page's own thread took {own:.1f}")
    return tokens / seconds


def smoothness(page):
    press(page, "#train", "Train")
    session = page.context.new_cdp_session(page)
    for slowdown in 4, 1:
        session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        gaps = frame_gaps(page, seconds=8)
        rate, longest = 1000 * len(gaps) / sum(gaps), gaps[-1]
        print(f"  frames a second, slowed {slowdown}×: {rate:.1f}; the longest {longest:.0f} ms")
    delays = []
    for _ in range(5):
        delays.append(page.evaluate(PAUSE))
        press(page, "#train", "Train")
        page.wait_for_timeout(1300)
    print(f"  Pause shows after {min(delays):.0f} to {max(delays):.0f} ms")


def memory(page, processes, minutes):
    for minute in range(1, minutes + 1):
        end = time.monotonic() + 60
        while time.monotonic() < end:
            press(page, "#train", "Train")  # which extends a run that has ended
            page.wait_for_timeout(2000)
        page.request_gc()
        steps = readout(page, "steps", "#train").inner_text()
        print(
            f"  minute {minute}: step {steps}, {megabytes(processes):.0f} MB resident", flush=True
        )


def large_text(browser, url, tokens):
    """The longest frame at each stage, with the largest text that the page takes."""
    content = the_plays().replace(b"'", "’".encode()) * 10  # beyond ASCII, as most texts are
    with (
        TemporaryDirectory() as folder,
        opened(browser, f"{url}gpt.html#tokens={tokens}") as page,
    ):
        (file := Path(folder, "large.txt")).write_bytes(content[:MOST_TEXT_BYTES])
        figure, patiently = page.locator("#train"), {"timeout": PATIENCE_MS}

        def until(stage, part, words):
            began = time.monotonic()
            expect(figure.locator(part).first).to_contain_text(words, **patiently)
            longest = page.evaluate("longFrames.splice(0).sort((a, b) => b - a).slice(0, 3)")
            print(f"  {stage:<10}{time.monotonic() - began:>6.1f} s   {longest or 'none'}")

        print(f"10 MB in {tokens}, with the longest frames over 50 ms")
        figure.scroll_into_view_if_needed()
        page.add_init_script(NOTE_LONG_FRAMES)
        page.evaluate(NOTE_LONG_FRAMES)
        figure.get_by_label("Open a text file").set_input_files(file)
        until("opening", ".source", file.name)
        until("counting", ".losses", "best counting")
        press(page, "#train", "Train")
        until("training", ".earlier", "Step 100")
        press(page, "#train", "Pause")
        with page.expect_download():
            press(page, "#train", "Save the model")
        until("saving", ".source", "Before you share")
        page.reload()
        until("reloading", ".source", file.name)


def fastest_peer(browser, site_dir):
    size = SIZES["2 × 64"]
    loss, job = job_of(size)
    with page_with_peers(browser, site_dir) as (page, _):
        speeds = {peer: peer_speed(PeerInPage(page, peer, job), loss) for peer in PEERS}
    peer = max(speeds, key=speeds.get)
    return peer, speeds[peer] * size.batch * size.context


def measure(browser, site_dir):
    before = renderers(browser)
    with serve(site_dir) as url, opened(browser, f"{url}gpt.html#holdBack=end") as page:
        ours = whole_run(page, os.environ.get("FOGWALK_SHAKESPEARE"))
        smoothness(page)
        memory(page, renderers(browser) - before, int(os.environ.get("FOGWALK_MINUTES", 0)))
    with serve(site_dir) as url:
        for tokens in "letters", "pieces":
            large_text(browser, url, tokens)
    peer, theirs = fastest_peer(browser, site_dir)
    print(f"  tokens a second: {ours:,.0f}, beside {theirs:,.0f} for {peer}: {ours / theirs:.1f}×")
