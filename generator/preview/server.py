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
from generator.geometry import Box
from generator.preview.live import LivePreview, ShownKit

HOST = "127.0.0.1"
_PATIENCE = 20
"""Seconds for which a request for news is held open."""
_PICTURE = re.compile(r"/pictures/([0-9a-f]+)-([0-9]{1,4})\.png")
_DETAIL = re.compile(r"/details/([0-9a-f]+)((?:-[0-9]{1,6}){5})\.png")
"""The name, the width of the whole, and the left, top, width and height of a part of it."""
_PAGE_FILES = {f"/{file.name}": file for file in (files("generator.preview") / "page").iterdir()}
_KINDS = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_NO_PDF = b"The last save broke the kit, so there is no new PDF. Mend it and try again.\n"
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
        shown = preview.shown
        if not self._is_for_this_computer():
            self._send(f"Open {self.server.url}\n".encode(), status=HTTPStatus.FORBIDDEN)
        elif file := _PAGE_FILES.get("/index.html" if path == "/" else path):
            kind = _KINDS.get(file.name.rpartition(".")[2], "text/plain")
            self._send(file.read_bytes(), f"{kind}; charset=utf-8")
        elif path == "/state":
            state = preview.state(query.removeprefix("after="), _PATIENCE)
            self._send(state or b"null", "application/json")
        elif path == "/kit.pdf":
            self._send_pdf(preview.caught_up(), "kit")
        elif path == "/last-good.pdf":
            self._send_pdf(shown if shown and shown.is_good else None, "kit-before-it-broke")
        elif shown and (png := _picture(shown, path)):
            self._send(png, "image/png", caching="private, max-age=86400, immutable")
        else:
            self._send(b"The preview has no such page.\n", status=HTTPStatus.NOT_FOUND)

    def _send_pdf(self, shown: ShownKit | None, stem: str) -> None:
        """Its name tells of what is wrong with it, wherever the file ends up."""
        if shown is None:
            self._send(_NO_PDF, status=HTTPStatus.CONFLICT)
        else:
            name = f"{stem}{'-with-errors' * shown.has_errors}.pdf"
            self._send(shown.pdf(), "application/pdf", file_name=name)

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
        file_name: str = "",
    ) -> None:
        self.send_response(status)
        headers = {"Content-Type": kind, "Content-Length": len(body), "Cache-Control": caching}
        if file_name:
            headers["Content-Disposition"] = f'attachment; filename="{file_name}"'
        for name, value in (headers | _SAFEGUARDS).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)


def _picture(shown: ShownKit, path: str) -> bytes | None:
    if whole := _PICTURE.fullmatch(path):
        return shown.images.png(whole[1], int(whole[2]))
    if detail := _DETAIL.fullmatch(path):
        width, *part = map(int, detail[2].split("-")[1:])
        return shown.images.detail(detail[1], width, Box(*part))
    return None
