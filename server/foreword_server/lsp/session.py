"""The state of one connection: settings, open documents, and the predictor that follows them."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Lock

from foreword import Document, ForewordError, Predictor
from foreword.learning.wordlists import WORKSPACE_LIST, read_word_lists, user_list
from foreword.ngrams.file import BUNDLED_MODEL, load_model
from foreword.ngrams.mixture import model_path
from foreword.ngrams.model import NgramModel
from foreword_server.lsp.notes import Notes
from foreword_server.lsp.settings import Settings

_Stamp = tuple[int, int, int] | None


class Session:
    predictor: Predictor
    notes: Notes

    def __init__(self, lock: Lock, warn: Callable[[str], None]) -> None:
        self.settings = Settings()
        self.folders: list[Path] = []
        self.documents: dict[str, Document] = {}
        self.last_edit: tuple[Document, int] | None = None
        self._lock, self._warn = lock, warn
        self._paths: dict[str, Path] = {}
        self._open_paths: set[Path] = set()
        self._made_from: tuple[bool, list[tuple[Path, _Stamp]]] | None = None
        self._models: dict[tuple[Path, _Stamp], NgramModel | None] = {}
        self._long_context_model: str | None = None
        self._lists: list[Path] = []
        self._list_stamps: list[_Stamp] | None = None

    def configure(self, settings: Settings, folders: Sequence[Path]) -> None:
        self.settings, self.folders = settings, list(folders)
        paths = [self._resolve(name) for name in settings.models]
        made_from = settings.learn_from_documents, [(path, _stamp(path)) for path in paths]
        if made_from != self._made_from:
            self._replace_predictor(Predictor(self._load(made_from[1]), learn=made_from[0]))
            self._made_from = made_from
        learns_notes = settings.learn_from_documents and settings.learn_from_workspace
        self.notes.watch(self.folders if learns_notes else [])
        self._lists = [user_list(), *(folder / WORKSPACE_LIST for folder in folders)]
        self._list_stamps = None
        self._configure_long_context()

    def open(self, uri: str, path: Path | None, document: Document) -> None:
        self.documents[uri] = document
        self.predictor.open(document)
        if path:
            self._paths[uri] = path
            self._open_paths.add(path)
            self.notes.drop(path)

    def close(self, uri: str) -> None:
        if (document := self.documents.pop(uri, None)) is not None:
            self.predictor.close(document)
            self.last_edit = None
        if path := self._paths.pop(uri, None):
            self._open_paths.discard(path)
            self.notes.look_again(path)

    def refresh_word_lists(self) -> None:
        """Checked at each request, because not every editor can watch files."""
        if (stamps := list(map(_stamp, self._lists))) != self._list_stamps:
            self._list_stamps = stamps
            self.predictor.use_word_list(read_word_lists(self._lists, self._warn))

    def step(self) -> bool:
        """One step of background work. Called without the lock."""
        with self._lock:
            if self._made_from is None:
                return False
            if self.last_edit:
                self.predictor.anticipate(*self.last_edit)
                self.last_edit = None
            if self.predictor.step(thorough=False):
                return True
        if self.notes.step():
            return True
        with self._lock:
            return self.predictor.step()

    def _load(self, wanted: list[tuple[Path, _Stamp]]) -> list[NgramModel]:
        """The models that load, or else the bundled one. Each failure is reported once."""
        models = {
            key: self._models[key] if key in self._models else self._try(key[0]) for key in wanted
        }
        if not any(models.values()):
            key = BUNDLED_MODEL, _stamp(BUNDLED_MODEL)
            models[key] = self._models.get(key) or load_model(BUNDLED_MODEL)
        self._models = models
        return [model for model in models.values() if model]

    def _try(self, path: Path) -> NgramModel | None:
        try:
            return load_model(path)
        except ForewordError as error:
            self._warn(f"{error}. Going on without this model.")
            return None

    def _replace_predictor(self, predictor: Predictor) -> None:
        if self._made_from:
            self.predictor.stop_long_context()
            self.notes.watch([])
        self.predictor, self._long_context_model = predictor, None
        self.notes = Notes(predictor, self._lock, self._open_paths)
        for document in self.documents.values():
            predictor.open(document)

    def _configure_long_context(self) -> None:
        self.predictor.long_context_budget = self.settings.long_context_budget_ms / 1000
        model = self.settings.long_context_model if self.settings.long_context else None
        if model and os.path.isdir(folder := self._resolve(model)):  # noqa: PTH112
            model = str(folder)
        if model != self._long_context_model:
            self._long_context_model = model
            self.predictor.stop_long_context()
            if model:
                self.predictor.start_long_context(model, self._warn)

    def _resolve(self, name: str) -> Path:
        return model_path(name, next(iter(self.folders), None))


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
