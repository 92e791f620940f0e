"""Keeps the predictor's knowledge of the files that are not open in step with the disk."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import NamedTuple

from foreword import ForewordError, Markup, Predictor
from foreword.files.decoding import read_text
from foreword.markup import markup_of
from foreword.writer.shelf import ShelvedNote
from foreword.writer.workspace import (
    MAX_ENTRIES,
    Note,
    Place,
    Role,
    find_notes,
    notes_at,
    within_budget,
)
from foreword_server.lsp.names import real_path

_REST_SECONDS_PER_ENTRY = 0.002
"""So long a folder is left alone after a scan, which keeps a large one from being costly."""


class Progress(NamedTuple):
    refusal: str | None
    is_reading: bool
    n_learned: int
    """An open file counts too."""
    n_over_limit: int
    is_cut_short: bool


@dataclass
class _Scan:
    refusal: str | None = None
    notes: dict[Path, Note] = field(default_factory=dict)
    folders: set[Path] = field(default_factory=set)
    """Every folder above a note."""
    n_entries: int = 0
    ended: float | None = None


class Notes:
    """Only `step` is called without the lock, so that a slow disk never holds up a keystroke."""

    def __init__(self, predictor: Predictor, lock: Lock, is_open: Callable[[Path], bool]) -> None:
        self._shelf, self._lock, self._is_open = predictor.writer.notes, lock, is_open
        self._scans: dict[Place, _Scan] = {}
        """Handlers replace it and never change it, so `step` can go through it at any time."""
        self._wanted: dict[Path, Note] = {}
        self._learned: dict[Path, tuple[Note, ShelvedNote | None]] = {}
        """None for a file that proved not to be text."""
        self._changed: set[Path] = set()
        self._due: set[Place] = set()
        self._is_behind = False
        """Whether the scans have changed since `_wanted` was chosen from them."""
        self._work: Iterator[None] = iter(())

    def watch(self, places: Sequence[Place]) -> None:
        if (before := self._scans).keys() == set(places):
            return
        self._scans = {place: before.get(place) or _Scan() for place in places}
        self._due = {place for place in places if place in self._due or place not in before}
        self._is_behind = True
        for place in before.keys() - places:
            for path in before[place].notes:
                if not self._is_found(path):
                    self.drop(path)

    def refresh(self) -> None:
        """Scan again outside the workspace, where no editor reports changes."""
        for place, scan in self._scans.items():
            rest = scan.n_entries * _REST_SECONDS_PER_ENTRY
            if place.role is not Role.WORKSPACE and scan.ended and scan.ended + rest < monotonic():
                self._due.add(place)

    def look_again(self, changed: Path) -> None:
        """Only a change that bears on a note leads to a scan."""
        if self._scans:
            self._changed.add(changed)

    def drop(self, path: Path) -> None:
        """An open file is known from the editor, where text may since have been deleted."""
        if shelved := self._learned.pop(path, (None, None))[1]:
            self._shelf.remove(shelved)

    def progress(self) -> dict[Place, Progress]:
        return {place: self._progress(scan) for place, scan in self._scans.items()}

    def step(self) -> bool:
        for _ in self._work:
            return True
        with self._lock:
            if self._changed:
                self._work = self._examine(self._changed.pop())
            elif self._due:
                self._due.remove(place := min(self._due, key=lambda place: place.role))
                self._work = self._scan(place)
            elif self._is_behind:
                self._work = self._synchronize()
            else:
                return False
        return True

    def _examine(self, changed: Path) -> Iterator[None]:
        changed = real_path(changed.parent) / changed.name
        for place, scan in self._scans.items():
            if place in self._due or self._is_open(changed):
                continue
            matters = changed in scan.notes or changed in scan.folders
            matters = matters or place.folder.is_relative_to(changed)
            for note in () if matters or scan.refusal else notes_at(changed, place):
                if matters := note is not None:
                    break
                yield
            with self._lock:
                if matters and place in self._scans:
                    self._due.add(place)

    def _scan(self, place: Place) -> Iterator[None]:
        scan = _Scan(place.refusal())
        for note in () if scan.refusal else find_notes(place):
            if place not in self._scans:
                return
            scan.n_entries += 1
            if note:
                scan.notes[note.path] = note
                if note.path.parent not in scan.folders:
                    scan.folders.update(note.path.parents)
            yield
        scan.ended = monotonic()
        with self._lock:
            if place in self._scans:
                self._scans[place], self._is_behind = scan, True

    def _synchronize(self) -> Iterator[None]:
        """It gives way to a new scan, after which it starts again."""
        scans = self._scans
        wanted = within_budget(
            (place.role, note) for place, scan in scans.items() for note in scan.notes.values()
        )
        with self._lock:
            self._wanted, self._is_behind = wanted, scans is not self._scans
        for path, (note, _) in self._learned.copy().items():
            if self._wanted.get(path) != note:
                with self._lock:
                    self.drop(path)
                yield
        for path, note in self._wanted.items():
            if self._due:
                self._is_behind = True
                return
            if path not in self._learned and not self._is_open(path):
                self._learn(note)
                yield

    def _learn(self, note: Note) -> None:
        try:
            text = read_text(note.path)
        except ForewordError:
            text = None  # A file that only looks like prose is no reason to disturb the writer.
        with self._lock:
            if self._is_found(note.path) and not self._is_open(note.path):
                markup = markup_of(note.path) or Markup.PLAIN
                shelved = None if text is None else self._shelf.add(text, markup, note.modified)
                self._learned[note.path] = note, shelved

    def _is_found(self, path: Path) -> bool:
        return any(path in scan.notes for scan in self._scans.values())

    def _progress(self, scan: _Scan) -> Progress:
        wanted = scan.notes.keys() & self._wanted.keys()
        unread = wanted - self._learned.keys()
        n_open = sum(map(self._is_open, unread))
        return Progress(
            scan.refusal,
            is_reading=scan.ended is None or self._is_behind or n_open < len(unread),
            n_learned=n_open + sum(self._learned[path][1] is not None for path in wanted - unread),
            n_over_limit=len(scan.notes) - len(wanted),
            is_cut_short=scan.n_entries == MAX_ENTRIES,
        )
