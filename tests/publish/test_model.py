"""How the real model gets into a site. None of this asks the hub for anything."""

import json
from threading import Thread
from urllib.error import HTTPError
from urllib.request import urlopen

import huggingface_hub
import pytest

from fogwalk.commands import site
from fogwalk.publish import model, website
from fogwalk.publish.files import sha256
from fogwalk.publish.server import Server, making_on_demand
from fogwalk.publish.tools import BuildError


def test_chunks_are_named_by_their_hashes_and_make_up_the_file():
    chunks = model.in_chunks({"a": (content := bytes(range(250)))}, size=100)
    listed = json.loads(chunks.pop("index.json"))["files"]["a"]
    assert [size for _, size in listed] == [100, 100, 50]
    assert b"".join(chunks[f"{digest}.bin"] for digest, _ in listed) == content
    assert all(name == f"{sha256(chunk)}.bin" for name, chunk in chunks.items())


def test_a_file_that_is_not_the_pinned_one_is_refused(tmp_path, monkeypatch):
    (path := tmp_path / "config.json").write_text("{}")
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda *_, **__: path)
    with pytest.raises(BuildError, match="pinned hash"):
        model.fetch("config.json")


def test_with_no_hub_the_site_is_built_and_says_so(tmp_path, monkeypatch, capsys, site_dir):
    def offline(*_, **__):
        raise ConnectionError("no route")

    monkeypatch.setenv("FOGWALK_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    monkeypatch.setattr(website, "build", lambda *_, has_model: {"has": bytes([has_model])})
    site.build(tmp_path / "out", "", answers=True, with_model=True)
    assert "no route" in capsys.readouterr().err
    assert (tmp_path / "out/has").read_bytes() == b"\0"
    assert "built without the model" in (site_dir / "real.html").read_text("utf-8")


def test_serve_makes_the_model_when_it_is_first_asked_for_and_tries_again_after_a_failure(tmp_path):
    (tmp_path / "index.html").write_text("page")
    outcomes = [{"model/index.json": b"listed"}, {}]
    with Server(tmp_path, 0, making_on_demand("model/", outcomes.pop)) as server:
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()

        def get(path):
            with urlopen(server.url + path) as response:
                return response.read()

        assert get("index.html") == b"page" and len(outcomes) == 2
        with pytest.raises(HTTPError, match="404") as missing:
            get("model/index.json")
        missing.value.close()
        assert get("model/index.json") == get("model/index.json") == b"listed"
        server.shutdown()
