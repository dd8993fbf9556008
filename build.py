"""Fogwalk from a checkout. Sets up .venv on first use.

python build.py [build] [--out DIR]     write the static site (default: dist)
python build.py serve [--port N]        build it and serve it on this computer
python build.py test [PYTEST ARGS]      lint, types and tests; with arguments, only pytest
python build.py check [PYTEST ARGS]     results beside PyTorch's, transformers' and tiktoken's
python build.py browsers [PYTEST ARGS]  every page in Firefox and WebKit, beside Chromium
python build.py bench [PART ...]        speed beside the peers
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
THIS_PYTHON = f"{ROOT}\n{sys.base_prefix}\n{sys.version}"


def run(program: str, *arguments: str, folder: Path = ROOT) -> None:
    """Run a program from .venv, and stop here if it fails."""
    status = subprocess.call([str(PROGRAMS / program), *arguments], cwd=folder)
    if status:
        sys.exit(status)


def is_made_by_this_python() -> bool:
    """Another Python's .venv would go on running that one, or fail if it has been removed."""
    mark = VENV / "made-by.txt"
    same = mark.exists() and mark.read_text("utf-8") == THIS_PYTHON
    return same and shutil.which("python", path=PROGRAMS) is not None


def install(extras: str = "") -> None:
    """Bring .venv up to date with pyproject.toml, unless it already is."""
    wanted = (ROOT / "pyproject.toml").read_text("utf-8")
    receipt = VENV / f"installed{extras}.txt"
    if is_made_by_this_python() and receipt.exists() and receipt.read_text("utf-8") == wanted:
        return
    print("Setting up .venv ...", flush=True)
    if not is_made_by_this_python():
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        (VENV / "made-by.txt").write_text(THIS_PYTHON, "utf-8")
    run("python", "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", f".{extras}")
    receipt.write_text(wanted, "utf-8")


def install_test_tools() -> None:
    install("[dev]")
    run("python", "tests/harness/chromium.py")


def test(arguments: list[str]) -> None:
    install_test_tools()
    if not arguments:
        run("ruff", "check")
        run("ruff", "format", "--check")
        run("mypy")
        run("lint-imports")
        # A missing Node is then one message, and the two test processes share what this caches.
        run("fogwalk", "build", "--no-model", "--out", str(VENV / "site"))
    run("pytest", *(arguments or ["--numprocesses=2", "--dist=worksteal"]))


def check(arguments: list[str]) -> None:
    install("[dev,check]")
    run("pytest", "tests/peers", *arguments)


def browsers(arguments: list[str]) -> None:
    install("[dev,browsers]")
    run("python", "-m", "harness.chromium", folder=ROOT / "tests")
    run("python", "-m", "harness.engines", folder=ROOT / "tests")
    run("pytest", "tests/engines", *arguments)


def bench(arguments: list[str]) -> None:
    install_test_tools()
    if "llama" in arguments:
        install("[dev,llama-peers]")
    os.environ["PYTHONPATH"] = str(ROOT / "tests")
    run("python", "-m", "bench", *arguments)


def publish(arguments: list[str]) -> None:
    install()
    command = [str(PROGRAMS / "python"), "-P", "-m", "fogwalk.publish", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)  # So that stopping this process stops the server.
    sys.exit(subprocess.call(command))


CHECKS = {"test": test, "check": check, "browsers": browsers, "bench": bench}


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Fogwalk needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    command = arguments[0] if arguments else ""
    if command in ("-h", "--help"):
        print(__doc__)
    elif command in CHECKS:
        CHECKS[command](arguments[1:])
    elif command in ("build", "serve"):
        publish(arguments)
    elif not command or command.startswith("-"):
        publish(["build", *arguments])
    else:
        sys.exit(f"There is no command {command!r}. Choose build, serve, {', '.join(CHECKS)}.")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
