"""Part 6, with a small random Llama that is served in chunks, as the real one is."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from fogwalk import Llama
from fogwalk.publish import model
from fogwalk.publish.files import read
from harness.figures import Figure
from harness.hosting import SubPathHandler, dropped_halfway, half_uploaded, serve
from harness.pages import PATIENCE_MS, reload, wait_for_offline, wait_for_python
from harness.real import small_llama


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return small_llama(tmp_path_factory.mktemp("small"))


@pytest.fixture(scope="module")
def site(site_dir, folder, tmp_path_factory):
    site, rounded = tmp_path_factory.mktemp("with-model"), tmp_path_factory.mktemp("rounded")
    shutil.copytree(site_dir, site, dirs_exist_ok=True)
    model.write_rounded(Llama.load(folder, cache=False), rounded)
    (site / "model").mkdir()
    for name, content in model.in_chunks(read(rounded), size=8000).items():
        (site / "model" / name).write_bytes(content)
    return site


def chunks_of(site):
    [listed] = json.loads((site / "model/index.json").read_bytes())["files"].values()
    return [f"{digest}.bin" for digest, _ in listed]


def flaky(site, asked, faults):
    """Notes the model's files that are asked for, and mangles a file as often as `faults` lists."""

    class Flaky(SubPathHandler):
        def do_GET(self):
            name = self.path.partition("/model/")[2]
            asked.extend([name] * bool(name))
            if faults.get(name):
                return faults[name].pop()(self, (site / "model" / name).read_bytes())
            return super().do_GET()

    return Flaky


def opened(new_page, url, **options):
    page = new_page(url, **options)
    page.goto("real.html")
    wait_for_python(page)
    return page, Figure(page, "#model")


def wait_for_model(page):
    page.locator("html[data-model=ready]").wait_for(state="attached", timeout=PATIENCE_MS)


def test_it_downloads_once_through_mishaps_and_then_chats_offline(new_page, site, folder, problems):
    asked, (first, *_, last) = [], chunks_of(site)
    faults = {first: [dropped_halfway], last: [half_uploaded] * 3}
    with serve(site, flaky(site, asked, faults)) as url:
        page, loader = opened(new_page, url, service_workers="allow")
        wait_for_offline(page)
        assert not asked
        loader.press("Load the model")
        expect(loader.root.get_by_role("alert")).to_contain_text("damaged")
        loader.says("carries on from there")
        asked.clear()
        loader.press("Load the model")
        wait_for_model(page)
        assert asked == ["index.json", last]
    problems[:] = [problem for problem in problems if first not in problem]

    reload(page)
    loader.says("nothing to download")
    loader.press("Load the model")
    wait_for_model(page)
    chat = Figure(page, "#chat")
    chat.control("textbox", "Message").fill("<i>Hello</i>")
    chat.press("Send")
    replying = Llama.load(folder, cache=False).replying(
        [{"role": "user", "content": "<i>Hello</i>"}], 300
    )
    chat.shows(written=str(len(list(replying))))
    chat.says("on your device")
    assert chat.readout("reply").evaluate("(reply) => reply.childElementCount") > 0
    assert not chat.root.locator(".talk i").count()

    loader.press("Remove it from this browser")
    loader.says("It is a download of")
    assert [name.split()[0] for name in page.evaluate("caches.keys()")] == ["fogwalk"]


def test_a_site_with_no_model_says_so_and_opens_a_folder(
    new_page, site_url, folder, problems, accessibility_faults
):
    page, loader = opened(new_page, site_url)
    assert not accessibility_faults(page)
    loader.press("Load the model")
    expect(loader.root.get_by_role("alert")).to_contain_text("does not have the model")
    problems[:] = [problem for problem in problems if "model/index.json" not in problem]
    page.get_by_label("Open a model’s folder").set_input_files(folder)
    wait_for_model(page)
    loader.says("Your own model is ready")
    words = Figure(page, "#map")
    words.press("Tuesday")
    words.says("on your device")


def test_a_full_disk_gets_a_clear_word_and_the_room_is_given_back(new_page, site):
    with serve(site) as url:
        page, loader = opened(new_page, url)
        origin, session = page.evaluate("origin"), page.context.new_cdp_session(page)
        used = session.send("Storage.getUsageAndQuota", {"origin": origin})["usage"]
        session.send(
            "Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": used + 15_000}
        )
        loader.press("Load the model")
        expect(loader.root.get_by_role("alert")).to_contain_text("no room")
        assert page.evaluate("caches.keys()") == []
