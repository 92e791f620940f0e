"""Serves the page and its questions to this machine's browser, and to no other site."""

import json
import os
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any

from foreword import ForewordError
from foreword_server.playground.api import MAX_CHARACTERS, Api, Json

ADDRESS = "127.0.0.1"
# JSON spends at most six bytes on a character.
MAX_REQUEST_BYTES = 6 * MAX_CHARACTERS + 10_000

_PAGE = Path(__file__).parent / "page"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Playground(ThreadingTCPServer):
    """Unlike `http.server`'s own class, this looks up no host name when it starts."""

    daemon_threads = True
    # On Windows the option would let a second server take a port that is in use.
    allow_reuse_address = os.name == "posix"

    def __init__(self, api: Api, port: int) -> None:
        try:
            super().__init__((ADDRESS, port), _Handler)
        except OSError as error:
            raise ForewordError(
                f"cannot listen on port {port}: {error.strerror}. Choose another --port"
            ) from error
        port = self.server_address[1]
        self.url = f"http://{ADDRESS}:{port}/"
        self.hosts = {f"{name}:{port}".removesuffix(":80") for name in (ADDRESS, "localhost")}
        self.files = {f"/{file.name}": file for file in _PAGE.iterdir() if file.suffix in _TYPES}
        self.files["/"] = _PAGE / "index.html"
        self.questions = {"/setup": api.setup, "/suggest": api.suggest, "/inspect": api.inspect}

    def handle_error(self, request: Any, client_address: Any) -> None:
        """An error's message could quote the writer's text, so only its kind is shown."""
        if not isinstance(error := sys.exception(), ConnectionError):
            print(f"foreword: internal error: {type(error).__name__}", file=sys.stderr)


class _Handler(BaseHTTPRequestHandler):
    server: Playground
    timeout = 30
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        if not self._is_from_own_page():
            self._refuse(HTTPStatus.FORBIDDEN, f"open the playground at {self.server.url}")
        elif file := self.server.files.get(self.path.partition("?")[0]):
            self._send(HTTPStatus.OK, _TYPES[file.suffix], file.read_bytes())
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "there is no such page")

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not self._is_from_own_page():
            self._refuse(HTTPStatus.FORBIDDEN, "only the playground's own page may ask")
        elif not (answer := self.server.questions.get(self.path)):
            self._refuse(HTTPStatus.NOT_FOUND, "there is no such question")
        elif not length.isdecimal():
            self._refuse(HTTPStatus.LENGTH_REQUIRED, "the request must state its length")
        elif float(length) > MAX_REQUEST_BYTES:
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "the request is too large")
        else:
            try:
                self._send_json(HTTPStatus.OK, answer(_parse(self.rfile.read(int(length)))))
            except ForewordError as error:
                self._refuse(HTTPStatus.BAD_REQUEST, str(error))

    def log_message(self, *_: object) -> None:
        """Nothing is logged."""

    def _is_from_own_page(self) -> bool:
        """Another Host is a name that was pointed at this machine; another Origin is a site."""
        host = self.headers.get("Host")
        return host in self.server.hosts and self.headers.get("Origin") in (None, f"http://{host}")

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._send_json(status, {"error": reason})

    def _send_json(self, status: HTTPStatus, answer: Json) -> None:
        self._send(status, "application/json", json.dumps(answer).encode())

    def _send(self, status: HTTPStatus, media_type: str, body: bytes) -> None:
        self.send_response(status)
        own = {"Content-Type": f"{media_type}; charset=utf-8", "Content-Length": str(len(body))}
        for name, value in (_HEADERS | own).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def _parse(body: bytes) -> Json:
    try:
        question = json.loads(body)
    except (ValueError, RecursionError):
        question = None
    if not isinstance(question, dict):
        raise ForewordError("the request is not a JSON object")
    return question
