"""Plain lists with one entry a line: a word, `!word`, a phrase or `abbreviation = text`."""

import os
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from foreword.errors import ForewordError
from foreword.files.decoding import decode
from foreword.files.lists import list_entries, list_lines, normalize_entry
from foreword.text.tokens import HYPHEN, fold, is_word, tokenize

WORKSPACE_LIST = ".foreword-words.txt"
MAX_LIST_BYTES = 4_000_000
MAX_PHRASE_LENGTH = 200

_LOCK_SECONDS = 10
_ENTRY = re.compile(r"(?P<blocked>! *)?(?P<word>[^\W\d_]\S{0,99})")
_ABBREVIATION = re.compile(r"(?P<short>[^\s=]+)\s*=\s*(?P<text>[^\x00-\x1f\x7f]{1,1000})")
# A tab parts a table's columns, and a stray `=` is an abbreviation gone wrong.
_PHRASE = re.compile(rf"(?=.{{,{MAX_PHRASE_LENGTH}}}$)[^\W_][^\s=]*(?: +[^\s=]+)+")
_UNFIT = re.compile(r"[\0\ud800-\udfff]")
_UTF16 = {BOM_UTF16_LE: "utf-16-le", BOM_UTF16_BE: "utf-16-be"}


@dataclass(frozen=True, eq=False)
class WordList:
    added: Mapping[str, str] = field(default_factory=dict)
    """Each folded word, with its form as listed."""
    blocked: frozenset[str] = frozenset()
    phrases: Mapping[str, str] = field(default_factory=dict)
    """Each folded phrase, with its form as listed."""
    phrase_keys: Sequence[str] = ()
    """The folded phrases, sorted."""
    abbreviations: Mapping[str, str] = field(default_factory=dict)
    """Each as listed, with what it stands for."""


class _Kind(Enum):
    WORD = auto()
    BLOCKED = auto()
    PHRASE = auto()
    ABBREVIATION = auto()
    UNFIT = auto()


class _Line(NamedTuple):
    number: int
    kind: _Kind
    text: str = ""
    short: str = ""


def user_list() -> Path:
    # Imported late, because the library and `--help` can do without it.
    from platformdirs import user_config_path

    return user_config_path("foreword", appauthor=False, roaming=True) / "words.txt"


def read_word_lists(paths: Iterable[Path], warn: Callable[[str], None]) -> WordList:
    """The lists as one, where a later line overrules an earlier. A missing file is empty."""
    lines: list[_Line] = []
    for path in paths:
        try:
            own = list(_lines(decode(_read(path), path)))
        except ForewordError as error:
            warn(f"{error}. Going on without this word list.")
            continue
        if odd := next((line.number for line in own if line.kind is _Kind.UNFIT), None):
            warn(
                f"{path}, line {odd}: a line takes a word, !word, a short phrase or "
                "abbreviation = text. Other lines are left out."
            )
        lines += own
    return _combine(lines)


def parse_word_list(text: str) -> WordList:
    return _combine(_lines(text))


def append_word(path: Path, word: str, *, block: bool) -> bool:
    """Add a line to a list, or return False if the list says so already. No other byte changes."""
    entry = "!" * block + word
    wanted = next(_words(entry), None)
    if not wanted or not _ENTRY.fullmatch(entry) or word.startswith("!") or _UNFIT.search(word):
        raise ForewordError("a word list takes single words only")
    try:
        with _locked():
            saved = _read(path)
            text = decode(saved, path)
            last = _last_line(text, word)
            if last == wanted or (block and last and last[1]):
                return False
            newline = "\r\n" if "\r\n" in text else "\n"
            ending = newline if text and not text.endswith(("\n", "\r")) else ""
            # UTF-8 can follow Windows-1252, which may lack the word's letters.
            added = f"{ending}{entry}{newline}".encode(_UTF16.get(saved[:2], "utf-8"))
            if len(saved + added) > MAX_LIST_BYTES:
                raise ForewordError(f"{path} is at a word list's limit of {MAX_LIST_BYTES:,} bytes")
            if _last_line(decode(saved + added, path), word) != wanted:
                raise ForewordError(f"{path} ends in half a character: save it again")
            _append(path.resolve(), added)
    except (OSError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise ForewordError(f"cannot write {path}: {cause}") from error
    return True


def overruling_list(later: Sequence[Path], word: str, *, block: bool) -> Path | None:
    """Which of the later lists has the last say on a word, if it says the opposite."""
    for path in reversed(later):
        with suppress(ForewordError):  # A list that cannot be read has no say.
            if last := _last_line(decode(_read(path), path), word):
                return path if last[1] != block else None
    return None


def _lines(text: str) -> Iterator[_Line]:
    for number, entry, marked in list_lines(text):
        if word := _ENTRY.fullmatch(entry):  # With no space, `E=mc2` is a word too.
            yield _Line(number, _Kind.BLOCKED if word["blocked"] else _Kind.WORD, word["word"])
        elif (found := _ABBREVIATION.fullmatch(marked)) and is_word(found["short"]):
            yield _Line(number, _Kind.ABBREVIATION, found["text"], found["short"])
        elif _PHRASE.fullmatch(phrase := marked.rstrip(",; \t")):
            yield _Line(number, _Kind.PHRASE, " ".join(phrase.split()))
        else:
            yield _Line(number, _Kind.UNFIT)


def _combine(lines: Iterable[_Line]) -> WordList:
    added: dict[str, str] = {}
    blocked: set[str] = set()
    phrases: dict[str, str] = {}
    abbreviations: dict[str, str] = {}
    for _, kind, text, short in lines:
        if kind is _Kind.BLOCKED:
            added.pop(fold(text), None)
            abbreviations.pop(text, None)
            blocked.add(fold(text))
        elif kind is _Kind.WORD:
            added[fold(text)] = text
            blocked.discard(fold(text))
        elif kind is _Kind.PHRASE:
            phrases[fold(text)] = text
        elif kind is _Kind.ABBREVIATION:
            abbreviations[short] = text
    # A compound's later parts complete too, once the hyphen is typed.
    parts = (part for word in added.values() for part in word.split(HYPHEN)[1:] if is_word(part))
    added = {fold(part): part for part in parts} | added
    phrases, abbreviations = _unblocked(phrases, blocked), _unblocked(abbreviations, blocked)
    return WordList(added, frozenset(blocked), phrases, sorted(phrases), abbreviations)


def _unblocked(texts: dict[str, str], blocked: set[str]) -> dict[str, str]:
    def is_clear(text: str) -> bool:
        return blocked.isdisjoint(map(fold, [*text.split(), *tokenize(text)]))

    return {key: text for key, text in texts.items() if is_clear(text)} if blocked else texts


def _locked() -> AbstractContextManager[object]:
    """One lock for all lists, kept away from the writer's folders."""
    from filelock import FileLock
    from platformdirs import user_cache_path

    return FileLock(user_cache_path("foreword", appauthor=False) / "words.lock", _LOCK_SECONDS)


def _append(path: Path, data: bytes) -> None:
    """All or nothing. Appending in place keeps the file's owner and its other names."""
    is_new = not path.exists()
    if not is_new and not path.stat().st_mode & 0o222:  # The system would let root write.
        raise PermissionError("it is read-only")
    path.parent.mkdir(parents=True, exist_ok=True)
    size = 0 if is_new else path.stat().st_size
    file = path.open("ab")
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        if is_new:
            path.unlink()
        else:
            os.truncate(path, size)
        raise


def _last_line(text: str, word: str) -> tuple[str, bool] | None:
    key = fold(normalize_entry(word))
    return {fold(line[0]): line for line in _words(text)}.get(key)


def _words(text: str) -> Iterator[tuple[str, bool]]:
    """Each listed word, and whether it is blocked."""
    for match in filter(None, (_ENTRY.fullmatch(entry) for _, entry in list_entries(text))):
        yield match["word"], bool(match["blocked"])


def _read(path: Path) -> bytes:
    if not os.path.exists(path):  # noqa: PTH110 (it also passes over a folder that is closed to us)
        return b""
    try:
        if not path.is_file():  # A pipe would never end.
            raise ForewordError(f"cannot read {path}: it is not a regular file")
        if path.stat().st_size > MAX_LIST_BYTES:
            raise ForewordError(f"{path} is over a word list's limit of {MAX_LIST_BYTES:,} bytes")
        return path.read_bytes()
    except OSError as error:
        raise ForewordError(f"cannot read {path}: {error.strerror}") from error
