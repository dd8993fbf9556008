"""The site's scripts, styles and fonts, bundled by esbuild."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from fogwalk.publish.files import Files, read, site_folder
from fogwalk.publish.tools import node


class Bundle(NamedTuple):
    files: Files
    packages: set[str]  # The npm packages that went into it.


def build(constants: dict[str, object]) -> Bundle:
    """Bundle main.css and each script at the top of site/scripts, with `constants` filled in."""
    site = site_folder()
    entries = [*sorted(site.glob("scripts/*.js")), *site.glob("styles/main.css")]
    with TemporaryDirectory() as out:
        packages = node("bundle.js", entries=entries, out=out, constants=constants)
        return Bundle(read(Path(out)), set(json.loads(packages)))
