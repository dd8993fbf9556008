"""Waiting for a page, and noticing what goes wrong on it."""

import re
from urllib.parse import urlsplit

PATIENCE_MS = 90_000
TWO_FRAMES = "() => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))"


def bad_numbers(text):
    """Each number in some text or markup that has gone wrong, as Python or the page spells it."""
    return re.findall(r"\b(?:nan|NaN|inf|Infinity|undefined)\b|∞", text)


def wait_for_python(page, expected="ready"):
    settled = page.locator("html:not([data-python=loading])")
    settled.wait_for(state="attached", timeout=PATIENCE_MS)
    state = settled.get_attribute("data-python")
    assert state == expected, page.get_by_role("alert").all_inner_texts()


def reload(page):
    page.reload()
    wait_for_python(page)


def run_on_page(page, code):
    """Runs code in the page's own Python, as a second script of PyScript's."""
    page.evaluate(
        """(textContent) => new Promise((resolve) => {
            addEventListener("py:done", () => resolve(), { capture: true, once: true });
            const script = document.createElement("script");
            document.body.append(Object.assign(script, { type: "py", textContent }));
        })""",
        code,
    )


def readout(page, name, within="body"):
    return page.locator(f"{within} [data-readout={name}]")


def wait_for_offline(page):
    page.locator("html[data-offline=ready]").wait_for(state="attached", timeout=PATIENCE_MS)


def watch(context, site_url, problems):
    """Add each console error, uncaught exception and request to another origin to `problems`."""

    def on_console(message):
        if message.type == "error":
            problems.append(f"console: {message.text} ({message.location['url']})")

    def on_request(request):
        target = urlsplit(request.url)
        if target.scheme not in ("blob", "data") and target.netloc != urlsplit(site_url).netloc:
            problems.append(f"request to another origin: {request.url}")

    context.on("console", on_console)
    context.on("request", on_request)
    context.on("weberror", lambda error: problems.append(f"uncaught: {error.error}"))


def python_on_page(page, site_url, wheels=()):
    """Starts a bare Pyodide with the library, or a page's wheels. Gives a way to run code in it."""
    blank = '<!doctype html><link rel="icon" href="data:,">'
    page.route("**/blank.html", lambda route: route.fulfill(body=blank, content_type="text/html"))
    page.goto(site_url + "blank.html")
    python = page.evaluate_handle(
        """async (wheels) => {
            const lesson = await (await fetch("index.html")).text();
            const assets = new URL(lesson.match(/data-assets="(.*?)"/)[1], location);
            const { loadPyodide } = await import(`${assets}python.js`);
            return loadPyodide({ packages: wheels.length ? ["stdlib", ...wheels] : ["fogwalk"] });
        }""",
        list(wheels),
    )
    return lambda code: python.evaluate("(python, code) => python.runPython(code)", code)
