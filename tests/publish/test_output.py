import pytest

from fogwalk.publish import output
from fogwalk.publish.files import read, sha256
from fogwalk.publish.tools import BuildError

FIRST = {"index.html": b"one", "assets/1/a.js": b"a"}
SECOND = {"index.html": b"two", "assets/2/a.js": b"b"}


def contents(folder):
    return {name: content for name, content in read(folder).items() if name != output.RECEIPT}


def test_a_rebuild_removes_only_its_own_stale_files(tmp_path):
    (tmp_path / "CNAME").write_bytes(b"mine")
    output.write(FIRST, tmp_path)
    (tmp_path / "assets/1/notes.txt").write_bytes(b"also mine")
    output.write(SECOND, tmp_path)
    assert contents(tmp_path) == SECOND | {"CNAME": b"mine", "assets/1/notes.txt": b"also mine"}


def test_emptied_folders_go(tmp_path):
    output.write(FIRST, tmp_path)
    output.write(SECOND, tmp_path)
    assert [path.name for path in (tmp_path / "assets").iterdir()] == ["2"]


def test_a_stale_file_that_someone_edited_stays(tmp_path):
    output.write(FIRST, tmp_path)
    (tmp_path / "assets/1/a.js").write_bytes(b"edited")
    output.write(SECOND, tmp_path)
    assert contents(tmp_path) == SECOND | {"assets/1/a.js": b"edited"}


@pytest.mark.parametrize("built_before", [False, True])
def test_someone_elses_page_stops_the_build_before_anything_changes(tmp_path, built_before):
    if built_before:
        output.write(FIRST, tmp_path)
    (tmp_path / "index.html").write_bytes(b"my home page")
    before = read(tmp_path)
    with pytest.raises(BuildError, match=r"index\.html is in the way"):
        output.write(SECOND, tmp_path)
    assert read(tmp_path) == before


def test_a_receipt_cannot_reach_outside_the_folder(tmp_path):
    precious, out = tmp_path / "precious", tmp_path / "out"
    precious.write_bytes(b"keep")
    out.mkdir()
    (out / "link").symlink_to(tmp_path)
    names = ["../precious", str(precious), "link/precious"]
    output.write_receipt(out, {(sha256(b"keep"), name) for name in names})
    output.write(FIRST, out)
    assert precious.read_bytes() == b"keep"


def test_an_interrupted_build_can_be_run_again(tmp_path, monkeypatch):
    output.write(FIRST, tmp_path)

    def interrupt(out, name):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(output, "remove", interrupt)
        output.write(SECOND, tmp_path)
    output.write({"index.html": b"three"}, tmp_path)
    assert contents(tmp_path) == {"index.html": b"three"}


def test_out_must_be_a_folder(tmp_path):
    (tmp_path / "file").write_bytes(b"keep")
    with pytest.raises(BuildError, match="is a file"):
        output.write(FIRST, tmp_path / "file")
