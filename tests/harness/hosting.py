"""Builds the site and serves it the way GitHub Pages does: under a sub-path, cached a while."""

from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

from fogwalk.publish import model, output, website
from fogwalk.publish.server import Handler, Server

SUB_PATH = "class/fog-walk/"


def build_site(folder, has_model=False):
    output.write(website.build(has_model=has_model) | (model.build() if has_model else {}), folder)
    return folder


class SubPathHandler(Handler):
    def send_response(self, code, message=None):
        super().send_response(code, message)
        if code == 200:
            self.send_header("Cache-Control", "max-age=600")

    def send_head(self):
        del self.headers["If-Modified-Since"]  # Its whole seconds could hide a quick change.
        return super().send_head()

    def translate_path(self, path):
        if not path.startswith(f"/{SUB_PATH}"):
            return super().translate_path("/outside-the-site")
        return super().translate_path(path.removeprefix(f"/{SUB_PATH}"))


@contextmanager
def serve(folder, handler=SubPathHandler, port=0):
    """Yield the site's address, which ends in a slash. The server stops on leaving."""
    with Server(folder, port, handler) as server:
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.url + SUB_PATH
        finally:
            server.shutdown()


def misbehaving(ending, respond):
    """A handler that calls `respond(handler, content)` in place of sending the file so named."""

    class Misbehaving(SubPathHandler):
        def do_GET(self):
            if self.path.endswith(ending):
                respond(self, Path(self.translate_path(self.path)).read_bytes())
            else:
                super().do_GET()

    return Misbehaving


def send(handler, content, length=None):
    handler.send_response(200)
    handler.send_header("Content-Type", handler.guess_type(handler.path))
    handler.send_header("Content-Length", str(length or len(content)))
    handler.end_headers()
    handler.wfile.write(content)


def missing(handler, content):
    handler.send_error(404)


def dropped_halfway(handler, content):
    send(handler, content[: len(content) // 2], length=len(content))


def half_uploaded(handler, content):
    send(handler, content[: len(content) // 2])


@contextmanager
def serve_holding_back(folder, ending):
    """Yield the address, and a function that lets the rest of the half-sent file go."""
    released = Event()

    def stall(handler, content):
        dropped_halfway(handler, content)
        released.wait()
        handler.wfile.write(content[len(content) // 2 :])

    with serve(folder, misbehaving(ending, stall)) as url:
        try:
            yield url, released.set
        finally:
            released.set()
