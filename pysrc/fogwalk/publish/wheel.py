"""The wheel that the browser loads: only what it runs, with bytecode beside the source."""

from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path

from fogwalk.publish.cache import cached
from fogwalk.publish.files import PACKAGE, Files, read, site_folder, under, zipped
from fogwalk.publish.tools import node, node_modules

DESKTOP_ONLY = ("publish/", "compiler/desktop.py")


def sources() -> Files:
    files = read(PACKAGE)
    wanted = (name for name in files if not name.startswith((*DESKTOP_ONLY, ".")))
    return under("fogwalk/", {name: files[name] for name in wanted})


def build(stdlib: Path) -> Files:
    """The compiled wheel, under its file name. `stdlib` only makes Pyodide start sooner."""
    stem = f"fogwalk-{distribution('fogwalk').version}"
    name = f"{stem}-py3-none-any.whl"
    content = zipped(with_metadata(stem, sources()))

    def compile_wheel(folder: Path) -> None:
        (folder / name).write_bytes(content)
        node("precompile.js", folder=folder, stdlib=stdlib)

    inputs = {name: content, "npm": bytes(node_modules()), **read(site_folder() / "tools")}
    return read(cached("wheel", inputs, compile_wheel))


def with_metadata(stem: str, files: Files) -> Files:
    """Add what makes a zip a wheel. It requires nothing, since the browser runs WebAssembly."""
    installed = distribution("fogwalk")
    metadata = {
        "METADATA": f"Metadata-Version: 2.4\nName: fogwalk\nVersion: {installed.version}\n"
        "License-Expression: MIT\n",
        "WHEEL": "Wheel-Version: 1.0\nGenerator: fogwalk\nRoot-Is-Purelib: true\n"
        "Tag: py3-none-any\n",
        "licenses/LICENSE": installed.read_text("licenses/LICENSE") or "",
    }
    info = f"{stem}.dist-info/"
    files = files | {info + name: text.encode() for name, text in metadata.items()}
    record = [f"{name},sha256={digest(files[name])},{len(files[name])}\n" for name in files]
    return files | {f"{info}RECORD": "".join([*record, f"{info}RECORD,,\n"]).encode()}


def digest(content: bytes) -> str:
    return urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
