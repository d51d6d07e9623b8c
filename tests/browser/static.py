"""Serve a built site as a static host would, under a prefix. The benchmark uses this too."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

PREFIX = "/some/course/"


class Handler(SimpleHTTPRequestHandler):
    def send_head(self):
        if not self.path.startswith(PREFIX):
            return self.send_error(404)
        self.path = self.path[len(PREFIX) - 1 :]
        return super().send_head()

    def log_message(self, *_):
        pass


def first_load(page, address):
    """Open a page, and return the bytes that it has asked for when it has come to rest."""
    sizes = []
    page.on("response", lambda response: sizes.append(int(response.headers["content-length"])))
    page.goto(address, wait_until="networkidle")
    page.wait_for_timeout(1500)  # for the pictures and frames that are fetched ahead
    return sum(sizes)


@contextmanager
def serve(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{PREFIX}"
        finally:
            server.shutdown()
