"""From a cursor to the context in which a word is predicted, or to silence."""

import re
import unicodedata
from typing import NamedTuple

from foreword.document.document import Document
from foreword.languages import Language
from foreword.markup import Markup
from foreword.text.elision import split_elision
from foreword.text.marks import ANY_WORD
from foreword.text.sentences import BLANK_LINE
from foreword.text.tokens import (
    MAX_WORD_LENGTH,
    find_words,
    fold,
    leading_word,
    tokens_around,
    trailing_fragment,
)

_OPENING = r"""[(\[{"'“‘„‚«‹»›”¿¡*_~`]*"""
_WORD_MAY_START = re.compile(rf"(?:^|\s|\S[—–/(\[{{|>]|\w[-‐‑]-?){_OPENING}\Z")
# Tab must go on indenting here, so nothing may be on offer.
_MARKER = r"(?:\*+|\.+|/|\d+(?:\.\d+)+|\\item)[ \t]|[-*+•]|\(?(?:\d{1,9}|[a-z#@]|[ivx]{2,4})[.)]"
_CHECKBOX = r"\[(?:[ xX/-]?\]?|.\])[ \t]*"
_BARE_MARKER = re.compile(rf"[ \t]+|[ \t>]*(?:(?:{_MARKER})[ \t>]*+)++(?:{_CHECKBOX})?")
_TAG_START = re.compile(r"(?:^|\s)[#:&]\Z")
_CLOSING_TAG = re.compile(r"</[\w-]+>\Z")
_PAIRED_MARKS = {
    mark: re.compile(rf"(?P<opening>(?<![\w.,;:!?…{like}])[{like}]+(?=\S))|(?<=\S)[{like}](?!\w)")
    for like in ("'‘’", '"', "_", "*", "~")
    for mark in like.replace("‘", "")
}
_OWN_MARKS = {Markup.LATEX: [("``", "“"), ("`", "‘")], Markup.ORG: [("/", "_")]}
_USUALLY_CLOSING = ".,;:!?…)]}”»'’/-—"
_COMPOUND_START = re.compile(r"(?:[^\W\d_][\w'’\u0300-\u036f]*-)*\Z")
_COMPOUND_END = re.compile(r"(?:-[\w'’\u0300-\u036f]+)*")
_APOSTROPHE_IN_WORD = re.compile(r"['’][^\W\d_]")


class Cursor(NamedTuple):
    """A passage's text, split around the fragment of a word that ends at the cursor."""

    before: str
    typed: str
    after: str
    touches_word: bool = False
    """Whether letters follow straight on. If so, `after` has a space put before them."""

    @property
    def line(self) -> str:
        """The cursor's line up to the cursor, as far as the passage holds it."""
        start = max(self.before.rfind("\n"), self.before.rfind("\r")) + 1
        return self.before[start:] + self.typed

    @property
    def next_word(self) -> str:
        """The folded word that already follows on the line, or "" if something else does."""
        return fold(leading_word(self.after[: 2 * MAX_WORD_LENGTH].lstrip(" \t")))


def find_cursor(document: Document, offset: int, lead: str = "") -> Cursor | None:
    """None where no word can start or go on, such as on an empty bullet.

    It is the cursor that there would be if `lead` were typed first.
    """
    index, at = document.find(offset)
    text = document.passages[index].text
    before, after = text[:at] + lead, text[at:]
    typed = trailing_fragment(before)
    cursor = Cursor(before.removesuffix(typed), typed, after)
    if typed[-1:].isalpha() and after[:1].isalpha():
        cursor = cursor._replace(after=f" {after}", touches_word=True)
    elif after and _continues_word(cursor):
        return None
    if not cursor.before and index and not document.passages[index - 1].text[-1].isspace():
        return None
    if len(typed) > MAX_WORD_LENGTH or _BARE_MARKER.fullmatch(cursor.line):
        return None
    if _TAG_START.search(cursor.before[-2:]) or _follows_closing_mark(cursor, document.markup):
        return None
    return cursor if typed or _WORD_MAY_START.search(cursor.before[-12:].lstrip("\ufeff")) else None


def read_tokens(
    cursor: Cursor, markup: Markup, state: str | None
) -> tuple[list[str], list[str]] | None:
    """The passage's tokens before and after the word being typed, or None if it is not prose."""
    # Parsers pass over an empty place, and the letters typed so far should not change the reading.
    prose, _ = markup.read(cursor.before + ANY_WORD + cursor.after, state)
    start = prose.from_source(len(cursor.before))
    if start is None or not prose.text.startswith(ANY_WORD, start):
        return None
    return tokens_around(prose.text, start, start + len(ANY_WORD))


def word_at(document: Document, start: int, end: int) -> str:
    """The selected word, or the one that the cursor is in or beside. Empty if there is none."""
    if end - start > MAX_WORD_LENGTH:
        return ""
    first = max(start - MAX_WORD_LENGTH, 0) if start == end else start
    text = document.text(first, start + MAX_WORD_LENGTH if start == end else end)
    for word_start, word_end in find_words(text):
        before, after = (
            _COMPOUND_START.search(text[:word_start]),
            _COMPOUND_END.match(text, word_end),
        )
        assert before and after, "both patterns match an empty text"
        word = text[before.start() : after.end()]
        if word == text.strip() if start < end else before.start() <= start - first <= after.end():
            return word if start < end else split_elision(word)[-1]
    return ""


def closing_marks(document: Document, offset: int, language: Language) -> str:
    """The marks that would stand straight after a word written at the cursor, with no space."""
    index, at = document.find(offset)
    text = document.passages[index].text[:at] + ANY_WORD
    marks = [*_USUALLY_CLOSING, *language.words("closing")]
    marks += [mark for mark in '"_*~' if _is_open(mark, text)]
    return "".join(mark for mark in marks if mark not in language.words("spaced"))


def _follows_closing_mark(cursor: Cursor, markup: Markup) -> bool:
    """A quote or an underscore closes, and is no part of a word, if its like is still open."""
    text = cursor.before + cursor.typed
    for own, common in _OWN_MARKS.get(markup, ()):
        text = text.replace(own, common)
    if (mark := text[-1:]) not in _PAIRED_MARKS:
        return not cursor.typed and _CLOSING_TAG.search(text[-50:]) is not None
    text = text.rstrip(mark)
    return _is_open(mark, text) and not text[-1].isspace()


def _is_open(mark: str, text: str) -> bool:
    marks = list(_PAIRED_MARKS[mark].finditer(re.split(BLANK_LINE, text)[-1]))
    return bool(marks and marks[-1]["opening"])


def _continues_word(cursor: Cursor) -> bool:
    is_word_part = unicodedata.category(cursor.after[0])[0] in "LMN"
    return is_word_part or bool(cursor.typed and _APOSTROPHE_IN_WORD.match(cursor.after))
