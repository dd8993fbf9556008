import gzip
import json
import posixpath
import re

import pytest

from fogwalk.publish import imports, output, website
from fogwalk.publish.files import integrity, read, sha256, unzipped


@pytest.fixture(scope="module")
def site(site_dir):
    return {name: content for name, content in read(site_dir).items() if name != output.RECEIPT}


def only(site, ending):
    [name] = [name for name in site if name.endswith(ending)]
    return name


def pages(site):
    return {name: content.decode() for name, content in site.items() if name.endswith(".html")}


def test_the_same_sources_give_the_same_bytes(site):
    again = website.build()
    assert [name for name in site | again if site.get(name) != again.get(name)] == []


def test_the_offline_list_holds_every_file(site):
    first_line = site["service-worker.js"].decode().splitlines()[0]
    listed = json.loads(first_line.removeprefix("const SITE = ").removesuffix(";"))["files"]
    served = site.keys() - {"service-worker.js", ".nojekyll"}
    assert listed == {name: integrity(site[name]) for name in served}


def test_every_link_within_the_site_is_relative_and_leads_somewhere(site):
    for page, html in pages(site).items():
        for link in re.findall(r'<\w+ [^>]*?\b(?:href|src)="([^"#?]+)', html):
            if not link.startswith(("https://", "http://", "data:")):
                assert (link.removeprefix("./") or "index.html") in site, (page, link)


def test_pages_forbid_other_origins_and_eval(site):
    for html in pages(site).values():
        policy = re.search(r'Content-Security-Policy" content="([^"]+)', html)[1]
        assert policy.startswith("default-src 'self';")
        assert re.search(r"script-src 'self' blob: data: 'wasm-unsafe-eval' 'sha256-\S+';", policy)


def test_link_previews_use_the_public_address():
    site = website.build("https://example.org/class")
    html = site["index.html"].decode()
    assert '<meta property="og:url" content="https://example.org/class/">' in html
    image = re.search(r'og:image" content="https://example.org/class/([^"]+)', html)[1]
    assert site[image].startswith(b"\x89PNG")


def test_the_browsers_wheel_holds_only_what_it_runs(site):
    [wheel] = [
        unzipped(site[name]) for name in site if re.search(r"assets/\w+/fogwalk-.*\.whl$", name)
    ]
    assert "fogwalk/engine/value.py" in wheel
    assert "fogwalk/engine/__pycache__/value.cpython-314.pyc" in wheel
    unwanted = r"/publish/|/playground/|/desktop\.|cpython-31[123]|/\w+\.pyc"
    assert [name for name in wheel if re.search(unwanted, name)] == []
    assert b"Requires-Dist" not in wheel[only(wheel, "/METADATA")]


def test_the_lock_file_lists_exactly_the_wheels_shipped(site):
    lock = only(site, "pyodide-lock.json")
    packages = json.loads(site[lock])["packages"]
    listed = {
        posixpath.normpath(f"{lock}/../{package['file_name']}"): package["sha256"]
        for package in packages.values()
    }
    assert listed == {
        name: sha256(site[name]) for name in site if re.fullmatch(r"\w+/\w+/[^/]+\.whl", name)
    }
    assert packages["python-calamine"]["depends"] == ["stdlib"]
    assert packages["fogwalk"]["depends"] == ["stdlib"]


def test_standard_imports_are_found_wherever_they_stand():
    source = b"import os.path, js\nfrom . import csv\ndef late():\n    from json import loads\n"
    assert imports.standard_modules({"a.py": source, "a.txt": b"import re"}) == {"os.path", "json"}


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("fogwalk", "MIT License"),
        ("Pyodide", "Mozilla Public License"),
        ("Python", "PYTHON SOFTWARE FOUNDATION"),
        ("@pyscript/core", "Apache License"),
        ("@fontsource-variable/source-serif-4", "SIL OPEN FONT LICENSE"),
        ("python_calamine", "MIT"),
        ("python_calamine", "quick-xml"),  # a crate that is compiled into it
        ("Licences", "This notice may not be removed"),
        ("micropip", "Mozilla Public License"),
        ("micropip", "Donald Stufft"),  # the copy of `packaging` inside it
        ("Zstandard", "Meta Platforms"),
        ("idb", "ISC"),
    ],
)
def test_licence_notices(site, title, words):
    pieces = re.split(r"\n\n\n(.+)\n=+\n", site["licences.txt"].decode("utf-8-sig"))
    sections = {
        name.split()[0]: text for name, text in zip(pieces[1::2], pieces[2::2], strict=True)
    }
    assert words in sections[title]


def test_pyodide_keeps_its_guard_for_iphones(site):
    """Without it, Pyodide uses WebAssembly's garbage collection there, which crashes iOS 18."""
    assert b"iPhone" in site[only(site, "pyodide.asm.js")]


def test_the_offline_copy_is_under_its_limit(site):
    assert sum(len(gzip.compress(content, 6)) for content in site.values()) < 18e6
