"""Keeps the predictor's knowledge of the workspace's files in step with the disk."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Lock

from foreword import Document, ForewordError, Markup, Predictor
from foreword.learning.workspace import Note, find_notes, within_budget
from foreword.text.files import read_text
from foreword.text.markup import markup_of


class Notes:
    """Only `step` is called without the lock, so that a slow disk never holds up a keystroke."""

    def __init__(self, predictor: Predictor, lock: Lock, open_paths: set[Path]) -> None:
        self._predictor, self._lock, self._open_paths = predictor, lock, open_paths
        self._folders: Sequence[Path] = ()
        self._learned: dict[Path, tuple[Note, Document]] = {}
        self._is_due = False
        self._work: Iterator[None] = iter(())

    def watch(self, folders: Sequence[Path]) -> None:
        if folders == self._folders:
            return
        self._folders, self._is_due, self._work = folders, True, iter(())
        for path in [path for path in self._learned if not self._is_watched(path)]:
            self.drop(path)

    def look_again(self, changed: Path) -> None:
        if changed not in self._open_paths and self._is_watched(changed):
            self._is_due = True

    def drop(self, path: Path) -> None:
        """An open file is known from the editor, where text may since have been deleted."""
        if learned := self._learned.pop(path, None):
            self._predictor.close(learned[1])

    def step(self) -> bool:
        for _ in self._work:
            return True
        with self._lock:
            was_due, self._is_due = self._is_due, False
            if was_due:
                self._work = self._synchronize(self._folders)
        return was_due

    def _synchronize(self, folders: Sequence[Path]) -> Iterator[None]:
        found = []
        for note in find_notes(folders):
            found += [note] if note else []
            yield
        wanted = within_budget(found)
        for path, (note, _) in self._learned.copy().items():
            if wanted.get(path) != note:
                with self._lock:
                    self.drop(path)
                yield
        for path, note in wanted.items():
            if path not in self._learned and path not in self._open_paths:
                self._learn(note)
                yield

    def _learn(self, note: Note) -> None:
        try:
            document = Document(read_text(note.path), markup_of(note.path) or Markup.PLAIN)
        except ForewordError:
            return  # A file that only looks like prose is no reason to disturb the writer.
        with self._lock:
            if self._is_watched(note.path) and note.path not in self._open_paths:
                self._predictor.open(document, is_note=True)
                self._learned[note.path] = note, document

    def _is_watched(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self._folders))
