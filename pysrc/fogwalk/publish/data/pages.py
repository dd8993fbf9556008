"""The title and address of each page on which a reader can make something."""

import json

from fogwalk.publish.files import Tree
from fogwalk.publish.table import entries


def build() -> Tree:
    own = (entry for entry in entries() if entry.program and "pages" not in entry.data)
    pages = {x.key: [f"{x.kind}: {x.title}" if x.kind else x.label, x.file] for x in own}
    return {"pages.json": json.dumps(pages).encode()}
