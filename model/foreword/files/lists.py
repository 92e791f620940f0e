"""The lines of a word list, be it a writer's own or one that a build is given."""

import re
import unicodedata
from collections.abc import Iterator

_COMMENT = re.compile(r"(?:^|\s)#.*")
# Spreadsheets quote a column's cells, and leave separators after them.
_PADDING = ' \t",;'


def list_entries(text: str) -> Iterator[tuple[int, str]]:
    """Each entry with its line's number, without comments and padding."""
    return ((number, entry) for number, entry, _ in list_lines(text))


def list_lines(text: str) -> Iterator[tuple[int, str, str]]:
    """The same, each also with its last marks kept, unless it is a spreadsheet's quoted cell."""
    for number, line in enumerate(normalize_entry(text).splitlines(), 1):
        marked = _COMMENT.sub("", line.strip().lstrip(_PADDING)).strip()
        if entry := marked.strip(_PADDING):
            yield number, entry, entry if line.lstrip().startswith('"') else marked


def normalize_entry(text: str) -> str:
    return unicodedata.normalize("NFC", text.replace("’", "'"))
