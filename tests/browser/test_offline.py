"""Each test here stops or changes a real server. Playwright's offline switch would miss things."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from fogwalk.publish import output, website
from harness.hosting import dropped_halfway, half_uploaded, misbehaving, serve
from harness.pages import wait_for_offline, wait_for_python

INSTALL_AND_IMPORT = """async () => {
  const assets = new URL(document.documentElement.dataset.assets, location);
  const { loadPyodide } = await import(new URL("python.js", assets));
  const pyodide = await loadPyodide({ packages: ["micropip"] });
  return pyodide.runPythonAsync(`
    import micropip
    await micropip.install(["fogwalk", "python-calamine", "chardet"])
    import chardet, fogwalk, fractions, python_calamine
    str(fractions.Fraction(fogwalk.Value(0.5).data))
  `);
}"""

UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  }
}"""


@pytest.fixture(scope="module")
def next_deploy():
    usual = website.downloads
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(website, "downloads", lambda *given: usual(*given) | {"news.txt": b"new"})
        return website.build()


@pytest.fixture
def hosted(site_dir, tmp_path):
    return shutil.copytree(site_dir, tmp_path / "hosted")


def first_visit(new_page, url, path=""):
    page = new_page(url, service_workers="allow")
    page.goto(url + path)
    wait_for_offline(page)
    return page


def html(page, attribute):
    return page.locator("html").get_attribute(f"data-{attribute}")


def fetched(page, path):
    return page.evaluate("path => fetch(path).then(response => response.text())", path)


def cache_names(page):
    return page.evaluate("caches.keys()")


def clear_http_cache(page):
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def test_one_visit_keeps_every_page_and_package(site_dir, new_page):
    *others, last = sorted(path.name for path in site_dir.glob("*.html"))
    with serve(site_dir) as url:
        page = first_visit(new_page, url, last)
        expect(page.locator("#offline-note")).to_contain_text("works offline")
    clear_http_cache(page)
    assert page.evaluate(INSTALL_AND_IMPORT) == "1/2"
    for path in ["?from=a-link#valley", *others, last.removesuffix(".html")]:
        page.goto(url + path)
        wait_for_python(page)
        wait_for_offline(page)
    assert "Mozilla Public License" in fetched(page, "licences.txt")


def test_a_deploy_arrives_without_disturbing_an_open_page(hosted, next_deploy, new_page):
    with serve(hosted) as url:
        old = first_visit(new_page, url)
        old_assets, [old_cache] = html(old, "assets"), cache_names(old)
        neighbours = ["another site", f"fogwalk {url}nested/ 0123456789ab"]
        old.evaluate("names => Promise.all(names.map(name => caches.open(name)))", neighbours)
        old.evaluate("window.unsavedWork = localStorage.savedWork = 'kept'")
        output.write(next_deploy, hosted)
        old.evaluate(UPDATE)
        expect(old.locator("#offline-note")).to_contain_text("newer version")
    clear_http_cache(old)

    new = old.context.new_page()
    new.goto(url)
    wait_for_offline(new)
    assert html(new, "assets") != old_assets
    assert fetched(new, html(new, "assets") + "news.txt") == "new"
    assert old.evaluate("unsavedWork") == "kept"
    assert "<svg" in fetched(old, old_assets + "favicon.svg")

    old.close()
    new.reload()
    wait_for_offline(new)
    assert new.evaluate("localStorage.savedWork") == "kept"
    [new_cache] = set(cache_names(new)) - set(neighbours)
    assert new_cache != old_cache
    assert set(neighbours) < set(cache_names(new))


@pytest.mark.parametrize(
    ("ending", "fault"), [("index.html", half_uploaded), ("news.txt", dropped_halfway)]
)
def test_a_broken_deploy_leaves_the_old_site_whole(hosted, next_deploy, new_page, ending, fault):
    with serve(hosted) as url:
        page = first_visit(new_page, url)
    port, old_version = urlsplit(url).port, html(page, "version")
    output.write(next_deploy, hosted)
    with serve(hosted, misbehaving(ending, fault), port):
        page.evaluate(UPDATE)
    clear_http_cache(page)
    page.reload()
    wait_for_offline(page)
    assert html(page, "version") == old_version

    with serve(hosted, port=port):
        page.evaluate(UPDATE)
    page.reload()
    wait_for_offline(page)
    assert html(page, "version") != old_version


def test_an_interrupted_first_copy_is_not_announced_and_resumes(site_dir, new_page):
    with serve(site_dir, misbehaving("licences.txt", half_uploaded)) as url:
        page = new_page(url, service_workers="allow")
        with page.context.expect_event("serviceworker", timeout=60_000):
            page.goto(url)
        page.evaluate(
            """async () => {
              const worker = (await navigator.serviceWorker.getRegistration())?.installing;
              if (worker) await new Promise((resolve) => (worker.onstatechange = resolve));
            }"""
        )
        assert (html(page, "python"), html(page, "offline")) == ("ready", None)
    with serve(site_dir, port=urlsplit(url).port):
        page.evaluate("dispatchEvent(new Event('online'))")
        wait_for_offline(page)
    assert fetched(page, "licences.txt") == (site_dir / "licences.txt").read_text("utf-8-sig")


def test_cells_run_on_the_first_page_after_the_server_stops(site_dir, new_page):
    with serve(site_dir) as url:
        page = new_page(url, service_workers="allow")
        page.goto(url)
        wait_for_python(page)
        cell = page.locator("#scratch")
        cell.get_by_role("textbox").focus()  # Starts a worker before the site has been saved.
        wait_for_offline(page)
    clear_http_cache(page)
    for number in (6, 7):
        code = "import micropip\nawait micropip.install('chardet')\nimport chardet\n"
        cell.get_by_role("textbox").fill(f"{code}print({number} * 111)")
        cell.get_by_role("button", name="Run", exact=True).click()
        expect(cell.locator("[data-readout=output]")).to_have_text(str(number * 111))
