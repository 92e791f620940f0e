"""The one rule for which files are read, in a workspace and in a corpus."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import Enum
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, NamedTuple

from foreword.files.private_names import is_private_name

if TYPE_CHECKING:
    from foreword.files.gitignore import IgnoreRules

_FOLDERS_OF_OTHERS = {"node_modules", "site-packages", "__pycache__", "venv"}
_CATCH_ALL_NAMES = {"desktop", "download", "downloads", "temp", "tmp"}


class Skip(Enum):
    """Why an entry is not read, in words for a report."""

    HIDDEN = "hidden"
    IGNORED = "ignored by Git"
    PRIVATE = "private name"
    OTHERS = "other people's folder"
    LINK = "link"
    KIND = "other kind"
    UNREADABLE = "unreadable"


class Entry(NamedTuple):
    path: Path
    skipped: Skip | None = None
    """None for a file to read. A skipped folder is one entry, and is not entered."""


def walk(
    folder: Path, wants: Callable[[Path], bool], *, is_named: bool = True, is_deep: bool = True
) -> Iterator[Entry]:
    """What is under the folder, lazily and in no set order.

    `wants` tells by a file's path whether it is of a kind to read. The names of the folder and
    those above it are not judged. A folder that the user named is entered even if Git ignores it.
    Unless the walk `is_deep`, it enters no subfolder.
    """
    stack = [(folder, _rules_at(folder, is_named))]
    while stack:
        folder, rules = stack.pop()
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    path = folder / entry.name
                    skipped = _judge(entry, wants(path), rules)
                    if skipped or entry.is_file():
                        yield Entry(path, skipped)
                    elif is_deep:
                        stack.append((path, rules.inside(entry.name)))
        except OSError:
            yield Entry(folder, Skip.UNREADABLE)


def is_skipped(path: Path, folder: Path | None) -> bool:
    """Whether names or Git's rules keep a walk of `folder` from a path, which need not exist.

    With no folder, the names count from `below_home`.
    """
    if has_skipped_name(path.relative_to(folder) if folder else below_home(path)):
        return True
    folder = folder or path.parent
    rules = _rules_at(folder)
    for name in path.relative_to(folder).parts[:-1]:
        rules = rules.inside(name)
    return rules.ignores(path.name, is_folder=os.path.isdir(path))  # noqa: PTH112


def below_home(path: Path) -> Path:
    """The part of a path that the user chose: from the home folder down, or else from the root."""
    # macOS keeps its temporary folders in /private.
    starts = [*_homes(), Path("/private"), Path(path.anchor)]
    return path.relative_to(next(filter(path.is_relative_to, starts)))


def has_skipped_name(path: PurePath) -> bool:
    return any(map(_judge_name, path.parts))


def is_too_wide(folder: Path) -> bool:
    """Whether it is the home folder, a folder above it or a drive's root, under any name."""
    folder = Path(os.path.realpath(folder))
    above = (wide for home in _homes() for wide in [home, *home.parents])
    return _is_among(folder, {Path(folder.anchor), *above})


def is_catch_all(folder: Path) -> bool:
    """Whether unrelated files gather in it, as in the downloads, desktop and temporary folders.

    Their subfolders do not count: someone has put those files together.
    """
    from platformdirs import user_desktop_path, user_downloads_path

    with suppress(OSError):
        if folder.stat().st_mode & stat.S_ISVTX:  # All users write here.
            return True
    temporary = filter(None, map(os.environ.get, ("TMPDIR", "TEMP", "TMP", "XDG_RUNTIME_DIR")))
    known = [user_desktop_path(), user_downloads_path(), *map(Path, temporary)]
    return folder.name.lower() in _CATCH_ALL_NAMES or _is_among(folder, known)


def _is_among(folder: Path, others: Iterable[Path]) -> bool:
    for other in others:
        with suppress(OSError):
            if folder.samefile(other):
                return True
    return False


def _judge(entry: os.DirEntry[str], is_wanted: bool, rules: "IgnoreRules") -> Skip | None:
    if skipped := _judge_name(entry.name):
        return skipped
    if entry.is_symlink():  # Its target is either found under its own name, or outside.
        return Skip.LINK
    if not entry.is_dir() and not (entry.is_file() and is_wanted):
        return Skip.KIND
    if rules.ignores(entry.name, is_folder=entry.is_dir()):
        return Skip.IGNORED
    return None if os.access(entry, os.R_OK) else Skip.UNREADABLE


def _judge_name(name: str) -> Skip | None:
    if name.startswith("."):
        return Skip.HIDDEN
    if name in _FOLDERS_OF_OTHERS:
        return Skip.OTHERS
    return Skip.PRIVATE if is_private_name(name) else None


def _rules_at(folder: Path, is_named: bool = False) -> "IgnoreRules":
    # Imported late, to keep it off the server's way to its first answer.
    from foreword.files.gitignore import IgnoreRules

    return IgnoreRules.at(folder, is_named)


def _homes() -> list[Path]:
    """The home folder as it is named, and with its links followed."""
    home = os.path.expanduser("~")  # noqa: PTH111 (Path's raises when there is none)
    return [Path(home), Path(os.path.realpath(home))]
