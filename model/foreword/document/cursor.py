"""From a cursor to the context in which a word is predicted, or to silence."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from foreword.document.document import Document
from foreword.text.markup import Markup
from foreword.text.tokens import (
    CURSOR_WORD,
    MAX_WORD_LENGTH,
    leading_word,
    tokenize,
    trailing_fragment,
)

_OPENING = r"""[(\[{"'“‘„‚«‹¿¡*_~]*"""
_WORD_MAY_START = re.compile(rf"(?:^|\s|\S[—–/(\[|>]|\w[-‐‑]-?){_OPENING}\Z")
# Tab must go on indenting here, so nothing may be on offer.
_BARE_MARKER = re.compile(r"[ \t]+|[ \t>]*(?:(?:[-*+•]|\d{1,9}[.)])[ \t]*)+(?:\[[ xX]?\]?[ \t]*)?")
_APOSTROPHE_IN_WORD = re.compile(r"['’][^\W\d_]")


class Cursor(NamedTuple):
    """A passage's text, split around the fragment of a word that ends at the cursor."""

    before: str
    typed: str
    after: str

    @property
    def line(self) -> str:
        """The cursor's line up to the cursor, as far as the passage holds it."""
        start = max(self.before.rfind("\n"), self.before.rfind("\r")) + 1
        return self.before[start:] + self.typed


@dataclass(frozen=True)
class Context:
    """The tokens of the cursor's passage, as written, without the word being typed."""

    before: list[str]
    after: list[str]


def find_cursor(document: Document, offset: int) -> Cursor | None:
    """None where no word can start or go on, such as inside a word or on an empty bullet."""
    index, at = document.find(offset)
    text = document.passages[index].text
    typed = trailing_fragment(text[:at])
    cursor = Cursor(text[: at - len(typed)], typed, text[at:])
    if cursor.after and _continues_word(cursor):
        return None
    if not cursor.before and index and not document.passages[index - 1].text[-1].isspace():
        return None
    if len(typed) > MAX_WORD_LENGTH or _BARE_MARKER.fullmatch(cursor.line):
        return None
    return cursor if typed or _WORD_MAY_START.search(cursor.before[-12:].lstrip("\ufeff")) else None


def read_context(cursor: Cursor, markup: Markup, state: str | None) -> Context | None:
    """None if a word at the cursor would not be prose, as in code, a URL or a comment."""
    prose, _ = markup.read(cursor.before + CURSOR_WORD + cursor.after, state)
    tokens = tokenize(prose)
    if CURSOR_WORD not in tokens:
        return None
    at = tokens.index(CURSOR_WORD)
    return Context(tokens[:at], tokens[at + 1 :])


def word_at(document: Document, start: int, end: int) -> str:
    """The selected word, or the one that the cursor is in or beside. Empty if there is none."""
    if end - start > MAX_WORD_LENGTH:
        return ""
    if start == end:
        start -= len(trailing_fragment(document.text(max(start - MAX_WORD_LENGTH, 0), start)))
        return leading_word(document.text(start, start + MAX_WORD_LENGTH))
    selected = document.text(start, end).strip()
    return (
        selected if all(part and part == leading_word(part) for part in selected.split("-")) else ""
    )


def _continues_word(cursor: Cursor) -> bool:
    is_word_part = unicodedata.category(cursor.after[0])[0] in "LMN"
    return is_word_part or bool(cursor.typed and _APOSTROPHE_IN_WORD.match(cursor.after))
