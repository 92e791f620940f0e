"""Where sentences end. The tokenizer is built from these patterns."""

import re
from collections.abc import Sequence
from functools import cache

from foreword.languages import of_all_languages
from foreword.text.marks import BREAK, BREAK_MARK, CODE_MARK, NOTE_MARK, WITHHELD_MARK

BOUNDARY = "<s>"
"""Stands where a sentence or paragraph ends and the next may start."""
OPENING_QUOTE = "“"
BLANK_LINE = r"\n[ \t>]*\r?\n"

_OPENING = (OPENING_QUOTE, *"([¿¡")
_ABBREVIATION = "|".join(
    re.escape(form)
    for word in sorted(of_all_languages("abbreviations"))
    for form in ([word[:-1]] if word.endswith(".") else [word, word.title()])
)
_STOPS = ".!?。।॥؟۔։"

NO_END = rf"""
      (?:\p{{L}}\.){{2,}}(?!\w)
    | (?=\w{{1,6}}+\.)(?:{_ABBREVIATION})\.(?![\w.])
    | (?<![\w'-])(?!I)\p{{Lu}}\.$
"""
"""Abbreviations and initials, which keep their full stop."""
END = rf"""[{_STOPS}]+["')\]*_]* | [{BREAK_MARK}{WITHHELD_MARK}]"""

_BLOCK_END = re.compile(
    BLANK_LINE + r"|\n(?:[-=~*_]{3,}[ \t]*\n|[ \t]*(?:[-*+•]|\d{1,3}[.)]|\#{1,6})(?=[ \t]))"
)
_NOTE = rf"""
      \[(?:[\d@^*†]|fn:)[^\[\]\n]{{0,200}}\]_?
    | \[(?:[a-z]|[ivx]+|(?:note|citation)[ ][\w ]{{1,20}})\]
    | [(\[][^\W\d_][^()\[\n]{{1,120}}[ ,](?:1[5-9]|20)\d\d[a-z]?(?:,[ p.\d–-]{{1,16}})?[)\]]
    | [⁰¹²³⁴-⁹†‡{NOTE_MARK}]++ | (?<=[ ])(?:[\#@^][^\W\d][\w/-]*+|:\w+:|[:;]-?[()DP])
    # With no space before it, anything in brackets is a note.
    | (?<![ ])(?:\^?\[[^\[\]\n]{{1,200}}\]|\(\w{{1,3}}\)|\^(?:\w+\^|{NOTE_MARK})
               |(?:\\[a-z]+|{CODE_MARK})(?:\{{[^{{}}\n]*\}}|{CODE_MARK}))
"""
_NOTES_AFTER_A_STOP = rf"""
    (?P<closing>["'”’)*_]{{0,4}}+)
    (?![ ]?[A-Za-z\n])  # Most ends are passed over at once.
    (?: (?:[ ,]?(?:{_NOTE})){{1,20}}+
      | (?:(?<=[a-z]{{3}}\.)|(?<=\.["”]))\d{{1,3}}(?:[,–-]\d{{1,3}}){{0,9}} )(?!\S)
"""


def mark_ends(prose: str) -> str:
    """Put a BREAK_MARK between blocks, and drop the notes and tags that would hide an end."""
    if "\r" in prose:
        prose = prose.replace("\r\n", "\n").replace("\r", "\n")
    for stop in filter(prose.__contains__, _STOPS):
        prose = _notes_after(stop).sub(lambda end: end[0][0] + end["closing"], prose)
    return _BLOCK_END.sub(BREAK, prose.replace("\u2029", "\n\n"))


def starts_sentence(tokens: Sequence[str]) -> bool:
    """Whether the word after `tokens` takes a capital for its place."""
    if list(tokens[-2:]) == [",", OPENING_QUOTE]:
        return True
    last = next((token for token in reversed(tokens) if token not in _OPENING), BOUNDARY)
    # `B.` ends a sentence or stands before a name.
    return last == BOUNDARY or (len(last) == 2 and last[0].isupper() and last[1] == ".")


@cache
def _notes_after(stop: str) -> re.Pattern[str]:
    """A pattern that starts with one character is sought much faster than one with a choice."""
    return re.compile(re.escape(stop) + _NOTES_AFTER_A_STOP, re.VERBOSE)
