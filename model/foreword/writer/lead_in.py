"""The writer's other text, for the neural model to read before a short document."""

import re
from collections.abc import Iterable, Iterator

from foreword.document.document import Document
from foreword.text.marks import BREAK_MARK, CODE_MARK, NOTE_MARK, WITHHELD_MARK

SHORT_DOCUMENT = 4000
"""Past so many characters, its own text fills the model's window."""
LENGTH = 2400

_QUOTED = re.compile(r"^(?:>|diff --git |-+ ?Original Message)", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"^>[> ]*", re.MULTILINE)
_BREAKS = re.compile(rf"\s*[{BREAK_MARK}{WITHHELD_MARK}][\s{BREAK_MARK}{WITHHELD_MARK}]*")
_PLACEHOLDERS = str.maketrans({CODE_MARK: "…", NOTE_MARK: ""})
_SEPARATOR = "\n\n---\n\n"


def lead_in(document: Document, offset: int, others: Iterable[str]) -> str:
    """The mail or diff quoted below, after as many of the `others` as fit, the first one last."""
    if offset > SHORT_DOCUMENT:
        return ""
    below = document.text(offset, offset + SHORT_DOCUMENT + LENGTH).partition("\n")[2]
    text = ""
    if quoted := _QUOTED.search(below, 0, SHORT_DOCUMENT):
        text = _QUOTE_MARKS.sub("", below[quoted.start() :][:LENGTH]).strip() + _SEPARATOR
    for other in others:
        if (room := LENGTH - len(text)) < LENGTH // 8:
            break
        text = other[:room] + _SEPARATOR + text if other else text
    return text


def opening(shared: Iterable[str]) -> str:
    """The start of a document as ordinary text, from what each of its passages shares."""
    text = "".join(_up_to_length(shared))[:LENGTH]
    return _BREAKS.sub("\n\n", text).translate(_PLACEHOLDERS).strip()


def _up_to_length(parts: Iterable[str]) -> Iterator[str]:
    length = 0
    for part in parts:
        yield part
        if (length := length + len(part) + 1) >= LENGTH:
            return
