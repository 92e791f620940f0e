"""Plain text is prose as it stands, but for the marks before quoted lines."""

import re
from collections.abc import Iterator

from foreword.markup.mapped import MappedText, Span
from foreword.text.credentials import HASH_HEADING
from foreword.text.marks import BREAK

HEADING = HASH_HEADING

_QUOTE_MARKS = re.compile(r"^(?:[ \t]*+>)*+", re.MULTILINE)
_QUOTED_LINE = re.compile(r"^[ \t]*+>", re.MULTILINE)


def read(source: MappedText, state: str | None) -> tuple[MappedText, str]:
    return unquoted(source), ""


def guess_state(text_before: str) -> str:
    return ""


def has_quotes(text: str) -> bool:
    return ">" in text and _QUOTED_LINE.search(text) is not None


def unquoted(source: MappedText) -> MappedText:
    """A sentence runs on across the wraps of a quotation, and ends where its depth changes."""
    return source.replace(_marks(source.text)) if has_quotes(source.text) else source


def _marks(text: str) -> Iterator[Span]:
    depth = 0
    for marks in _QUOTE_MARKS.finditer(text):
        before, depth = depth, marks[0].count(">")
        if before or depth:
            yield Span(*marks.span(), "" if depth == before else BREAK)
