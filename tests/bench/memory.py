"""The memory of each page's process through ten minutes of training. Runs only when named."""

import subprocess
from contextlib import ExitStack

from bench.frames import opened, press
from harness.hosting import serve

MINUTES = 10
PAGES = {"index.html": "#network", "playground.html#speed=max": "main"}


def renderers(browser):
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return {process["id"] for process in processes if process["type"] == "renderer"}


def megabytes(processes):
    command = ["ps", "-o", "rss=", "-p", ",".join(map(str, processes))]
    return max(map(int, subprocess.check_output(command).split())) / 1024


def measure(browser, site_dir):
    with serve(site_dir) as url, ExitStack() as stack:
        pages = {}
        for path, figure in PAGES.items():
            before = renderers(browser)
            page = stack.enter_context(opened(browser, url + path))
            press(page, figure, "Train")
            pages[page] = renderers(browser) - before
        print(f"{'Resident MB':<12}" + "".join(f"{path:>28}" for path in PAGES))
        for minute in range(1, MINUTES + 1):
            page.wait_for_timeout(60_000)
            for each in pages:
                each.request_gc()
            sizes = "".join(f"{megabytes(processes):>28.0f}" for processes in pages.values())
            print(f"minute {minute:<5}{sizes}", flush=True)
