"""Every figure, photographed in three engines. The pictures are left in screenshots/."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageFilter

from fogwalk.publish.table import entries

FOLDER = Path(__file__).parents[2] / "screenshots"
PATCHES = 24, 24  # so coarse that the setting of text hardly shows
MOST_DIFFERENCE = 60  # of 255, in any patch
FIGURES = 'await idle(); return [...document.querySelectorAll("figure[id]")].map(({ id }) => id);'
ALL_OF_A_PAGE = "main"


def photograph(window, place):
    box = window.run(f"await look({place!r}); return box({place!r});")
    return Image.open(BytesIO(window.screenshot())).convert("RGB").crop(box)


def difference(picture, other):
    patches = (each.resize(PATCHES, Image.Resampling.BOX) for each in (picture, other))
    blurred = (each.filter(ImageFilter.BoxBlur(1)) for each in patches)
    return max(most for _, most in ImageChops.difference(*blurred).getextrema())


def save_side_by_side(pictures, name):
    width, height = (max(sizes) for sizes in zip(*(each.size for each in pictures), strict=True))
    sheet = Image.new("RGB", ((width + 8) * len(pictures), height), "grey")
    for number, picture in enumerate(pictures):
        sheet.paste(picture, ((width + 8) * number, 0))
    FOLDER.mkdir(exist_ok=True)
    sheet.save(FOLDER / f"{name}.png")


@pytest.mark.parametrize("entry", entries(), ids=lambda entry: entry.key)
def test_every_figure_looks_alike(on_page, entry):
    def photograph_all(window):
        places = [f"#{name}" for name in window.run(FIGURES)] or [ALL_OF_A_PAGE]
        return {place: photograph(window, place) for place in places}

    albums, unlike = on_page(entry.file, photograph_all), {}
    for place in albums["chromium"]:
        pictures = [album[place] for album in albums.values()]
        save_side_by_side(pictures, f"{entry.key}-{place.lstrip('#')}")
        unlike[place] = max(difference(pictures[0], other) for other in pictures[1:])
    print(unlike)
    assert {place: by for place, by in unlike.items() if by > MOST_DIFFERENCE} == {}


def test_a_walk_looks_alike_and_a_smear_would_not(on_page):
    """WebKit swells the caps of a line with no length, which once blotted out every walk."""
    walk = """await press("#valley", "Reset", "Zigzag");
        for (let step = 0; step < 12; step++) await press("#valley", "Step");"""
    smear = """for (const path of document.querySelectorAll("#valley path")) {
        path.setAttribute("d", path.getAttribute("d").replaceAll("h.01", "h0"));
    }"""

    def after(window, script):
        window.run(script)
        return photograph(window, "#valley")

    taken = on_page("index.html", lambda window: (after(window, walk), after(window, smear)))
    walks, smeared = ({name: pair[n] for name, pair in taken.items()} for n in (0, 1))
    save_side_by_side([*walks.values(), smeared["webkit"]], "a-walk-and-a-smear")
    assert max(difference(walks["chromium"], each) for each in walks.values()) <= MOST_DIFFERENCE
    assert difference(walks["chromium"], smeared["webkit"]) > MOST_DIFFERENCE
