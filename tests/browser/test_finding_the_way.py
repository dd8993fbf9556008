"""The map, the menus, the keyboard's focus, and a browser's translator."""

from playwright.sync_api import expect

from fogwalk.publish.table import entries
from harness.figures import PHONE, Figure
from harness.keeping import button, type_into_scratch, without_python

# As translators do: each sentence is made again, from copies of its elements and new text.
TRANSLATE = """() => {
  for (const sentence of document.querySelectorAll("main p:not([data-part])")) {
    if (!sentence.closest("[data-part]")) sentence.innerHTML = sentence.innerHTML;
  }
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((it) => it.parentElement.translate && /[a-z]/.test(it.data))) {
    const font = document.createElement("font");
    font.textContent = text.data.toUpperCase();
    text.replaceWith(font);
  }
}"""


def test_the_map_and_a_phones_menu_lead_to_every_page(new_page, accessibility_faults):
    page = new_page(**PHONE)
    page.goto("course.html")
    assert not accessibility_faults(page)
    page.evaluate("scrollTo(0, 2000)")
    button(page, "Menu").tap()
    for entry in entries():
        expect(page.locator(f"#site-menu a[href='{entry.file}']")).to_be_in_viewport(ratio=1)
        if entry.key != "course":
            expect(page.locator(f"main a[href='{entry.file}']").first).to_be_attached()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_menu_covers_no_link_of_the_masthead(new_page):
    page = new_page(java_script_enabled=False)
    for file in "glossary.html", "playground.html":
        page.goto(file)
        for width in 1150, 1280, 1440:
            page.set_viewport_size({"width": width, "height": 800})
            last = page.locator(".masthead > a").last.bounding_box()
            assert last["x"] + last["width"] <= button(page, "Menu").bounding_box()["x"], width


def test_both_menus_are_a_few_keys_from_any_heading(new_page):
    page = without_python(new_page())
    page.get_by_role("heading", name="Getting stuck").get_by_role("link").focus()
    for key in "Tab", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#contents-menu a:focus")).to_be_visible()
    for key in "Escape", "Tab", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#site-menu a:focus")).to_contain_text("Part 1")
    for key in "Escape", "Alt+m":
        page.keyboard.press(key)
    expect(page.locator("#site-menu")).to_be_visible()


def test_the_focus_stays_near_a_control_that_goes_away(visit):
    page = visit()
    type_into_scratch(page, "mine")
    for name in "Reset", "Undo":
        button(page, name, "#scratch").press("Enter")
    expect(button(page, "Undo", "#scratch")).to_be_hidden()
    expect(page.locator("#scratch button:focus")).to_be_visible()
    page.goto("work.html")
    page.get_by_role("button", name="Delete").press("Enter")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()


def test_figures_and_the_numbers_in_sentences_work_under_a_translator(visit):
    page = visit()
    code = page.locator("pre.python").first.text_content()
    page.evaluate(TRANSLATE)
    assert page.locator("pre.python").first.text_content() == code
    numbers = page.locator("#fare [data-readout=loss]"), page.locator("[data-readout=inference]")
    before = [number.inner_text() for number in numbers]
    Figure(page, "#fare").root.locator("[type=range]").first.fill("4.5")
    for number, was in zip(numbers, before, strict=True):
        expect(number).not_to_have_text(was)
