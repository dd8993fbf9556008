"""`fogwalk build` and `fogwalk serve`."""

import signal
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from ..publish import model, output, website
from ..publish.files import Tree
from ..publish.server import Server, making_on_demand
from ..publish.tools import BuildError, check_node


def build(out: Path, url: str, answers: bool, with_model: bool) -> None:
    check_node()  # before a long download
    model_files = model_if_reached() if with_model else {}
    output.write(website.build(url, answers, has_model=bool(model_files)) | model_files, out)
    print(f"Wrote the site to {out}")


def serve(port: int, with_model: bool) -> None:
    handler = making_on_demand(model.FOLDER, model_if_reached if with_model else dict)
    with (
        TemporaryDirectory(prefix="fogwalk-") as folder,
        Server(Path(folder), port, handler) as server,
    ):
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the folder is removed.
        output.write(website.build(has_model=with_model), Path(folder))
        print(f"Fogwalk is at {server.url} (Ctrl+C stops it)", flush=True)
        server.serve_forever()


def model_if_reached() -> Tree:
    try:
        return model.build()
    except BuildError as error:
        print(f"fogwalk: {error} Part 6 will show only its recorded results.", file=sys.stderr)
        return {}
