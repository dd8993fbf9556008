"""The whole site, as files in memory.

Pages and the service worker keep their names. Everything else sits in a folder named after its
content, so that no cache can ever pair an old page with a new file.
"""

from fogwalk.publish import bundle, download, licences, offline, pages, runtime, wheel
from fogwalk.publish.files import Files, fingerprint, read, site_folder, under
from fogwalk.publish.tools import check_node


def downloads() -> Files:
    """Generated files for readers to save. Pages link to them as `{{ assets }}NAME`."""
    return download.build()


def build(url: str = "") -> Files:
    """`url` is the site's public address, if known. Only link previews need it."""
    check_node()
    runtime_folder = runtime.build()
    runtime_files = read(runtime_folder)
    runtime_path = f"runtime/{fingerprint(runtime_files)}/"

    # Scripts and the lock file name things relative to the assets folder, where they live.
    to_runtime = f"../../{runtime_path}"
    own_wheel = wheel.build(runtime_folder / runtime.STDLIB)
    wheels = own_wheel | under(to_runtime, read(runtime_folder, "*.whl"))
    assets = own_wheel | {"pyodide-lock.json": runtime.lock_file(wheels)}
    awaited = assets | {to_runtime + name: runtime_files[name] for name in runtime.AWAITED}
    sizes = {address: len(content) for address, content in awaited.items()}
    scripts, npm_packages = bundle.build({"RUNTIME": to_runtime, "DOWNLOADS": sizes})
    guard, service_worker = scripts.pop("guard.js"), scripts.pop("service-worker.js")
    assets |= scripts | read(site_folder() / "static") | downloads()
    assets_path = f"assets/{fingerprint(assets)}/"

    files = pages.render(
        assets,
        guard,
        assets=assets_path,
        runtime=runtime_path,
        wheel=next(iter(own_wheel)),
        version=offline.VERSION_TO_COME,
        url=url and url.rstrip("/") + "/",
    )
    files["licences.txt"] = licences.notices(wheels, npm_packages)
    files |= under(assets_path, assets) | under(runtime_path, runtime_files)
    return offline.with_service_worker(files, service_worker) | {".nojekyll": b""}
