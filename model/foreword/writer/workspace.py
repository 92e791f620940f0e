"""Finds the prose files in the folders that are learned from, within a budget."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import IntEnum
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from foreword.files.selection import (
    below_home,
    has_skipped_name,
    is_catch_all,
    is_skipped,
    is_too_wide,
    walk,
)
from foreword.markup import markup_of

MAX_ENTRIES = 200_000
MAX_NOTE_BYTES = 1_000_000
MAX_TOTAL_BYTES = 16_000_000


class Role(IntEnum):
    """Why a folder is learned from. The budget goes to them in this order."""

    BESIDE = 0
    """It holds an open file that is in no workspace. Its subfolders are left alone."""
    WORKSPACE = 1
    NAMED = 2
    """The writer wants it learned from everywhere."""


class Place(NamedTuple):
    folder: Path
    role: Role

    def refusal(self) -> str | None:
        """Why nothing here may be read, in words for the writer."""
        folder = self.folder
        if not folder.is_absolute():
            return "the path must be absolute or start with ~"
        if not os.path.isdir(folder):  # noqa: PTH112 (Path's raises in a closed folder)
            return "there is no such folder"
        if not os.access(folder, os.R_OK | os.X_OK):
            return "you may not read it"
        if is_too_wide(folder):
            return "a home folder, or one above it, is too wide"
        if self.role is Role.BESIDE and is_catch_all(folder):
            return "a downloads, desktop or temporary folder holds unrelated files"
        if self.role is Role.BESIDE and has_skipped_name(below_home(folder)):
            return "it is hidden, private or other people's"
        return None

    def reaches(self, path: Path) -> bool:
        if self.role is Role.BESIDE:
            return path.parent == self.folder
        return path.is_relative_to(self.folder)


class Note(NamedTuple):
    modified: int
    size: int
    path: Path


def find_notes(place: Place) -> Iterator[Note | None]:
    """Yields once for each entry looked at, so that the caller can pause at any of them."""
    is_named, is_deep = place.role is Role.NAMED, place.role is not Role.BESIDE
    entries = walk(place.folder, _is_prose, is_named=is_named, is_deep=is_deep)
    for path, skipped in islice(entries, MAX_ENTRIES):
        yield None if skipped else _note(path)


def notes_at(path: Path, place: Place) -> Iterator[Note | None]:
    """The same for one file or subfolder."""
    is_folder = place.role is not Role.BESIDE and os.path.isdir(path)  # noqa: PTH112
    may_hold_notes = place.reaches(path) and (is_folder or _is_prose(path))
    if may_hold_notes and not is_skipped(path, place.folder):
        yield from find_notes(Place(path, Role.WORKSPACE)) if is_folder else [_note(path)]


def within_budget(notes: Iterable[tuple[Role, Note]]) -> dict[Path, Note]:
    """The notes that fit: by their folder's role, and then the most recently changed first."""
    kept, total = {}, 0
    for _, note in sorted(notes, key=lambda pair: (pair[0], -pair[1].modified, str(pair[1].path))):
        if note.size <= MAX_NOTE_BYTES and note.path not in kept:
            if (total := total + note.size) > MAX_TOTAL_BYTES:
                break
            kept[note.path] = note
    return kept


def _is_prose(path: Path) -> bool:
    return markup_of(path) is not None


def _note(path: Path) -> Note | None:
    with suppress(OSError):
        status = path.stat()
        return Note(status.st_mtime_ns, status.st_size, path)
    return None
