"""Time from navigation to running Python, beside a stock PyScript page."""

import gzip
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from fogwalk.publish import runtime, wheel
from fogwalk.publish.files import read, zipped
from fogwalk.publish.table import entries
from fogwalk.publish.tools import node_modules, pinned_wheels
from harness.hosting import SUB_PATH
from harness.pages import wait_for_offline, wait_for_python

READING_MS = 300  # Lets the browser finish with one visit, stock or not, before the next.
VISITS = "first visit", "second visit", "third visit"
STOCK = "stock PyScript"
STOCK_PAGE = """<!doctype html>
<html data-python="loading">
<link rel="icon" href="data:,">
<script type="module" src="pyscript/core.js"></script>
<script type="py"
  config='{"interpreter": "./pyodide/pyodide.mjs", "packages": ["./small-1-py3-none-any.whl"]}'>
import small
from pyscript import document
document.documentElement.dataset.python = "ready"
</script>
</html>
"""


def write_stock_site(folder):
    """PyScript and Pyodide as npm has them, loading a one-line wheel through micropip."""
    shutil.copytree(node_modules() / "@pyscript/core/dist", folder / "pyscript")
    shutil.copytree(node_modules() / "pyodide", folder / "pyodide")
    # npm has no wheels, and PyPI's micropip is not the one that the stock lock file names.
    [micropip] = pinned_wheels().glob("micropip-*")
    shutil.copy(micropip, folder / "pyodide")
    lock = runtime.lock_file(read(pinned_wheels(), micropip.name)).replace(b'["stdlib"]', b"[]")
    (folder / "pyodide/pyodide-lock.json").write_bytes(lock)
    small = wheel.with_metadata("small", "1", {"small.py": b"ANSWER = 42\n"})
    (folder / "small-1-py3-none-any.whl").write_bytes(zipped(small))
    (folder / "index.html").write_text(STOCK_PAGE)


def note_when_ready(page):
    page.add_init_script(
        """new MutationObserver(() => {
          if (document.documentElement.dataset.python === "ready") {
            window.readyAt ??= performance.now();
          }
        }).observe(document, { subtree: true, attributeFilter: ["data-python"] });"""
    )


def gzipped_bytes_before_ready(page, folder):
    addresses = page.evaluate(
        """[location.href, ...performance.getEntriesByType("resource")
            .filter((entry) => entry.startTime < readyAt).map((entry) => entry.name)]"""
    )
    paths = [urlsplit(address).path[1:].removeprefix(SUB_PATH) for address in addresses]
    return gzipped_bytes((folder / path).read_bytes() for path in paths)


def gzipped_bytes(contents):
    return sum(map(gzipped_size, contents))


@cache
def gzipped_size(content):
    return len(gzip.compress(content, 6))


@contextmanager
def plain_server(folder):
    command = [sys.executable, "-u", "-m", "http.server", "0", "-b", "127.0.0.1", "-d", folder]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, **streams) as server:
        try:
            yield re.search(r"http://\S+/", server.stdout.readline())[0]
        finally:
            server.terminate()


def visits(browser, url, folder, keeps_offline=True):
    """Seconds for three visits in a fresh profile, each in a new tab, and the first's bytes."""
    with browser.new_context() as context:
        context.new_page().wait_for_timeout(READING_MS)  # A window, for the tabs to open in.
        seconds = []
        for visit in VISITS:
            page = context.new_page()
            note_when_ready(page)
            page.goto(url)
            wait_for_python(page)
            if not seconds:
                size = gzipped_bytes_before_ready(page, folder)
            seconds.append(page.evaluate("readyAt") / 1000)
            if visit != VISITS[-1]:
                if keeps_offline:
                    wait_for_offline(page)
                page.wait_for_timeout(READING_MS)
                page.close()
    return [*seconds, size]


def print_row(name, runs, stock_runs):
    ours, stock = ([*map(median, zip(*rows, strict=True))] for rows in (runs, stock_runs))
    times = (f"{ours[n]:.2f} s ({ours[n] / stock[n]:.0%})".rjust(18) for n in range(len(VISITS)))
    print(f"{name:<18}{''.join(times)}{ours[-1] / 1e6:>9.2f} MB", flush=True)


def measure(browser, site_dir):
    """Each page goes once before the stock page and once after, so both meet the same noise."""
    print(f"{'Start-up':<18}{''.join(f'{visit:>18}' for visit in VISITS)}{'gzipped':>12}")
    with TemporaryDirectory() as folder:
        write_stock_site(stock_dir := Path(folder))
        with plain_server(site_dir) as url, plain_server(stock_dir) as stock_url:
            stock = []
            for file in [entry.file for entry in entries() if entry.program]:
                before = visits(browser, url + file, site_dir)
                stock.append(visits(browser, f"{stock_url}index.html", stock_dir, False))
                print_row(file, [before, visits(browser, url + file, site_dir)], stock[-3:])
    print_row(STOCK, stock, stock)
    print(f"The offline copy is {gzipped_bytes(read(site_dir).values()) / 1e6:.1f} MB gzipped.")
