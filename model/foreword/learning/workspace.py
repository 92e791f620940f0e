"""Finds a workspace's prose files, within a budget."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from foreword.errors import ForewordError
from foreword.text.files import read_text
from foreword.text.markup import markup_of

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

MAX_ENTRIES = 200_000
MAX_NOTE_BYTES = 1_000_000
MAX_TOTAL_BYTES = 16_000_000
_FOLDERS_OF_OTHERS = {"node_modules", "site-packages", "__pycache__", "venv"}
_PRIVATE_NAME = re.compile(r"passw|secrets|credential|recovery.?codes", re.IGNORECASE)

_Rules = tuple[tuple[int, "GitIgnoreSpec"], ...]
"""Ignore files from the outermost in, each with the length of its folder's path."""


class Note(NamedTuple):
    modified: int
    size: int
    path: Path


def find_notes(folders: Iterable[Path]) -> Iterator[Note | None]:
    """Yields once for each entry looked at, so that the caller can pause at any of them.

    Hidden, git-ignored and plainly private entries are skipped. So are links: what they lead to
    is either found under its own name or outside the workspace.
    """
    stack = [(folder, _outer_rules(folder)) for folder in folders]
    n_entries = 0
    while stack:
        folder, rules = stack.pop()
        rules += _rules_in(folder, ".gitignore")
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if (n_entries := n_entries + 1) > MAX_ENTRIES:
                    return
                note, path = None, Path(entry.path)
                if entry.name.startswith(".") or entry.name in _FOLDERS_OF_OTHERS:
                    continue
                if _PRIVATE_NAME.search(entry.name):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    if not _is_ignored(f"{path.as_posix()}/", rules):
                        stack.append((path, rules + _rules_in(path, ".git/info/exclude")))
                elif markup_of(path) and entry.is_file(follow_symlinks=False):
                    status = entry.stat()
                    if status.st_size <= MAX_NOTE_BYTES and not _is_ignored(path.as_posix(), rules):
                        note = Note(status.st_mtime_ns, status.st_size, path)
                yield note


def within_budget(notes: Iterable[Note]) -> dict[Path, Note]:
    """The most recently changed notes that fit, newest first."""
    kept, total = {}, 0
    for note in sorted(set(notes), key=lambda note: (note.modified, str(note.path)), reverse=True):
        if (total := total + note.size) > MAX_TOTAL_BYTES:
            break
        kept[note.path] = note
    return kept


def _is_ignored(path: str, rules: _Rules) -> bool:
    for folder_length, spec in reversed(rules):
        if (verdict := spec.check_file(path[folder_length:]).include) is not None:
            return verdict
    return False


def _outer_rules(folder: Path) -> _Rules:
    """The user's own ignore file, and the rules that a repository around the folder sets."""
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    outer = [folder, *folder.parents]
    depth = next((n for n, parent in enumerate(outer) if (parent / ".git").exists()), 0)
    rules = _rules_in(outer[depth], config / "git/ignore") + _rules_in(
        outer[depth], ".git/info/exclude"
    )
    for parent in outer[depth:0:-1]:
        rules += _rules_in(parent, ".gitignore")
    return rules


def _rules_in(folder: Path, name: Path | str) -> _Rules:
    # Imported late, to keep it off the server's way to its first answer.
    from pathspec import GitIgnoreSpec

    try:
        lines = read_text(folder / name).splitlines() if (folder / name).is_file() else []
    except (OSError, ForewordError):
        lines = ["*"]  # With unknown rules, anything here may be private.
    patterns: list[Any] = []
    for line in lines:
        with suppress(ValueError):  # Git also passes over a pattern that makes no sense.
            patterns += GitIgnoreSpec.from_lines([line]).patterns
    return ((len(folder.as_posix().rstrip("/")) + 1, GitIgnoreSpec(patterns)),) if patterns else ()
