"""Works the side trip Pictures as a reader would."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from harness.figures import NO_MOTION, PHONE, SMALLEST_TEXT, Figure
from harness.pages import bad_numbers, reload

ORIENTATION, QUARTER_TURN = 0x0112, 6  # in a photo's metadata


def photo(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return {"name": f"photo.{kind.lower()}", "mimeType": "image/*", "buffer": file.getvalue()}


def test_photos_as_people_bring_them(visit):
    sliding = Figure(visit("pictures.html"), "#sliding")
    opener, pixels = (
        sliding.root.get_by_label("Open a photo"),
        sliding.root.locator(".pixel-numbers"),
    )

    def near_the_top(file):
        opener.set_input_files(file)
        return expect(pixels.locator("span").nth(4))

    sideways, metadata = Image.new("L", (8000, 6000)), Image.Exif()
    sideways.paste(255, (0, 0, 3800, 6000))  # its left is its top, once it is turned
    metadata[ORIENTATION] = QUARTER_TURN
    near_the_top(photo(sideways, "JPEG")).to_have_text("0.0")
    near_the_top(photo(sideways, "JPEG", exif=metadata)).to_have_text("1.0")
    near_the_top(photo(Image.new("RGBA", (1, 3)))).to_have_text("0.5")

    opener.set_input_files({"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"words"})
    expect(sliding.root.get_by_role("alert")).to_contain_text("cannot open “notes.jpg”")
    Figure(sliding.page, "#patches").says("Your photo becomes 16 tokens")


def test_the_networks_train_on_workers_and_are_kept(visit):
    page = visit("pictures.html", **NO_MOTION)
    for name in "filters", "denoise":
        figure = Figure(page, f"#{name}")
        figure.press("Train")
        page.wait_for_function(
            f"() => +document.querySelector('#{name} [data-readout=steps]').innerText > 9"
        )
        figure.press("Pause")
        figure.says("Paused after")
    expect(page.locator("#nearest figcaption")).to_contain_text("On average")
    filters = Figure(page, "#filters")
    expect(filters.readout("moved-accuracy")).not_to_have_text("–")
    steps, denoised = filters.readout("steps").inner_text(), figure.readout("steps").inner_text()
    assert not bad_numbers(page.locator("main").inner_text())
    reload(page)
    filters.shows(steps=steps)
    figure.shows(steps=denoised)
    figure.press("Reset")
    figure.shows(steps="0")
    page.get_by_role("button", name="Bring it back").click()
    figure.shows(steps=denoised)


def test_by_finger_and_by_keyboard_on_a_phone(visit, accessibility_faults):
    page = visit("pictures.html", **PHONE)
    inside, doodles, sliding = (Figure(page, f"#{x}") for x in ("inside", "doodles", "sliding"))
    assert inside.swipe(".slate", 0, 70, below=-30) == 0
    inside.shows(digit="1")
    assert sliding.swipe(".handle", 30, 30) == 0
    expect(sliding.root.locator(".handle").first).not_to_have_accessible_name(
        "Frame at row 8, column 15. Arrows move it."
    )
    doodles.root.locator(".cursor").focus()
    for key in "Enter", "ArrowDown", "ArrowRight", "ArrowUp", "Enter":
        page.keyboard.press(key)
    doodles.says("It says")
    doodles.press("Add to pile 2")
    expect(doodles.root).to_contain_text("5 drawings of fish")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate(SMALLEST_TEXT) >= 12
    assert accessibility_faults(page) == []
