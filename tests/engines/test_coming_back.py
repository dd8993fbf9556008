"""Browsers that are really ended and started again, on the profile that they wrote.

WebKit is left out, since under automation it keeps no profile.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from fogwalk.publish import output, website
from harness.engines import as_file, side_by_side, visit
from harness.hosting import serve
from harness.playground import BIRDS

ENGINES = "chromium", "firefox"
LAST_RELEASE = "a2412aa"

TAKE_UPDATE = """await says("#offline-note", "newer version", 280);"""
CACHES = 'return (await caches.keys()).map((name) => name.split(" ")[0]).sort();'
FILL_IN_EVERYTHING = """await idle();
for (const field of document.querySelectorAll("[data-keep]")) {
    if (field.type === "radio") field.click();
    else type(field, `${field.value} # zoë`);
}
await idle();"""
FIELDS = """await idle();
const fields = [...document.querySelectorAll("[data-keep]")];
const filled = fields.filter((each) => each.type !== "radio" || each.checked);
return Object.fromEntries(filled.map((each) => [each.dataset.keep, each.value]));"""


def paused(place, steps):
    return f"""await look("{place}");
        await press("{place}", "Train");
        await until(() => number("{place}", "steps") > {steps});
        await press("{place}", "Pause");
        await settled("{place}");"""


# What a reader does on each page, and the read-outs that must then come back.
USES = {
    "index.html": (
        """type(document.querySelector("#scratch textarea"), "print('before a reset')");
        await press("#scratch", "Reset");
        await until(() => !document.querySelector("#scratch textarea").value.includes("before a"));
        type(document.querySelector("#scratch textarea"), "print('after it')");
        await fill("#fare", "Starting fee", 4.5);
        await stepTo("#lumpy", 3);
        await stepTo("#network", 4);""",
        {"#fare": "loss", "#lumpy": "loss", "#network": "steps loss accuracy"},
    ),
    "tokens.html": (
        paused("#learned-counts", 0) + paused("#letter-map", 0),
        {"#pieces": "real-tokens", "#learned-counts": "steps loss", "#letter-map": "steps loss"},
    ),
    "attention.html": (paused("#recall", 0), {"#recall": "steps accuracy"}),
    "gpt.html#blocks=1&width=16": (
        paused("#train", 30)
        + f"""await fill("#train", "Open a text file", {as_file("birds.txt", BIRDS.encode())});
        await says("#train", "birds.txt");"""
        + paused("#train", 30),
        {"#train": "steps tokens knobs train-loss test-loss"},
    ),
    "training.html": (
        'await fill("#overfit", "Bends", 5);' + paused("#workshop", 0),
        {"#overfit": "train-loss test-loss", "#workshop": "steps accuracy"},
    ),
    "playground.html#dataset=drawn": (
        f"""for (const key of ["ArrowUp", "ArrowRight", "ArrowRight"]) {{
            const pen = document.querySelector("[data-keys='pen.move']");
            pen.dispatchEvent(new KeyboardEvent("keydown", {{ key, bubbles: true }}));
            pen.click();
            await rest(200);
        }}
        await until(() => number("main", "rows") === 3);
        await fill("main", "Open a data file", {as_file("birds.csv", BIRDS.encode())});
        await until(() => number("main", "left-out") > 0);
        await stepTo("#bench", 4, "epochs");""",
        {"main": "rows epochs train-loss test-loss"},
    ),
}
LISTED = [
    "print('before a reset')",
    "print('after it')",
    "A GPT on “Shakespeare’s plays”",
    "A GPT on “birds.txt”",
    "The table “birds.csv”",
    "A network on “birds.csv”",
]


def read(window, readouts):
    script = f"""const shown = {{}};
        for (const [place, names] of Object.entries({json.dumps(readouts)})) {{
            await look(place);
            await settled(place);
            shown[place] = names.split(" ").map((name) => readout(place, name));
        }}
        return shown;"""
    return window.run(FIELDS) | window.run(script)


def build_last_release(folder):
    """With its own code."""
    archive = ["git", "-C", Path(__file__).parents[2], "archive", LAST_RELEASE]
    folder.mkdir()
    subprocess.run(["tar", "-xC", folder], input=subprocess.check_output(archive), check=True)
    build = [sys.executable, "-m", "fogwalk.publish", "build", "--out", folder / "dist"]
    subprocess.run(build, env=os.environ | {"PYTHONPATH": str(folder / "pysrc")}, check=True)
    return folder / "dist"


def test_a_profile_of_the_last_release_opens_whole(site_dir, tmp_path):
    def use(window):
        left = {}
        for link, (script, readouts) in USES.items():
            visit(window, url + link)
            window.run(FILL_IN_EVERYTHING + script)
            left[link] = read(window, readouts)
        window.run("await until(() => state.offline);")
        window.open("about:blank")
        return left

    def update(window):
        window.open(url + "glossary.html")
        window.run(TAKE_UPDATE)

    def look_at_my_work(window):
        """Before any page has opened its own records."""
        visit(window, url + "work.html")
        return window.run('await says("#items", "Part 1"); return text("#items");')

    def reopen(window):
        found = {}
        for link, (_, readouts) in USES.items():
            if link.startswith("playground"):
                visit(window, url + link)
                window.run('await until(() => number("main", "rows") === 3);')
                window.run("""const name = "Bring back: A network on “birds.csv”";
                    document.querySelector(`[aria-label^="${name}"]`).click();""")
            else:
                visit(window, url + link.partition("#")[0])
            found[link] = read(window, readouts)
            assert window.run("return window.problems;") == []
        assert window.run(CACHES) == ["fogwalk"]
        return found

    with (
        serve(build_last_release(tmp_path / "old")) as url,
        side_by_side(tmp_path, ENGINES) as each,
    ):
        left = each(use)
    with side_by_side(tmp_path, ENGINES) as each:
        with serve(site_dir, port=urlsplit(url).port):
            each(update)
        for engine, listed in each(look_at_my_work).items():
            assert [thing for thing in LISTED if thing not in listed] == [], (engine, listed)
        for engine, found in each(reopen).items():
            changed = [
                (link, name, value, found[link].get(name))
                for link, was in left[engine].items()
                for name, value in was.items()
                if found[link].get(name) != value
            ]
            assert not changed, f"{engine}: {changed}"


def test_the_copy_the_work_and_the_model_outlast_a_restart_and_a_release(site_dir, tmp_path):
    def use(window):
        visit(window, url + "real.html")
        assert window.run("return loadModel();") == ""
        visit(window, url)
        window.run("""await until(() => state.offline);
            await runCell("scratch", "6 * 7", "42");""")
        return window.run('return stepTo("#network", 4);')  # and the browser is closed on it

    def come_back(window):
        visit(window, url)
        window.run("""await press("#scratch", "Run");
            await says("#scratch [data-readout=output]", "42");""")
        return window.run('await look("#network"); return settled("#network");')

    def load_in_the_next_release(window):
        visit(window, url + "real.html")
        window.run("await until(() => state.offline);")
        assert window.run("return state.version;") in (later / "service-worker.js").read_text()
        assert window.run(CACHES) == ["fogwalk", "fogwalk-model"]
        assert window.run("return loadModel();") == ""

    with serve(site_dir) as url, side_by_side(tmp_path, ENGINES) as each:
        left = each(use)
    output.write(website.build(answers=False, has_model=True), later := tmp_path / "later")
    with side_by_side(tmp_path, ENGINES) as each:
        assert each(come_back) == left
        with serve(later, port=urlsplit(url).port):
            each(lambda window: (window.open(url + "glossary.html"), window.run(TAKE_UPDATE)))
        each(load_in_the_next_release)
