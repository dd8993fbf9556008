from urllib.parse import urlsplit

import pytest

from harness.engines import side_by_side, visit
from harness.hosting import build_site, serve


@pytest.fixture(scope="session")
def site_dir(tmp_path_factory):
    """The built site, with the real model."""
    return build_site(tmp_path_factory.mktemp("site"), has_model=True)


@pytest.fixture(scope="session")
def in_each(tmp_path_factory):
    with side_by_side(tmp_path_factory.mktemp("profiles")) as in_each:
        yield in_each


@pytest.fixture(scope="session")
def site_url(in_each, site_dir):
    """Every engine has visited once, and the server is gone."""
    with serve(site_dir) as url:
        in_each(lambda window: visit(window, url))
        in_each(lambda window: window.run("await until(() => state.offline);"))
    return url


@pytest.fixture
def online(site_dir, site_url):
    """Gives a context in which the server is back."""
    return lambda: serve(site_dir, port=urlsplit(site_url).port)


@pytest.fixture
def on_page(in_each, site_url):
    """Opens a page in every engine, and gives what `task(window)` finds there in each."""

    def open_and_do(path, task):
        def do(window):
            try:
                visit(window, site_url + path)
                found = task(window)
                assert window.run("return window.problems;") == []
                return found
            finally:
                # Under automation, WebKit never restarts a service worker with no page to serve.
                window.open(site_url + "glossary.html")

        return in_each(do)

    return open_and_do
