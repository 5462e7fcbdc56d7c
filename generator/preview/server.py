"""Serves the preview, and nothing else, to this computer alone. No address names a file."""

import os
import re
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from socketserver import ThreadingTCPServer
from typing import Any

from generator.diagnostics import KitError
from generator.preview.live import LivePreview

HOST = "127.0.0.1"
_PATIENCE = 20
"""Seconds for which a request for news is held open."""
_PICTURE = re.compile(r"/pictures/([0-9a-f]+)-([0-9]{1,4})\.png")
_SCRIPTS = ("app.js", "elements.js", "figures.js", "panels.js", "tiles.js")
_PAGE_FILES = {
    "/": ("index.html", "text/html; charset=utf-8"),
    "/style.css": ("style.css", "text/css; charset=utf-8"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
    **{f"/{name}": (name, "text/javascript; charset=utf-8") for name in _SCRIPTS},
}
_SAFEGUARDS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class PreviewServer(ThreadingTCPServer):
    """Not an `HTTPServer`, which asks the network for this computer's name."""

    daemon_threads = True
    request_queue_size = 64
    # On Windows this would let two programs share a port.
    allow_reuse_address = os.name != "nt"

    def __init__(self, preview: LivePreview, port: int) -> None:
        super().__init__((HOST, port), _Handler)
        self.preview = preview
        self.port: int = self.server_address[1]
        self.url = f"http://{HOST}:{self.port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A tab was closed.
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        try:
            self._answer()
        except KitError as problem:  # As when a picture has changed since the last look.
            said = "".join(f"{finding.message} {finding.hint}\n" for finding in problem.findings)
            self._send(said.encode(errors="replace"), status=HTTPStatus.CONFLICT)

    def _answer(self) -> None:
        path, _, query = self.path.partition("?")
        preview = self.server.preview
        shown, picture = preview.shown, _PICTURE.fullmatch(path)
        if not self._is_for_this_computer():
            self._send(f"Open {self.server.url}\n".encode(), status=HTTPStatus.FORBIDDEN)
        elif path in _PAGE_FILES:
            name, kind = _PAGE_FILES[path]
            self._send(files("generator.preview").joinpath("page", name).read_bytes(), kind)
        elif path == "/state":
            state = preview.state(query.removeprefix("after="), _PATIENCE)
            self._send(state or b"null", "application/json")
        elif shown and path == "/kit.pdf":
            self._send(shown.pdf(), "application/pdf")
        elif shown and picture and (png := shown.images.png(picture[1], int(picture[2]))):
            self._send(png, "image/png", caching="private, max-age=86400, immutable")
        else:
            self._send(b"The preview has no such page.\n", status=HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for news of the kit."""

    def _is_for_this_computer(self) -> bool:
        """Another site could point its own name at 127.0.0.1, and so read the kit."""
        hosts = self.headers.get_all("Host", [])
        return len(hosts) == 1 and bool(
            re.fullmatch(r"(127\.0\.0\.1|localhost)(:[0-9]+)?", hosts[0], re.IGNORECASE)
        )

    def _send(
        self,
        body: bytes,
        kind: str = "text/plain; charset=utf-8",
        status: HTTPStatus = HTTPStatus.OK,
        caching: str = "no-store",
    ) -> None:
        self.send_response(status)
        headers = {"Content-Type": kind, "Content-Length": len(body), "Cache-Control": caching}
        for name, value in (headers | _SAFEGUARDS).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)
