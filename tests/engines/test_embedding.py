"""A figure in a teacher's own page, on another site, with the frame that we suggest."""

import html
import re

import pytest

from harness.engines import side_by_side
from harness.hosting import serve

TRAINS = {
    "index.html?figure=valley": """await press("#valley", "Reset");
        return stepTo("#valley", 5);""",
    "attention.html?figure=recall": """await look("#recall");
        await press("#recall", "Train");
        await until(() => number("#recall", "steps") > 0);
        await until(() => !text("#recall [role=status]").startsWith("Training"), 240);
        return settled("#recall");""",
    "gpt.html?figure=train#blocks=1&width=16": """await idle();
        await press("#train", "Train");
        await until(() => number("#train", "steps") > 50);
        await press("#train", "Pause");
        return [readout("#train", "knobs")];""",
}
OVER_THE_CAPTION = """await rest(500);
scrollTo(0, document.documentElement.scrollHeight);
for (const note of document.querySelectorAll(".site-notes *")) note.style.pointerEvents = "auto";
await frame();
const spots = spotsOn(".alone figcaption", 10);
const covers = spots.map((spot) => document.elementFromPoint(...spot))
    .filter((each) => !each.closest("figcaption"));
return [spots.length, covers.map((each) => each.outerHTML.slice(0, 99))];"""
DRAG_UP = """await look("#fare");
const middle = (spots) => [0, 1].map((n) => spots.reduce((sum, x) => sum + x[n], 0) / spots.length);
const [clientX, from] = middle(spotsOn(".handle.bias", 6));
const plot = document.querySelector("#fare .plot");
plot.setPointerCapture = () => {}; // which refuses a pointer that a script has made
for (const [kind, rise] of [["down", 0], ["move", 45], ["move", 90], ["up", 90]]) {
    const event = new PointerEvent(`pointer${kind}`, {
        clientX, clientY: from - rise, bubbles: true,
    });
    document.querySelector(".handle.bias").dispatchEvent(event);
    await settled("#fare");
}
return from - middle(spotsOn(".handle.bias", 6))[1];"""


def suggested_frame(site_dir, address):
    sample = re.search(
        "&lt;iframe.*?&lt;/iframe&gt;", (site_dir / "teachers.html").read_text("utf-8")
    )
    return re.sub('src=".*?" width', f'src="{address}" width', html.unescape(sample[0]))


@pytest.fixture(scope="module")
def in_each(tmp_path_factory):
    """Browsers of its own: the others must stay on the site, for WebKit's service worker."""
    with side_by_side(tmp_path_factory.mktemp("profiles")) as in_each:
        yield in_each


@pytest.fixture
def embedded(in_each, site_dir, tmp_path):
    """Gives what each of some scripts finds inside the frame, in every engine."""

    def run(link, *scripts, style="width: 700px"):
        def use(window):
            window.open(school.replace("127.0.0.1", "localhost"))
            window.enter_frame()
            window.run('listen(); await until(() => state.python === "ready");')
            found = [window.run(script) for script in scripts]
            assert window.run("return window.problems;") == []
            return found

        with serve(site_dir) as url, serve(tmp_path) as school:
            frame = suggested_frame(site_dir, url + link)
            column = f"<!doctype html><style>iframe {{ {style} }}</style>{frame}"
            (tmp_path / "index.html").write_text(column, "utf-8")
            return in_each(use)

    return run


@pytest.mark.parametrize("link", TRAINS)
def test_it_trains_on_another_site_and_nothing_covers_its_caption(embedded, link):
    found = embedded(link, TRAINS[link], OVER_THE_CAPTION)
    for engine, (shown, (spots, covers)) in found.items():
        assert shown and shown == found["chromium"][0], engine
        assert spots and not covers, engine


def test_a_handle_follows_the_pointer_in_a_figure_that_is_scaled_to_fit(embedded):
    zoom = 'return +document.querySelector(".alone").style.zoom;'
    found = embedded("index.html?figure=fare", zoom, DRAG_UP, style="width: 1250px; height: 860px")
    for engine, (scale, rise) in found.items():
        assert scale > 1.1 and rise == pytest.approx(90, abs=6), engine
