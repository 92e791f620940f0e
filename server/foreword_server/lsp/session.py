"""The state of one connection: settings, open documents, and the predictor that follows them."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

from foreword import Document, ForewordError, Predictor
from foreword.files.selection import is_too_wide
from foreword.ngrams.file import BUNDLED_MODEL, Unpacked, load_model
from foreword.ngrams.mixture import model_path
from foreword.ngrams.model import NgramModel
from foreword.writer.wordlists import WORKSPACE_LIST, read_word_lists, user_list
from foreword_server.lsp.names import path_of, real_path
from foreword_server.lsp.notes import Notes
from foreword_server.lsp.privacy import is_private
from foreword_server.lsp.protocol import report_fault
from foreword_server.lsp.settings import Settings

IGNORE_FILES = (".gitignore", ".git/info/exclude", ".git/config")

_Stamp = tuple[int, int, int] | None


@dataclass
class _Origin:
    language_id: str
    path: Path | None
    is_private: bool | None = None
    """None until it is judged."""


class Session:
    predictor: Predictor
    notes: Notes

    def __init__(self, lock: Lock, warn: Callable[[str], None], unpacked: Unpacked) -> None:
        self.settings = Settings()
        self.named_folders: list[Path] = []
        """As the editor names them."""
        self.folders: list[Path] = []
        """The real paths of those that are fit to be a workspace."""
        self.word_lists: list[Path] = []
        """A later one overrules an earlier."""
        self.documents: dict[str, Document] = {}
        self.last_edit: tuple[Document, int] | None = None
        self._lock, self._warn, self._unpacked = lock, warn, unpacked
        self._origins: dict[str, _Origin] = {}
        self._made_from: tuple[bool, list[tuple[Path, _Stamp]]] | None = None
        self._models: dict[tuple[Path, _Stamp], NgramModel | None] = {}
        self._long_context_model: str | None = None
        self._list_stamps: list[_Stamp] | None = None

    def configure(self, settings: Settings, folders: Sequence[Path]) -> None:
        self.settings, self.named_folders = settings, list(folders)
        before = self.folders
        self.folders = [f for f in dict.fromkeys(map(real_path, folders)) if not is_too_wide(f)]
        paths = [self._resolve(name) for name in settings.models]
        made_from = settings.learn_from_documents, [(path, _stamp(path)) for path in paths]
        if made_from != self._made_from:
            self._replace_predictor(Predictor(self._load(made_from[1]), learn=made_from[0]))
            self._made_from = made_from
        learns_notes = settings.learn_from_documents and settings.learn_from_workspace
        self.notes.watch(self.folders if learns_notes else [])
        if self.folders != before:
            self._judge(self._origins)
        self.word_lists = [user_list(), *(folder / WORKSPACE_LIST for folder in self.folders)]
        self._list_stamps = None
        self._configure_long_context()

    def open(self, uri: str, language_id: str, document: Document) -> None:
        path = path_of(uri)
        self.documents[uri] = document
        self._origins[uri] = origin = _Origin(language_id, path and real_path(path))
        self.predictor.writer.open(document)
        self._judge([uri for uri, origin in self._origins.items() if origin.is_private is None])
        if origin.path:
            self.notes.drop(origin.path)

    def close(self, uri: str) -> None:
        if (document := self.documents.pop(uri, None)) is not None:
            self.predictor.writer.close(document)
            self.last_edit = None
            if path := self._origins.pop(uri).path:
                self.notice(path)

    def notice(self, changed: Path) -> None:
        """A file or folder may have changed on disk."""
        self.notes.look_again(changed)
        for name in IGNORE_FILES:
            if changed.as_posix().endswith(f"/{name}"):
                ruled = real_path(changed.parents[name.count("/")])
                paths = {uri: origin.path for uri, origin in self._origins.items()}
                self._judge(uri for uri, path in paths.items() if path and ruled in path.parents)
                self.notes.look_again(ruled)

    def refresh_word_lists(self) -> None:
        """Checked at each request, because not every editor can watch files."""
        if (stamps := list(map(_stamp, self.word_lists))) != self._list_stamps:
            self._list_stamps = stamps
            self.predictor.writer.use_word_list(read_word_lists(self.word_lists, self._warn))

    def step(self) -> bool:
        """One step of background work. Called without the lock."""
        with self._lock:
            if self._made_from is None:
                return False
            if self.last_edit:
                self.predictor.long_context.anticipate(*self.last_edit)
                self.last_edit = None
            if self.predictor.writer.step(thorough=False):
                return True
        if self.notes.step():
            return True
        with self._lock:
            return self.predictor.step()

    def _judge(self, uris: Iterable[str]) -> None:
        """Keep private documents to themselves.

        A lone document has none to teach. Leaving it for later keeps Git's rules, and the library
        that reads them, off the way to the first answer.
        """
        for uri in uris:
            origin, verdict = self._origins[uri], None
            if len(self._origins) > 1:
                try:
                    verdict = is_private(uri, origin.language_id, self.folders)
                except Exception as error:  # A fault must not end in a leak.
                    report_fault(error)
                    verdict = True
            if bool(verdict) != bool(origin.is_private):
                self.predictor.writer.close(self.documents[uri])
                self.predictor.writer.open(self.documents[uri], is_private=bool(verdict))
            origin.is_private = verdict

    def _is_open(self, path: Path) -> bool:
        return any(origin.path == path for origin in list(self._origins.values()))

    def _load(self, wanted: list[tuple[Path, _Stamp]]) -> list[NgramModel]:
        """The models that load, or else the bundled one. Each failure is reported once."""
        models = {
            key: self._models[key] if key in self._models else self._try(key[0]) for key in wanted
        }
        if not any(models.values()):
            key = BUNDLED_MODEL, _stamp(BUNDLED_MODEL)
            models[key] = self._models.get(key) or load_model(BUNDLED_MODEL)
        self._models = models
        self._unpacked.clear()
        return [model for model in models.values() if model]

    def _try(self, path: Path) -> NgramModel | None:
        try:
            return load_model(path, self._unpacked)
        except ForewordError as error:
            self._warn(f"{error}. Going on without this model.")
            return None

    def _replace_predictor(self, predictor: Predictor) -> None:
        if self._made_from:
            self.predictor.long_context.stop()
            self.notes.watch([])
        self.predictor, self._long_context_model = predictor, None
        self.notes = Notes(predictor, self._lock, self._is_open)
        for uri, document in self.documents.items():
            predictor.writer.open(document, is_private=bool(self._origins[uri].is_private))

    def _configure_long_context(self) -> None:
        self.predictor.long_context.budget = self.settings.long_context_budget_ms / 1000
        model = self.settings.long_context_model if self.settings.long_context is True else None
        if model and os.path.isdir(folder := self._resolve(model)):  # noqa: PTH112
            model = str(folder)
        if model != self._long_context_model:
            self._long_context_model = model
            self.predictor.long_context.stop()
            if model:
                self.predictor.long_context.start(model, self._warn)

    def _resolve(self, name: str) -> Path:
        return model_path(name, next(iter(self.named_folders), None))


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
