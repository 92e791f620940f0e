"""Plain lists of words to offer or to block: one word a line, with `!` before a blocked one."""

import os
import re
import unicodedata
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from foreword.errors import ForewordError
from foreword.ngrams.atomic import replacing
from foreword.text.files import read_text
from foreword.text.tokens import HYPHEN, fold, is_word

WORKSPACE_LIST = ".foreword-words.txt"
MAX_LIST_BYTES = 4_000_000

_COMMENT = re.compile(r"(?:^|\s)#.*")
_ENTRY = re.compile(r"(?P<blocked>! *)?(?P<word>[^\W\d_]\S{0,99})")


@dataclass(frozen=True, eq=False)
class WordList:
    added: Mapping[str, str] = field(default_factory=dict)
    """Each folded word, with its form as listed."""
    blocked: frozenset[str] = frozenset()


def user_list() -> Path:
    # Imported late, because the library and `--help` can do without it.
    from platformdirs import user_config_path

    return user_config_path("foreword", appauthor=False, roaming=True) / "words.txt"


def read_word_lists(paths: Iterable[Path], warn: Callable[[str], None]) -> WordList:
    """The lists as one, where a later line overrules an earlier. A missing file is empty."""
    texts = []
    for path in paths:
        try:
            texts.append(_read(path))
        except ForewordError as error:
            warn(f"{error}. Going on without this word list.")
            continue
        if odd := [n for n, entry in _entries(texts[-1]) if not _ENTRY.fullmatch(entry)]:
            warn(f"{path}, line {odd[0]}: a line takes one word. Such lines are left out.")
    return parse_word_list("\n".join(texts))


def parse_word_list(text: str) -> WordList:
    added: dict[str, str] = {}
    blocked: set[str] = set()
    for match in filter(None, (_ENTRY.fullmatch(entry) for _, entry in _entries(text))):
        word = unicodedata.normalize("NFC", match["word"].replace("’", "'"))
        if match["blocked"]:
            added.pop(fold(word), None)
            blocked.add(fold(word))
        else:
            added[fold(word)] = word
            blocked.discard(fold(word))
    # A compound's later parts complete too, once the hyphen is typed.
    parts = (part for word in added.values() for part in word.split(HYPHEN)[1:] if is_word(part))
    return WordList({fold(part): part for part in parts} | added, frozenset(blocked))


def append_word(path: Path, word: str, *, block: bool) -> None:
    """Add a line to a list. Appending cannot lose the lines that others write at the same time."""
    if not _ENTRY.fullmatch(word) or word.startswith("!"):
        raise ForewordError("a word list takes single words only")
    text = _read(path)
    newline = "\r\n" if "\r\n" in text else "\n"
    ending = newline if text and not text.endswith(("\n", "\r")) else ""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Another encoding may lack the word's letters.
        saved = path.read_bytes().removeprefix(BOM_UTF8) if path.is_file() else b""
        if saved.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or not saved.startswith(text.encode()):
            with replacing(path) as converted:
                converted.write(text.encode())
        with path.open("ab") as file:
            file.write(f"{ending}{'!' * block}{word}{newline}".encode())
    except OSError as error:
        raise ForewordError(f"cannot write {path}: {error.strerror or error}") from error


def _entries(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.splitlines(), 1):
        if entry := _COMMENT.sub("", line).strip():
            yield number, entry


def _read(path: Path) -> str:
    if not os.path.isfile(path):  # noqa: PTH113 (it also passes over a folder that is closed to us)
        return ""
    if path.stat().st_size > MAX_LIST_BYTES:
        raise ForewordError(f"{path} is over a word list's limit of {MAX_LIST_BYTES:,} bytes")
    return read_text(path)
