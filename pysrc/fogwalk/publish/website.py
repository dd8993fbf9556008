"""The whole site, as files in memory.

Pages and the service worker keep their names. Everything else sits in a folder named after its
content, so that no cache can ever pair an old page with a new file.
"""

from collections.abc import Iterable
from importlib import import_module

from fogwalk.data import SETS
from fogwalk.publish import (
    bundle,
    download,
    licences,
    notebook,
    offline,
    pages,
    runtime,
    table,
    wheel,
)
from fogwalk.publish.data.answers import WITHHELD
from fogwalk.publish.files import Tree, fingerprint, integrity, read, site_folder, under
from fogwalk.publish.glossary import Terms
from fogwalk.publish.outline import Outline
from fogwalk.publish.tools import check_node


def downloads(url: str, answers: bool) -> Tree:
    """Generated files for readers to save. Pages link to them as `{{ assets }}NAME`."""
    return download.build() | notebook.build(url, answers)


def build(url: str = "", answers: bool = True, has_model: bool = False) -> Tree:
    """`url` is the site's public address, for link previews. `answers` are the teachers' key, and
    our versions of the workshop's steps. The real model's files come from model.py, and its page
    says if there are none.
    """
    check_node()
    url = url and url.rstrip("/") + "/"
    entries = table.entries()
    runtime_folder = runtime.build(entries)
    runtime_files = read(runtime_folder)
    runtime_path = f"runtime/{fingerprint(runtime_files)}/"

    # Scripts and the lock file name things relative to the assets folder, where they live.
    to_runtime = f"../../{runtime_path}"
    [(wheel_name, whole_wheel)] = wheel.build(runtime_folder / runtime.STDLIB).items()
    cells_wheel = wheel.for_cells(whole_wheel)
    wheels = {wheel_name: cells_wheel} | under(to_runtime, read(runtime_folder, "*.whl"))
    cell_data, cell_addresses = data_of(SETS)
    to_data = {name: f"../../{address}" for name, address in cell_addresses.items()}
    constants = runtime.constants(runtime_files, to_runtime) | {"CELL_DATA": to_data}
    assets, npm_packages = bundle.build(constants)
    guard, service_worker = assets.pop("guard.js"), assets.pop("service-worker.js")
    assets |= {wheel_name: cells_wheel, "pyodide-lock.json": runtime.lock_file(wheels)}
    assets |= read(site_folder() / "static") | downloads(url, answers)
    assets |= wheel.for_pages(entries, whole_wheel)
    assets_path = f"assets/{fingerprint(assets)}/"

    files = under(assets_path, assets) | under(runtime_path, runtime_files)
    files |= {cell_addresses[name]: content for name, content in cell_data.items()}
    outlines = {entry.key: Outline() for entry in entries}  # each is filled in as its page is made
    for entry in entries:
        data, addresses = data_of(entry.data, answers)
        files |= {addresses[name]: content for name, content in data.items()}
        own_wheels = [assets_path + wheel.name_for(page) for page in ("", entry.key)]
        awaited = [runtime_path + runtime.INTERPRETER, f"{assets_path}pyodide-lock.json"]
        awaited += own_wheels
        files[entry.file] = pages.render(
            entry,
            data,
            assets=assets_path,
            runtime=runtime_path,
            wheels=own_wheels,
            downloads={address: len(files[address]) for address in awaited if entry.program},
            data={name: [addresses[name], integrity(data[name])] for name in data},
            style=f"{entry.key}.css" if f"{entry.key}.css" in assets else "",
            latin_fonts=[name for name in assets if name.endswith(".woff2") and "-latin-" in name],
            guard=guard.decode(),
            guard_hash=integrity(guard),
            version=offline.VERSION_TO_COME,
            terms=Terms([(other, files[other.file]) for other in entries if other.file in files]),
            outline=outlines[entry.key],
            outlines=outlines,
            answers=answers,
            has_model=has_model,
            url=url,
        )
    files["licences.txt"] = licences.notices(wheels, npm_packages)
    return offline.with_service_worker(files, service_worker) | {".nojekyll": b""}


def data_of(modules: Iterable[str], answers: bool = True) -> tuple[Tree, dict[str, str]]:
    """The data files that these modules make, and the address of each."""
    data: Tree = {}
    for module in modules:
        data |= import_module(f"fogwalk.publish.data.{module}").build()
    if not answers:
        data = {name: WITHHELD.get(name, content) for name, content in data.items()}
    return data, {name: f"data/{fingerprint({name: data[name]})}/{name}" for name in data}
