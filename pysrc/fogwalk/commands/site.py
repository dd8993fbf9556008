"""`fogwalk build` and `fogwalk serve`."""

import signal
from pathlib import Path
from tempfile import TemporaryDirectory

from ..publish import output, website
from ..publish.server import Server


def build(out: Path, url: str, answers: bool) -> None:
    output.write(website.build(url, answers), out)
    print(f"Wrote the site to {out}")


def serve(port: int) -> None:
    with TemporaryDirectory(prefix="fogwalk-") as folder, Server(Path(folder), port) as server:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the folder is removed.
        output.write(website.build(), Path(folder))
        print(f"Fogwalk is at {server.url} (Ctrl+C stops it)", flush=True)
        server.serve_forever()
