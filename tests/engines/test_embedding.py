"""A figure in a teacher's own page, on another site, with the frame that we suggest."""

import html
import re

import pytest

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
OVER_THE_CAPTION = """const caption = document.querySelector(".alone figcaption");
caption.scrollIntoView({ block: "end" });
await rest(400);
const lines = new Range();
lines.selectNodeContents(caption);
const spots = [...lines.getClientRects()].filter(({ width }) => width > 4).flatMap((line) =>
    [line.left + 2, line.right - 2].map((x) => [x, (line.top + line.bottom) / 2]));
const notes = [...document.querySelectorAll(".site-notes > *")]; // They let the pointer through.
const topmost = ([x, y]) => notes.find((note) => {
    const { left, right, top, bottom } = note.getBoundingClientRect();
    return note.checkVisibility() && left < x && x < right && top < y && y < bottom;
}) ?? document.elementFromPoint(x, y);
const covers = spots.map(topmost).filter((each) => !caption.contains(each));
return [spots.length, covers.map((each) => each?.outerHTML.slice(0, 99))];"""


def suggested_frame(site_dir, address):
    sample = re.search(
        "&lt;iframe.*?&lt;/iframe&gt;", (site_dir / "teachers.html").read_text("utf-8")
    )
    return re.sub('src=".*?" width', f'src="{address}" width', html.unescape(sample[0]))


@pytest.mark.parametrize("link", TRAINS)
def test_it_trains_on_another_site_and_nothing_covers_its_caption(
    in_each, site_dir, tmp_path, link
):
    def use(window):
        window.open(school.replace("127.0.0.1", "localhost"))
        window.enter_frame()
        window.run('listen(); await until(() => state.python === "ready");')
        shown = window.run(TRAINS[link])
        spots, covers = window.run(OVER_THE_CAPTION)
        assert spots and not covers
        assert window.run("return window.problems;") == []
        return shown

    with serve(site_dir) as url, serve(tmp_path) as school:
        frame = suggested_frame(site_dir, url + link)
        column = f'<!doctype html><div style="width: 700px">{frame}</div>'
        (tmp_path / "index.html").write_text(column, "utf-8")
        shown = in_each(use)
    assert shown["chromium"] and shown == dict.fromkeys(shown, shown["chromium"])
