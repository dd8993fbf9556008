import os
import signal
import subprocess
import sys
import threading
from itertools import count
from pathlib import Path

import pytest

from fogwalk import MLP
from fogwalk.engine import claims
from fogwalk.engine.claims import InUse, claim_folder
from fogwalk.engine.files import read_folder, write_file, write_folder

NAMES = ["a", "b", "c"]
CHANGES = [(os, "replace"), (os, "rename"), (os, "fsync"), (os, "unlink"), (os, "rmdir")]


def save(word):
    return {name: f"{word} {name}".encode() for name in NAMES}


def listing(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture(autouse=True)
def no_patience(monkeypatch):
    monkeypatch.setattr(claims, "PAUSES", ())


def killed_at(moment, work):
    """Whether a child that does the work got as far as that change to the disk."""
    if not (child := os.fork()):
        clock = count()

        def fatal(change):
            def changed(*arguments, **options):
                if next(clock) == moment:
                    os.kill(os.getpid(), signal.SIGKILL)
                return change(*arguments, **options)

            return changed

        try:
            for module, name in CHANGES:
                setattr(module, name, fatal(getattr(module, name)))
            work()
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_a_kill_at_any_moment_leaves_one_whole_save(tmp_path):
    outcomes = []
    for moment in count():
        write_folder(tmp_path, save("old"))
        assert listing(tmp_path) == NAMES  # nothing is left of the last kill
        if not killed_at(moment, lambda: write_folder(tmp_path, save("new"))):
            break
        outcomes.append([save("old"), save("new")].index(read_folder(tmp_path, NAMES)))
    assert outcomes == sorted(outcomes) and outcomes.count(0) > 3 < outcomes.count(1)


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_a_kill_at_any_moment_leaves_one_whole_file(tmp_path):
    outcomes = set()
    for moment in count():
        write_file(tmp_path / "a", b"old")
        assert listing(tmp_path) == ["a"]
        if not killed_at(moment, lambda: write_file(tmp_path / "a", b"new")):
            break
        outcomes.add((tmp_path / "a").read_bytes())
    assert outcomes == {b"old", b"new"}


def test_a_locked_file_delays_only_its_own_move(tmp_path, monkeypatch):
    write_folder(tmp_path, save("old"))
    replace = os.replace

    def unless_locked(source, target):
        if Path(target).name == "b":
            raise PermissionError(13, "in use")
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", unless_locked)
        for word in "second", "third":
            with pytest.warns(RuntimeWarning, match=r"is saved, but b \(in use\)"):
                write_folder(tmp_path, save(word))
            assert read_folder(tmp_path, NAMES) == save(word)
    assert len(list(tmp_path.rglob("b"))) == 2
    write_folder(tmp_path, save("last"))
    assert {name: (tmp_path / name).read_bytes() for name in listing(tmp_path)} == save("last")


def test_a_full_disk_changes_nothing(tmp_path, monkeypatch):
    def full(handle):
        raise OSError(28, "No space left on device")

    MLP([2, 1], seed=1).save(path := tmp_path / "network.json")
    write_folder(tmp_path, save("old"))
    before = {name: (tmp_path / name).read_bytes() for name in listing(tmp_path)}
    monkeypatch.setattr(os, "fsync", full)
    for attempt in (
        lambda: MLP([2, 1], seed=2).save(path),
        lambda: write_folder(tmp_path, save("new")),
        lambda: write_folder(tmp_path / "new" / "folder", save("new")),
    ):
        with pytest.raises(OSError, match=r"Nothing was saved .* No space left"):
            attempt()
    assert {name: (tmp_path / name).read_bytes() for name in listing(tmp_path)} == before


@pytest.mark.skipif(sys.platform == "win32", reason="it has other links and permissions")
def test_a_link_and_permissions_are_kept(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to(tmp_path / "real")
    write_file(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "real").read_bytes() == b"new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


def test_a_second_run_is_refused_until_the_first_ends_however_it_does(tmp_path):
    hold = "import sys; from fogwalk.engine.claims import claim_folder as claim\n"
    hold += "with claim(sys.argv[1]): print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, tmp_path], **pipes) as first:
        first.stdout.readline()
        with pytest.raises(InUse, match="Another run is saving"):
            write_folder(tmp_path, save("second"))
        first.kill()
    with claim_folder(tmp_path):
        write_folder(tmp_path, save("second"))
    assert listing(tmp_path) == NAMES


def test_a_reader_never_sees_two_saves_mixed(tmp_path):
    write_folder(tmp_path, save(0))
    writer = threading.Thread(target=lambda: [write_folder(tmp_path, save(n)) for n in range(40)])
    writer.start()
    seen = [read_folder(tmp_path, NAMES)]
    while writer.is_alive():
        seen.append(read_folder(tmp_path, NAMES))
    whole = list(map(save, range(40)))
    assert all(files in whole for files in seen)
