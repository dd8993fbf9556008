"""The `fogwalk` command."""

import argparse
import signal
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from fogwalk.publish import output, website
from fogwalk.publish.server import Server
from fogwalk.publish.tools import BuildError

# Not 8000: the offline copy would answer for other projects that are later served there.
DEFAULT_PORT = 8364


def build(out: Path, url: str) -> None:
    output.write(website.build(url), out)
    print(f"Wrote the site to {out}")


def serve(port: int) -> None:
    with TemporaryDirectory(prefix="fogwalk-") as folder, Server(Path(folder), port) as server:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the folder is removed.
        output.write(website.build(), Path(folder))
        print(f"Fogwalk is at {server.url} (Ctrl+C stops it)", flush=True)
        server.serve_forever()


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="fogwalk", description="How a machine learns.")
    commands = top.add_subparsers(dest="command", required=True)
    building = commands.add_parser("build", help="write the static site")
    building.add_argument("--out", type=Path, default=Path("dist"), help="default: dist")
    building.add_argument("--url", default="", help="the site's public address, for link previews")
    serving = commands.add_parser("serve", help="build the site and serve it on this computer")
    serving.add_argument("--port", type=int, default=DEFAULT_PORT, help="0 picks a free one")
    return top


def main(arguments: list[str] | None = None) -> None:
    options = parser().parse_args(arguments)
    try:
        if options.command == "build":
            build(options.out.expanduser(), options.url)
        else:
            serve(options.port)
    except (BuildError, OSError) as error:
        sys.exit(f"fogwalk: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
