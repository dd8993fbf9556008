"""A static file server for this computer only."""

import errno
import sys
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock
from typing import Any

from fogwalk.publish.files import Tree
from fogwalk.publish.output import replace
from fogwalk.publish.tools import BuildError


class Handler(SimpleHTTPRequestHandler):
    # Windows' registry can give scripts and styles a type that browsers refuse.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css",
        ".js": "text/javascript",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
    }

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet."""


def making_on_demand(folder: str, make: Callable[[], Tree]) -> type[Handler]:
    """A handler that makes one folder's files when it is asked for one, until there are some."""
    lock = Lock()

    class OnDemand(Handler):
        def do_GET(self) -> None:
            if self.path.startswith(f"/{folder}"):
                with lock:
                    if not Path(self.directory, folder).exists():
                        for name, content in make().items():
                            replace(Path(self.directory, name), content)
            super().do_GET()

    return OnDemand


class Server(ThreadingHTTPServer):
    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # There it would share a busy port.

    def __init__(self, folder: Path, port: int = 0, handler: type[Handler] = Handler) -> None:
        if not 0 <= port <= 65535:
            raise BuildError(f"There is no port {port}. Choose one up to 65535.")
        try:
            super().__init__(("127.0.0.1", port), partial(handler, directory=str(folder)))
        except OSError as error:
            state = "busy" if error.errno == errno.EADDRINUSE else f"closed ({error.strerror})"
            raise BuildError(f"Port {port} is {state}. Choose another with --port.") from error

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A closed tab is no fault.
            super().handle_error(request, client_address)
