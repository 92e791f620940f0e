"""A document is kept, parsed and learned in passages, so an edit costs the same at any size."""

import re
from dataclasses import dataclass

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


@dataclass(frozen=True, eq=False, slots=True)
class Passage:
    """Never changed and compared by identity, so what is derived from one cannot go stale."""

    text: str
    prose: str | None = None
    """None until the passage has been read."""
    entry: str | None = None
    exit: str | None = None
    """The markup's states at the passage's start and end."""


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
