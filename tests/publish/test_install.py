"""Installs Fogwalk into a clean environment, and uses it far from the checkout."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.request import urlopen

import pytest

from fogwalk.publish.files import read, unzipped

ROOT = Path(__file__).parents[2]
USE_THE_LIBRARY = """
from fogwalk import MLP, Adam, fit
model = MLP([2, 4, 1], seed=0)
points = [((0.1, 0.2), 1), ((0.9, -0.8), 0)]
losses = fit(model, points, Adam(model.parameters(), rate=0.05), steps=200)
print(losses[-1] < losses[0] / 10)
"""


def run(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def copy_of_the_project(folder):
    project = folder / "project"
    for name in ("pysrc", "site"):
        shutil.copytree(ROOT / name, project / name)
    for name in ("pyproject.toml", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, project)
    return project


def as_wheel(project):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ".", folder=project)
    [wheel] = project.glob("*.whl")
    assert not any("node_modules" in name for name in unzipped(wheel.read_bytes()))
    return wheel


def as_git_url(project):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run("git", "init", folder=project)
    run("git", "add", ".", folder=project)
    run("git", *author, "commit", "--no-gpg-sign", "-m", "Copy", folder=project)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_an_installed_copy_builds_serves_and_trains(package, tmp_path, site_dir):
    project, environment = copy_of_the_project(tmp_path), tmp_path / "environment"
    venv.create(environment)
    programs = Path(sysconfig.get_path("scripts", "venv", {"base": environment}))
    pip = [sys.executable, "-m", "pip", "--python", environment]
    run(*pip, "install", "--no-compile", package(project), folder=tmp_path)
    project.rename(tmp_path / "moved-away")

    assert run(programs / "python", "-c", USE_THE_LIBRARY, folder=tmp_path).strip() == "True"

    (tmp_path / "a.txt").write_text("to be, or not to be\n" * 50)
    run(programs / "fogwalk", "train", "a.txt", "--out", "model", "--steps", "2", folder=tmp_path)
    assert run(programs / "fogwalk", "write", "model", "to", folder=tmp_path).startswith("to")

    for stranger in "pyodide", "idb", "@pyscript/core":  # as in any folder of a web project
        (folder := tmp_path / "node_modules" / stranger).mkdir(parents=True)
        (folder / "index.js").write_text("export const loadPyodide = 0, openDB = 0, hooks = 0;")
    run(programs / "fogwalk", "build", "--no-model", folder=tmp_path)
    assert read(tmp_path / "dist", "runtime/**/*") == read(site_dir, "runtime/**/*")
    assert read(tmp_path / "dist", "assets/**/*") == read(site_dir, "assets/**/*")

    command = [programs / "fogwalk", "serve", "--no-model", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with urlopen(address) as response:
                assert response.read() == (tmp_path / "dist/index.html").read_bytes()
        finally:
            server.terminate()
