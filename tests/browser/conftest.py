import pytest
from playwright.sync_api import expect

from fogwalk.publish.tools import node_modules
from harness import chromium
from harness.hosting import serve
from harness.pages import wait_for_python, watch


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=20_000)
    with chromium.launch() as launched:
        yield launched


@pytest.fixture(scope="session")
def site_url(site_dir):
    with serve(site_dir) as url:
        yield url


@pytest.fixture
def problems():
    """What went wrong in this test's pages. A test that expects something checks and clears it."""
    found = []
    yield found
    assert not found, "\n".join(found)


@pytest.fixture
def new_page(browser, site_url, problems):
    """Opens a blank, watched page in a fresh profile. Takes Playwright's context options."""
    contexts = []

    def open_page(url=site_url, **options):
        defaults = {"service_workers": "block", "viewport": {"width": 1280, "height": 900}}
        context = browser.new_context(base_url=url, **defaults | options)
        contexts.append(context)
        watch(context, url, problems)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def visit(new_page):
    """Opens a page of the site in a fresh profile and waits for Python."""

    def open_ready(path="index.html", **options):
        page = new_page(**options)
        page.goto(path)
        wait_for_python(page)
        return page

    return open_ready


@pytest.fixture(scope="session")
def accessibility_faults():
    """Lists what axe-core finds against WCAG 2.2 AA on a page."""
    axe = (node_modules() / "axe-core/axe.min.js").read_text("utf-8")
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

    def check(page):
        page.evaluate(axe)
        found = page.evaluate("tags => axe.run({ runOnly: tags, preload: false })", tags)
        return [
            f"{fault['id']}: {node['target']}"
            for fault in found["violations"]
            for node in fault["nodes"]
        ]

    return check
