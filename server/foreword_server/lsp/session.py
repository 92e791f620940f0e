"""The state of one connection: settings, open documents, and the predictor that follows them."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Lock

from foreword import Document, Predictor
from foreword.files.selection import is_too_wide
from foreword.files.stamp import Stamp, stamp
from foreword.languages import ENGLISH
from foreword.ngrams.file import Unpacked
from foreword.ngrams.mixture import model_path
from foreword.writer.wordlists import WORKSPACE_LIST, read_word_lists, user_list
from foreword_server.lsp.commits import Commits
from foreword_server.lsp.documents import OpenDocuments
from foreword_server.lsp.models import ModelFiles
from foreword_server.lsp.names import real_path
from foreword_server.lsp.notes import Notes
from foreword_server.lsp.places import Places
from foreword_server.lsp.settings import Settings

IGNORE_FILES = (".gitignore", ".git/info/exclude", ".git/config")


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
        self.documents = OpenDocuments()
        self.commits = Commits(self.documents, lock)
        self.models = ModelFiles(warn, unpacked)
        self.last_edit: tuple[Document, int] | None = None
        self._lock, self._warn = lock, warn
        self._places = Places(warn)
        self._made_from: tuple[bool, list[tuple[Path, Stamp]]] | None = None
        self._long_context: tuple[str, str | bool] | None = None
        self._list_stamps: list[Stamp] | None = None

    def configure(self, settings: Settings, folders: Sequence[Path]) -> None:
        self.settings, self.named_folders = settings, list(folders)
        self.folders = [f for f in dict.fromkeys(map(real_path, folders)) if not is_too_wide(f)]
        paths = [self._resolve(name) for name in settings.models]
        made_from = settings.learn_from_documents, [(path, stamp(path)) for path in paths]
        if made_from != self._made_from:
            self._replace_predictor(Predictor(self.models.load(made_from[1]), learn=made_from[0]))
            self._made_from = made_from
        self._places.configure(settings, folders)
        self.documents.use_folders([*self.folders, *self._places.named_folders])
        self._follow_documents()
        self.word_lists = [user_list(), *(folder / WORKSPACE_LIST for folder in self.folders)]
        self._list_stamps = None
        self._configure_long_context()

    def open(self, uri: str, language_id: str, document: Document) -> None:
        origin = self.documents.open(uri, language_id, document)
        self._follow_documents()
        self.notes.refresh()
        if origin.path:
            self.notes.drop(origin.path)

    def close(self, uri: str) -> None:
        if origin := self.documents.close(uri):
            self.last_edit = None
            self._follow_documents()
            if origin.path:
                self.notice(origin.path)

    def notice(self, changed: Path) -> None:
        """A file or folder may have changed on disk."""
        self.notes.look_again(changed)
        for name in IGNORE_FILES:
            if changed.as_posix().endswith(f"/{name}"):
                ruled = real_path(changed.parents[name.count("/")])
                self.documents.judge_again(ruled)
                self.notes.look_again(ruled)

    def refresh_word_lists(self) -> None:
        """Checked at each request, because not every editor can watch files."""
        if (stamps := list(map(stamp, self.word_lists))) != self._list_stamps:
            self._list_stamps = stamps
            self.predictor.writer.use_word_list(read_word_lists(self.word_lists, self._warn))

    def step(self) -> bool:
        """One step of background work. Called without the lock."""
        with self._lock:
            if self._made_from is None:
                return False
            if self.last_edit and self.predictor.writer.language is ENGLISH:
                self.predictor.long_context.anticipate(*self.last_edit)
                self.last_edit = None
            if self.predictor.writer.step(thorough=False):
                return True
        if self.commits.step() or self.notes.step():
            return True
        with self._lock:
            return self.predictor.step()

    def _follow_documents(self) -> None:
        self.notes.watch(self._places.around(self.documents.paths))
        reads_git = self.settings.learn_from_documents and self.settings.learn_from_workspace
        self.commits.follow(is_wanted=reads_git)

    def _replace_predictor(self, predictor: Predictor) -> None:
        if self._made_from:
            self.predictor.long_context.stop()
            self.notes.watch([])
        self.predictor, self._long_context = predictor, None
        self.notes = Notes(predictor, self._lock, self.documents.is_open)
        self.documents.teach(predictor.writer)

    def _configure_long_context(self) -> None:
        settings, source = self.settings, self.predictor.long_context
        source.budget = settings.long_context_budget_ms / 1000
        model, is_optional = settings.long_context_model, settings.long_context == "auto"
        if os.path.isdir(folder := self._resolve(model)):  # noqa: PTH112
            model = str(folder)
        if (wanted := (model, settings.long_context)) != self._long_context:
            self._long_context = wanted
            source.stop()
            if settings.long_context:
                source.start(model, self._warn, optional=is_optional)

    def _resolve(self, name: str) -> Path:
        return model_path(name, next(iter(self.named_folders), None))
