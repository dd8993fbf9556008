"""The site's scripts, styles and fonts, bundled by esbuild."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from fogwalk.publish.files import Tree, read, site_folder
from fogwalk.publish.tools import node


class Bundle(NamedTuple):
    files: Tree
    packages: set[str]  # The npm packages that went into it.


def build(constants: dict[str, object]) -> Bundle:
    """Bundle the styles, and each script at the top of site/scripts with `constants` filled in."""
    site = site_folder()
    entries = {path.name: path for path in [*site.glob("scripts/*.js"), site / "styles/main.css"]}
    entries |= {f"{path.parent.name}.css": path for path in site.glob("pages/*/page.css")}
    with TemporaryDirectory() as out:
        packages = node("bundle.js", entries=entries, out=out, constants=constants)
        return Bundle(read(Path(out)), set(json.loads(packages)))
