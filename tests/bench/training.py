"""Steps a second in one browser page: `fit` beside ConvNetJS, TensorFlow.js and jax-js."""

import shutil
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.workloads import WORKLOADS, race
from fogwalk.publish.cache import cached
from fogwalk.publish.files import read
from fogwalk.publish.tools import find, run
from harness.hosting import serve
from harness.pages import python_on_page

HERE = Path(__file__).parent
PEERS = "ConvNetJS", "TF.js", "jax-js"


def peers_folder():
    sources = read(HERE / "peers", "*.js*")

    def bundle(folder):
        for name, content in sources.items():
            (folder / name).write_bytes(content)
        run("fetch the peers", find("npm"), "ci", "--no-audit", "--no-fund", folder=folder)
        options = "peers.js", "--bundle", "--format=esm", "--outdir=page"
        run("bundle the peers", find("npx"), "esbuild", *options, folder=folder)
        for file in folder.glob("node_modules/@tensorflow/tfjs-backend-wasm/dist/*.wasm"):
            shutil.copy(file, folder / "page")

    return cached("peers", sources, bundle) / "page"


class InPage:
    """An entry that lives in the page, and is timed from here."""

    def __init__(self, page, peer, work):
        job = work._asdict() | {
            "points": work.points,
            "weights": work.weights,
            "batch": work.batch or work.count,
        }
        self.entry = page.evaluate_handle("([peer, job]) => peers[peer](job)", [peer, job])

    def train(self, steps):
        self.entry.evaluate("(entry, steps) => entry.train(steps)", steps)

    def loss(self):
        return self.entry.evaluate("(entry) => entry.loss()")


class OursInPage:
    """Timed from here too. `code` makes the entry."""

    def __init__(self, python, code):
        self.python = python
        python(f"ours = {code}")

    def train(self, steps):
        self.python(f"ours.train({steps}); None")

    def loss(self):
        return self.python("ours.loss()")


@contextmanager
def page_with_peers(browser, site_dir):
    """A page with the peers loaded, and a function that runs Python in it.

    Take a new one for each job. jax-js leaves an instance of a module behind for each kernel that
    it runs, and a later run can lose a second to its garbage.
    """
    with TemporaryDirectory() as folder:
        for source in site_dir, peers_folder():
            shutil.copytree(source, folder, dirs_exist_ok=True)
        with serve(Path(folder)) as url, browser.new_context() as context:
            page = context.new_page()
            python = python_on_page(page, url)
            python((HERE / "workloads.py").read_text("utf-8"))
            page.evaluate("(url) => import(url)", url + "peers.js")
            yield page, python


def measure(browser, site_dir):
    heads = "".join(f"{name:>11}" for name in ("fit", *PEERS, "ratio"))
    print(f"{'Steps a second, in the browser':<32}{heads}", flush=True)
    for name, work in WORKLOADS.items():
        with page_with_peers(browser, site_dir) as (page, python):
            fit = OursInPage(python, f"Fit(WORKLOADS[{name!r}])")
            fit.seconds = 2  # since each of its runs compiles, and no peer's does
            ours, *theirs = race([fit, *(InPage(page, peer, work) for peer in PEERS)], 0.4, 3)
        speeds = "".join(f"{speed:>11,.{int(speed < 100)}f}" for speed in (ours, *theirs))
        print(f"{name:<32}{speeds}{ours / max(theirs):>10.1f}×", flush=True)
