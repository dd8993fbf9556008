"""Time from navigation to running Python, beside a stock PyScript page."""

import gzip
import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from fogwalk.publish import runtime, wheel
from fogwalk.publish.files import read, zipped
from fogwalk.publish.tools import node_modules, pinned_wheels
from harness.hosting import SUB_PATH, serve
from harness.pages import wait_for_offline, wait_for_python

READING_MS = 1500  # Lets the browser finish with one visit, stock or not, before the next.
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
    paths = [urlsplit(address).path.removeprefix(f"/{SUB_PATH}") for address in addresses]
    return sum(len(gzip.compress((folder / path).read_bytes(), 6)) for path in paths)


def visits(browser, folder, path, keeps_offline):
    """A first visit in a fresh profile and three later ones, each in a new tab."""
    with serve(folder) as url, browser.new_context() as context:
        seconds = []
        for _ in range(4):
            page = context.new_page()
            note_when_ready(page)
            page.goto(url + path)
            wait_for_python(page)
            if not seconds:
                size = gzipped_bytes_before_ready(page, folder)
            seconds.append(page.evaluate("readyAt") / 1000)
            if keeps_offline:
                wait_for_offline(page)
            page.wait_for_timeout(READING_MS)
            page.close()
    return {"first": seconds[:1], "later": seconds[1:], "bytes": [size]}


def measure(browser, site_dir, rounds=3):
    """Print and return each page's medians: {name: {"first": s, "later": s, "bytes": n}}."""
    with TemporaryDirectory() as stock:
        write_stock_site(Path(stock))
        pages = {STOCK: (Path(stock), "index.html", False)}
        for page in sorted(site_dir.glob("*.html")):
            pages[page.name] = (site_dir, page.name, True)
        runs = {name: [] for name in pages}
        for _ in range(rounds):  # Taking turns spreads the machine's noise over all of them.
            for name, page in pages.items():
                runs[name].append(visits(browser, *page))
    results = {
        name: {key: median(number for row in rows for number in row[key]) for key in rows[0]}
        for name, rows in runs.items()
    }
    print(f"{'Start-up':<18}{'first visit':>20}{'later visit':>20}{'gzipped':>12}")
    for name, result in results.items():
        times = (
            f"{result[visit]:.2f} s ({result[visit] / results[STOCK][visit]:.0%})".rjust(20)
            for visit in ("first", "later")
        )
        print(f"{name:<18}{''.join(times)}{result['bytes'] / 1e6:>9.2f} MB")
    return results
