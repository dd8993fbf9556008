"""Pyodide, PyScript and the pinned wheels: large, and the same from one deploy to the next.

Most of a stock page's start-up goes on compiling and importing Python, so both are done here
instead. A page starts from a snapshot of Python's memory, which holds the standard modules that
pages import. Their files follow once it is running, and so does the rest, as a package.
"""

import json
import shutil
from email import message_from_bytes
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from fogwalk.publish import wheel
from fogwalk.publish.cache import cached
from fogwalk.publish.files import Tree, integrity, read, sha256, site_folder, unzipped, zipped
from fogwalk.publish.imports import standard_modules
from fogwalk.publish.table import Entry
from fogwalk.publish.tools import node, node_modules, pinned_wheels

STDLIB = "python_stdlib.zip"
LATE_STDLIB = "/lib/python3.14/site-packages/stdlib.zip"  # Where the package puts the rest.
SNAPSHOT = "snapshot.zst"
INTERPRETER = "pyodide.asm.wasm"


def build(entries: list[Entry]) -> Path:
    modules, wheels = node_modules(), pinned_wheels()
    pyscript = read(modules / "@pyscript/core/src/stdlib", "**/*.py")
    on_pages = {path: code for entry in entries for path, code in wheel.sources_of(entry).items()}
    needed = sorted(standard_modules(on_pages))

    def make(folder: Path) -> None:
        print("Compiling Python's standard library ...", flush=True)
        shutil.copytree(wheels, folder, dirs_exist_ok=True)
        (folder / STDLIB).write_bytes(zipped(pyscript))
        node("precompile.js", folder=folder, needed=needed)
        paths = {"stdlib": folder / STDLIB, "lateStdlib": LATE_STDLIB, "out": folder / SNAPSHOT}
        node("snapshot.js", needed=needed, **paths)
        shutil.copyfile(modules / "pyodide" / INTERPRETER, folder / INTERPRETER)
        # Some servers do not know that .mjs is JavaScript.
        shutil.copyfile(modules / "pyodide/pyodide.asm.mjs", folder / "pyodide.asm.js")

    inputs = read(site_folder() / "tools", "precompile.*") | read(site_folder() / "tools", "snap*")
    inputs["job"] = repr([needed, modules, wheels]).encode() + Path(__file__).read_bytes()
    return cached("runtime", inputs, make)


def constants(files: Tree, address: str) -> dict[str, object]:
    """What the site's scripts know of the runtime, which they find at this relative address."""
    hashes = {"SNAPSHOT_HASH": integrity(files[SNAPSHOT]), "STDLIB_HASH": integrity(files[STDLIB])}
    return {"RUNTIME": address, "LATE_STDLIB": LATE_STDLIB, **hashes}


def lock_file(wheels: Tree) -> bytes:
    """Pyodide's index of packages, listing just these wheels, each by its relative address."""
    stock = json.loads((node_modules() / "pyodide/pyodide-lock.json").read_bytes())
    entries = [lock_entry(address, content) for address, content in wheels.items()]
    packages = {entry["name"]: entry for entry in entries}
    return json.dumps({"info": stock["info"], "packages": packages}).encode()


def lock_entry(address: str, content: bytes) -> dict[str, object]:
    name, version, *_ = parse_wheel_filename(address.rpartition("/")[2])
    [metadata] = unzipped(content, r"^[^/]+\.dist-info/METADATA$").values()
    requires = map(Requirement, message_from_bytes(metadata).get_all("Requires-Dist", []))
    depends: list[str] = [canonicalize_name(each.name) for each in requires if not each.marker]
    if name != "stdlib":
        depends.append("stdlib")
    return {
        "name": name,
        "version": str(version),
        "file_name": address,
        "sha256": sha256(content),
        "depends": depends,
        "imports": [name.replace("-", "_")],
        "install_dir": "site",
        "package_type": "package",
    }
