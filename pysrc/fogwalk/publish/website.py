"""The whole site, as files in memory.

Pages and the service worker keep their names. Everything else sits in a folder named after its
content, so that no cache can ever pair an old page with a new file.
"""

from fogwalk.publish import bundle, pages, runtime, wheel
from fogwalk.publish.files import Files, fingerprint, read, site_folder, under
from fogwalk.publish.tools import check_node


def downloads() -> Files:
    """Generated files for readers to save. Pages link to them as `{{ assets }}NAME`."""
    return {}


def build(url: str = "") -> Files:
    check_node()
    runtime_folder = runtime.build()
    runtime_files = read(runtime_folder)
    runtime_path = f"runtime/{fingerprint(runtime_files)}/"
    runtime_from_assets = f"../../{runtime_path}"

    own_wheel = wheel.build(runtime_folder / runtime.STDLIB)
    wheels = own_wheel | under(runtime_from_assets, read(runtime_folder, "*.whl"))
    needed_to_start = own_wheel | {"pyodide-lock.json": runtime.lock_file(wheels)}
    for name in ("pyodide.asm.wasm", runtime.STDLIB):
        needed_to_start[runtime_from_assets + name] = runtime_files[name]
    sizes = {address: len(content) for address, content in needed_to_start.items()}
    bundled = bundle.build({"RUNTIME": runtime_from_assets, "DOWNLOADS": sizes})

    assets = bundled.files | own_wheel | read(site_folder() / "static") | downloads()
    assets["pyodide-lock.json"] = needed_to_start["pyodide-lock.json"]
    assets_path = f"assets/{fingerprint(assets)}/"

    public_url = url and url.rstrip("/") + "/"
    files = pages.render(assets, assets=assets_path, runtime=runtime_path, url=public_url)
    files |= under(assets_path, assets) | under(runtime_path, runtime_files)
    return files | {".nojekyll": b""}
