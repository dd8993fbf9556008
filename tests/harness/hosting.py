"""Builds the site and serves it the way GitHub Pages does: under a sub-path, with no help."""

from contextlib import contextmanager
from threading import Thread

from fogwalk.publish import output, website
from fogwalk.publish.server import Handler, Server

SUB_PATH = "class/fog-walk/"


def build_site(folder):
    output.write(website.build(), folder)
    return folder


class SubPathHandler(Handler):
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
