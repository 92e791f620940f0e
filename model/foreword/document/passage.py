"""A document is kept, parsed and learned in passages, so an edit costs the same at any size."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from foreword.markup import Markup
from foreword.text.credentials import Secrecy, find_mentions, split_by_secrecy
from foreword.text.marks import WITHHELD_MARK
from foreword.text.secrets import hide_values

MIN_LENGTH = 256
MAX_LENGTH = 2048
LOOKAHEAD = MAX_LENGTH + 8
"""No text further than this from a passage's start has a say in where it ends."""

_PARAGRAPH_START = re.compile(r"\n[ \t]*\r?\n(?=\S)|\r[ \t]*\r(?=\S)")
# In order of harm to the context: a new item or sentence on a new line, a sentence, a line, a word.
_FORCED_ENDS = [
    re.compile(rf".*(?:{end})", re.DOTALL)
    for end in (
        r"[.!?]\r?\n|\n(?=[ \t]{0,4}(?:[-*+#|]|\d+\.) )",
        r"[^\W\d_]{4}[.!?] (?=[^\W\d_])",
        r"\n|\r(?=[^\n])",
        r"\s(?=\S)",
    )
]


class State(NamedTuple):
    """What the text before a passage leaves open."""

    markup: str | None = None
    secrecy: Secrecy = Secrecy()


AT_START = State()


@dataclass(frozen=True, eq=False, slots=True)
class Passage:
    """Never changed and compared by identity, so what is derived from one cannot go stale."""

    text: str
    prose: str | None = None
    """None until the passage has been read."""
    shared: str = ""
    """What other documents and models may learn of the prose."""
    entry: State | None = None
    exit: State = AT_START


def read_passage(text: str, markup: Markup, entry: State) -> Passage:
    prose, markup_exit = markup.read(text, entry.markup)
    parts, secrecy = split_by_secrecy(text, entry.secrecy, markup.reader.HEADING)
    if markup is Markup.MAIL and "=\n" in text.replace("\r", "") and find_mentions(prose.text):
        parts = [(text, True)]  # Quoted-printable text can be wrapped in mid-word.
    # A commit message holds a diff, which may be of any file.
    shared = "" if markup is Markup.COMMIT else _shared(parts, prose.text, markup, entry.markup)
    return Passage(text, prose.text, shared, entry, State(markup_exit, secrecy))


def _shared(parts: list[tuple[str, bool]], prose: str, markup: Markup, state: str | None) -> str:
    if not any(is_confidential for _, is_confidential in parts):
        return hide_values(prose)
    kept = []
    for text, is_confidential in parts:
        part, state = markup.read(text, state)
        kept.append(f" {WITHHELD_MARK} " if is_confidential else hide_values(part.text))
    return "".join(kept)


def passage_end(text: str, start: int) -> int:
    """Where the passage that begins at `start` ends. It depends on the text alone."""
    limit = start + MAX_LENGTH
    if match := _PARAGRAPH_START.search(text, start + MIN_LENGTH, limit):
        return match.end()
    if len(text) <= limit:
        return len(text)
    for pattern in _FORCED_ENDS:
        if match := pattern.match(text, start + MAX_LENGTH // 2, limit):
            return match.end()
    return limit - text.startswith("\r\n", limit - 1)
