"""What a commit message learns from its repository: recent messages, and the names in the diff."""

import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from enum import Enum, auto
from itertools import islice
from pathlib import Path
from string import ascii_letters
from typing import NamedTuple

from foreword.document.sharing import shared_prose
from foreword.errors import ForewordError
from foreword.files.decoding import decode
from foreword.files.repository import Change, Repository
from foreword.files.selection import is_skipped
from foreword.markup import Markup, is_prose_name
from foreword.text.credentials import find_mentions
from foreword.text.secrets import hide_values
from foreword.text.tokens import BOUNDARY, tokenize

MAX_COMMITS = 200
MAX_MESSAGE_CHARACTERS = 1_000
MAX_HISTORY_TOKENS = 15_000
MAX_FILES = 200
MAX_FILE_BYTES = 200_000
MAX_DIFF_CHARACTERS = 10_000
"""Of each file, so that a generated one cannot crowd out the rest."""

_UNREAD_FILE = re.compile(r"(?:\.(?:env|pem|lock|sum|map|svg|min\.\w+)|-lock\.\w+)$", re.IGNORECASE)
"""Credentials, and what programs write."""
_OTHER_TEXT = ("", ".csv", ".tsv")
_BEFORE_ANY_VALUE = re.compile(r"[^\"'`=:]*")
_INDENT = re.compile(r"[ \t]*(?:- )?")


class Origin(Enum):
    MESSAGE = auto()
    STAGED_FILE = auto()


class Lesson(NamedTuple):
    origin: Origin
    tokens: list[str]


def read_lessons(git_folder: Path, index: Path) -> Generator[Lesson | None]:
    """It yields None between them, so that the caller can pause, or stop when time is up."""
    with closing(Repository(git_folder)) as repository:
        n_tokens = 0
        for message in islice(repository.messages(), MAX_COMMITS):
            tokens = _tokens("".join(_shared(_cut(_text(message), MAX_MESSAGE_CHARACTERS))))
            yield Lesson(Origin.MESSAGE, tokens) if message else None
            if (n_tokens := n_tokens + len(tokens)) > MAX_HISTORY_TOKENS:
                break
        n_files = 0
        for change in repository.staged(index):
            if change and not is_skipped(repository.top / change.path, repository.top):
                yield from _read_change(repository, change)
                if (n_files := n_files + 1) == MAX_FILES:
                    return
            yield None


def _read_change(repository: Repository, change: Change) -> Iterator[Lesson | None]:
    """Each side loses its secrets as a whole file, since a label may stand outside the diff."""
    old: list[str] = []
    new: list[str] = []
    is_read = change.size <= MAX_FILE_BYTES and not _UNREAD_FILE.search(change.path.name)
    is_text = is_prose_name(change.path) or change.path.suffix.lower() in _OTHER_TEXT
    if is_read and (text := _text(repository.content(change.new))):
        for passages, side in (new, text), (old, _text(repository.content(change.old))):
            for passage in _shared(side) if is_text else _shared_code(side):
                passages.append(passage)
                yield None
    before, after = "".join(old).splitlines(), "".join(new).splitlines()
    lines = [*_lines_only_in(after, before), *_lines_only_in(before, after)]
    diff = "\n+".join([f"diff --git {change.path}", *lines])
    yield Lesson(Origin.STAGED_FILE, _tokens(_cut(diff, MAX_DIFF_CHARACTERS)))


def _lines_only_in(lines: Iterable[str], others: Iterable[str]) -> Iterator[str]:
    """With the line that Git would head their hunk with, which names the function."""
    known, heading = set(others), ""
    for line in lines:
        if line[:1].isalpha():
            heading = line * (line in known)
        if line not in known:
            yield f"{heading} {line}"
            heading = ""


def _text(data: bytes) -> str:
    """Nothing for what is binary or too large."""
    with suppress(ForewordError):
        return decode(data, "") if len(data) <= MAX_FILE_BYTES else ""
    return ""


def _cut(text: str, length: int) -> str:
    """Between words."""
    return text if len(text) <= length else text[:length].rpartition(" ")[0]


def _shared(text: str) -> Iterator[str]:
    return shared_prose([text], Markup.PLAIN)


def _shared_code(text: str) -> Iterator[str]:
    """Code says `pass`, `key` and `token` all the time, so prose's rule would leave little of it.

    Here such a word takes the rest of its line with it, and the lines indented under it.
    """
    value_indent = None
    for passage in shared_prose([text], Markup.PLAIN, public=True):
        kept = []
        for line in passage.splitlines(keepends=True):
            indent = _end_of(_INDENT, line)
            if value_indent is not None and (indent > value_indent or line.isspace()):
                continue
            value_indent = None
            if mentions := find_mentions(line):
                value_indent = indent
                name = line[: min(mentions[0].start(), _end_of(_BEFORE_ANY_VALUE, line))]
                kept.append(name.rstrip(ascii_letters + "_") + "\n")
            else:
                kept.append(line)
        yield hide_values("".join(kept))


def _end_of(pattern: re.Pattern[str], line: str) -> int:
    match = pattern.match(line)
    return match.end() if match else 0


def _tokens(text: str) -> list[str]:
    """As the same text would be read in the message itself."""
    return [BOUNDARY, *tokenize(Markup.COMMIT.read(text)[0].text)]
