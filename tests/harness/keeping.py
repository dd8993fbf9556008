"""Makes some work in part 1's free cell, and sees what the browser has kept."""

from playwright.sync_api import expect

FULL = """() => {
  const { put } = IDBObjectStore.prototype;
  window.makeRoom = () => (IDBObjectStore.prototype.put = put);
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""


def on_disk(page, name):
    return page.evaluate("(name) => fogwalk.store.borrow('learning', name)", name)


def scratch(page):
    return page.locator("#scratch textarea")


def type_into_scratch(page, code):
    page.locator("#scratch").scroll_into_view_if_needed()
    page.locator("#scratch .cm-content").fill(code)


def button(page, name, within="body"):
    return page.locator(within).get_by_role("button", name=name, exact=True)


def without_python(page):
    page.route("**/pyodide.asm.wasm", lambda route: None)  # never answered
    page.goto("index.html")
    expect(scratch(page)).to_have_js_property("readOnly", False)
    return page
