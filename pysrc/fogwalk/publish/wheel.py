"""The wheels that the browser loads: one for cells, one for all pages, and each page's own."""

import re
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path

from fogwalk.publish.cache import cached
from fogwalk.publish.files import PACKAGE, Tree, read, site_folder, under, unzipped, zipped
from fogwalk.publish.imports import reached_from
from fogwalk.publish.table import Entry
from fogwalk.publish.tools import node, node_modules

DESKTOP_ONLY = ("commands/", "publish/", "compiler/desktop.py", "lessons/workshop/answers.toml")
# Cells need no playground, no bytecode for the lessons' few exercises, and none of the lean kind.
NOT_FOR_CELLS = re.compile(r"fogwalk/(playground/.*|lessons/.*\.pyc|[^.]+\.pyc)")


def sources() -> Tree:
    files = read(PACKAGE)
    wanted = (name for name in files if not name.startswith((*DESKTOP_ONLY, ".")))
    return under("fogwalk/", {name: files[name] for name in wanted})


def sources_of(entry: Entry) -> Tree:
    """What a page can import. A module that is imported by its name, as text, is not found."""
    files = sources()
    starts = ["fogwalk.browser.driver", f"fogwalk.{entry.program}.page"]
    return {path: files[path] for path in reached_from(starts, files) if entry.program}


def for_pages(entries: list[Entry], whole: bytes) -> Tree:
    """Bytecode out of the whole wheel: the layers that pages share, and each page's own program."""
    compiled, version = unzipped(whole), distribution("fogwalk").version

    def wheel_of(project: str, paths: set[str]) -> bytes:
        files = {f"{path}c": compiled[f"{path}c"] for path in sorted(paths)}
        return zipped(with_metadata(project, version, files))

    needs = {entry.key: set(sources_of(entry)) for entry in entries if entry.program}
    programs = tuple(f"fogwalk/{x.program.partition('.')[0]}/" for x in entries if x.program)
    shared = {path for paths in needs.values() for path in paths if not path.startswith(programs)}
    wheels = {name_for(key): wheel_of("page", paths - shared) for key, paths in needs.items()}
    return wheels | {name_for(""): wheel_of("fogwalk", shared)}


def name_for(page: str) -> str:
    """With no page, the name of the wheel that they all share."""
    project = f"{page}/page" if page else "shared/fogwalk"
    return f"{project}-{distribution('fogwalk').version}-py3-none-any.whl"


def for_cells(whole: bytes) -> bytes:
    files = unzipped(whole)
    return zipped({path: files[path] for path in files if not NOT_FOR_CELLS.fullmatch(path)})


def build(stdlib: Path) -> Tree:
    """The compiled wheel, under its file name. `stdlib` only makes Pyodide start sooner."""
    installed = distribution("fogwalk")
    stem = f"fogwalk-{installed.version}"
    name = f"{stem}-py3-none-any.whl"
    licence = (installed.read_text("licenses/LICENSE") or "").encode()
    files = sources() | {f"{stem}.dist-info/licenses/LICENSE": licence}
    content = zipped(with_metadata("fogwalk", installed.version, files))

    def compile_wheel(folder: Path) -> None:
        (folder / name).write_bytes(content)
        node("precompile.js", folder=folder, stdlib=stdlib)

    inputs = {name: content, "npm": bytes(node_modules()), **read(site_folder() / "tools")}
    return read(cached("wheel", inputs, compile_wheel))


def with_metadata(project: str, version: str, files: Tree) -> Tree:
    """Add what makes a zip a wheel, one that requires no other."""
    metadata = {
        "METADATA": f"Metadata-Version: 2.1\nName: {project}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    info = f"{project}-{version}.dist-info/"
    files = files | {info + name: text.encode() for name, text in metadata.items()}
    record = [f"{name},sha256={digest(files[name])},{len(files[name])}\n" for name in files]
    return files | {f"{info}RECORD": "".join([*record, f"{info}RECORD,,\n"]).encode()}


def digest(content: bytes) -> str:
    return urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
