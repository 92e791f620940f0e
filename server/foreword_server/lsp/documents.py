"""The open documents: where each comes from, and whether it may teach the others."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from foreword import Document
from foreword.writer.writer import Writer
from foreword_server.lsp.names import path_of, real_path
from foreword_server.lsp.privacy import is_private
from foreword_server.lsp.protocol import report_fault


@dataclass(eq=False)
class Opened:
    document: Document
    language_id: str
    path: Path | None
    """With its links followed."""
    is_private: bool | None = None
    """None until it is judged."""
    lent: Sequence[str] = ()
    """Tokens that it alone learns from."""


class OpenDocuments:
    _writer: Writer

    def __init__(self) -> None:
        self.by_uri: dict[str, Opened] = {}
        self.paths: dict[Path, None] = {}
        self._folders: Sequence[Path] = ()

    def get(self, uri: str) -> Document | None:
        return opened.document if (opened := self.by_uri.get(uri)) else None

    def is_open(self, path: Path) -> bool:
        """It needs no lock."""
        return path in self.paths

    def open(self, uri: str, language_id: str, document: Document) -> Opened:
        path = path_of(uri)
        self.by_uri[uri] = opened = Opened(document, language_id, path and real_path(path))
        self._list_paths()
        self._writer.open(document)
        self._judge([uri for uri, other in self.by_uri.items() if other.is_private is None])
        return opened

    def close(self, uri: str) -> Opened | None:
        if opened := self.by_uri.pop(uri, None):
            self._list_paths()
            self._writer.close(opened.document)
        return opened

    def teach(self, writer: Writer) -> None:
        """From now on, in the place of any earlier one."""
        self._writer = writer
        for opened in self.by_uri.values():
            self._introduce(opened)

    def lend(self, opened: Opened, tokens: Sequence[str]) -> None:
        opened.lent = tokens
        self._writer.lend(opened.document, tokens)

    def use_folders(self, folders: Sequence[Path]) -> None:
        """Those that the writer chose, so that their names and the ones above do not count."""
        if folders != self._folders:
            self._folders = folders
            self._judge(self.by_uri)

    def judge_again(self, folder: Path) -> None:
        paths = {uri: opened.path for uri, opened in self.by_uri.items()}
        self._judge(uri for uri, path in paths.items() if path and folder in path.parents)

    def _list_paths(self) -> None:
        self.paths = {opened.path: None for opened in self.by_uri.values() if opened.path}

    def _judge(self, uris: Iterable[str]) -> None:
        """Keep private documents to themselves.

        A lone document has none to teach. Leaving it for later keeps Git's rules, and the library
        that reads them, off the way to the first answer.
        """
        for uri in uris:
            opened, verdict = self.by_uri[uri], None
            if len(self.by_uri) > 1:
                try:
                    verdict = is_private(uri, opened.language_id, self._folders)
                except Exception as error:  # A fault must not end in a leak.
                    report_fault(error)
                    verdict = True
            was_private, opened.is_private = bool(opened.is_private), verdict
            if bool(verdict) != was_private:
                self._writer.close(opened.document)
                self._introduce(opened)

    def _introduce(self, opened: Opened) -> None:
        self._writer.open(opened.document, is_private=bool(opened.is_private))
        self._writer.lend(opened.document, opened.lent)
