"""A language server over stdio, seen as an editor sees it: UTF-16 columns and incremental edits.

The client is bare and blocking, so that next to none of a measured time is its own.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import psutil

from foreword import Markup
from foreword.document.columns import Columns
from foreword.evaluation.typist import left_by

FOREWORD = [sys.executable, "-m", "foreword_server"]
SERVE = [*FOREWORD, "serve"]
FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]

_LANGUAGES = {Markup.PLAIN: "plaintext", Markup.MARKDOWN: "markdown", Markup.COMMIT: "git-commit"}
_WARNING = 2


class Server:
    """A process with an empty home folder, and no long context unless `options` ask for it.

    Any error or warning from it ends the benchmark.
    """

    def __init__(
        self,
        command: Sequence[str] = SERVE,
        options: Mapping[str, Any] | None = None,
        workspace: Path | None = None,
    ) -> None:
        self._home = TemporaryDirectory()
        homes = {f"XDG_{name}_HOME": self._home.name for name in ("DATA", "STATE", "CONFIG")}
        self._last_id = self._n_opened = 0
        self.spawned = time.perf_counter()
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | homes
        )
        self.request(
            "initialize",
            processId=None,
            capabilities={"textDocument": {"completion": {}, "inlineCompletion": {}}},
            initializationOptions={"longContext": False, **(options or {})},
            workspaceFolders=[{"uri": workspace.as_uri(), "name": "notes"}] if workspace else None,
        )
        self.notify("initialized")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def open(self, text: str = "", markup: Markup = Markup.MARKDOWN, at: int = 0) -> "Buffer":
        self._n_opened += 1
        uri = Path(self._home.name, f"{self._n_opened}.md").as_uri()
        return Buffer(self, uri, text, _LANGUAGES[markup], at)

    def notify(self, method: str, **params: Any) -> None:
        self._send(method=method, params=params)

    def request(self, method: str, **params: Any) -> Any:
        self._last_id += 1
        self._send(id=self._last_id, method=method, **({"params": params} if params else {}))
        while "method" in (message := self._receive()):
            details = message.get("params") or {}
            if message["method"] == "window/showMessage" and details["type"] <= _WARNING:
                raise SystemExit(details["message"])
            if "id" in message:
                self._send(id=message["id"], result=[None] * len(details.get("items", ())) or None)
        if "error" in message:
            raise SystemExit(f"{method} failed: {message['error']}")
        return message.get("result")

    def resident_mb(self) -> float:
        """Of the server and the processes that it started."""
        return sum(process.memory_info().rss for process in self._family()) / 1e6

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._family())

    def wait_until_idle(self) -> None:
        """Until its background work is done, as shown by a quarter second without any CPU time."""
        before = None
        while (now := self.cpu_seconds()) != before:
            before = now
            time.sleep(0.25)

    def close(self) -> None:
        """Closing its input ends a server in whatever state it is."""
        try:
            self._process.communicate(timeout=20)
        finally:
            self._process.kill()
            self._home.cleanup()

    def _family(self) -> list[psutil.Process]:
        process = psutil.Process(self._process.pid)
        return [process, *process.children(recursive=True)]

    def _send(self, **message: Any) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._process.stdin.flush()

    def _receive(self) -> dict[str, Any]:
        length = None
        while line := self._process.stdout.readline().strip():
            name, _, value = line.partition(b":")
            length = int(value) if name.lower() == b"content-length" else length
        if length is None:
            raise SystemExit("the server ended without an answer")
        return json.loads(self._process.stdout.read(length))


class Buffer:
    """An open document with a cursor. Its lines end in LF."""

    def __init__(self, server: Server, uri: str, text: str, language: str, at: int) -> None:
        self._server, self._document, self._version = server, {"uri": uri}, 0
        self.move(text, at)
        item = {"uri": uri, "languageId": language, "version": 0, "text": text}
        server.notify("textDocument/didOpen", textDocument=item)

    def move(self, text: str, at: int) -> None:
        """Put the cursor at an offset of `text`, which has to be the document's up to there."""
        self.line = text.count("\n", 0, at)
        self.column = Columns.UTF16.width(text[text.rfind("\n", 0, at) + 1 : at])

    def type(self, keys: str) -> None:
        start = self._position()
        self._change(start, start, keys)
        *lines, last = keys.split("\n")
        self.line += len(lines)
        self.column = Columns.UTF16.width(last) + (0 if lines else self.column)

    def make_room(self, gap: str) -> None:
        """Put a gap after the cursor, since nothing is offered while a letter follows it."""
        self._change(self._position(), self._position(), gap)

    def delete_back_to(self, line: int, column: int) -> None:
        end = self._position()
        self.line, self.column = line, column
        self._change(self._position(), end, "")

    def completions(self) -> list[dict[str, Any]]:
        return self._items("textDocument/completion", {"triggerKind": 1})

    def ghosts(self) -> list[dict[str, Any]]:
        return self._items("textDocument/inlineCompletion", {"triggerKind": 2})

    def actions(self) -> list[dict[str, Any]]:
        return self._server.request(
            "textDocument/codeAction",
            textDocument=self._document,
            range={"start": self._position(), "end": self._position()},
            context={"diagnostics": [], "triggerKind": 1},
        )

    def close(self) -> None:
        self._server.notify("textDocument/didClose", textDocument=self._document)

    def _position(self) -> dict[str, int]:
        return {"line": self.line, "character": self.column}

    def _change(self, start: dict[str, int], end: dict[str, int], text: str) -> None:
        self._version += 1
        self._server.notify(
            "textDocument/didChange",
            textDocument=self._document | {"version": self._version},
            contentChanges=[{"range": {"start": start, "end": end}, "text": text}],
        )

    def _items(self, method: str, context: dict[str, int]) -> list[dict[str, Any]]:
        result = self._server.request(
            method, textDocument=self._document, position=self._position(), context=context
        )
        return (result["items"] if isinstance(result, dict) else result) or []


class ServerEngine:
    """Any language server as the simulated typist's engine."""

    def __init__(self, server: Server, keep_open: bool = False) -> None:
        self._server, self._keep_open = server, keep_open
        self._buffer: Buffer | None = None

    def open(self, markup: Markup) -> None:
        if self._buffer and not self._keep_open:
            self._buffer.close()
        self._buffer, self._typed = self._server.open("", markup), 0

    def suggest(self, text: str, start: int, cursor: int) -> list[str]:
        items = self._typed_up_to(text, cursor).completions()
        words = []
        for item in sorted(items, key=lambda item: item.get("sortText") or item["label"]):
            edit = item.get("textEdit") or {"newText": item.get("insertText") or item["label"]}
            span = edit.get("range") or edit.get("insert")
            replaced_from = self._offset(text, cursor, span) if span else start
            words.append(left_by(edit["newText"], replaced_from, text, start))
        return words

    def ghost(self, text: str, start: int, cursor: int) -> str:
        for item in self._typed_up_to(text, cursor).ghosts():
            replaced_from = self._offset(text, cursor, item["range"]) if "range" in item else cursor
            return left_by(item["insertText"], replaced_from, text, start)
        return ""

    def close(self) -> None:
        self._server.close()

    def _typed_up_to(self, text: str, cursor: int) -> Buffer:
        if cursor > self._typed:
            self._buffer.type(text[self._typed : cursor])
        self._typed = cursor
        return self._buffer

    def _offset(self, text: str, cursor: int, span: dict[str, Any]) -> int:
        """Where a range on the cursor's line starts."""
        width = self._buffer.column - span["start"]["character"]
        return cursor - Columns.UTF16.characters(text[max(cursor - width, 0) : cursor][::-1], width)
