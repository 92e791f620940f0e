"""Brings the writer's memory up to date for a cursor, and gathers the text around it."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from foreword.document.cursor import Cursor, find_cursor, read_tokens
from foreword.document.document import Document
from foreword.document.passage import Passage
from foreword.text.tokens import BOUNDARY
from foreword.writer.forms import FormIds
from foreword.writer.memory import PROMPT_CHARACTERS, Memory

CHARACTERS_BEFORE = 20_000
CHARACTERS_AFTER = 4_000


class View(NamedTuple):
    """A cursor, and the passages near enough to be weighed by recency."""

    cursor: Cursor
    place: int
    """The index of the cursor's passage."""
    preceding: tuple[Passage, ...]
    following: tuple[Passage, ...]


class Surroundings(NamedTuple):
    farther: FormIds
    latest: FormIds
    """What runs straight up to the cursor."""
    after: list[str]
    """The passage's tokens after the cursor."""


def view_at(document: Document, offset: int, lead: str) -> View | None:
    if not (cursor := find_cursor(document, offset, lead)):
        return None
    index, at = document.find(offset)
    first, _ = document.find(offset - at - CHARACTERS_BEFORE)
    last, _ = document.find(offset + len(cursor.after) + CHARACTERS_AFTER)
    passages = document.passages
    return View(cursor, index, tuple(passages[first:index]), tuple(passages[index + 1 : last + 1]))


def inputs_of(view: View, document: Document, memory: Memory) -> Hashable:
    """Everything that `gather` reads, but not the typed letters, so a stale key cannot match."""
    nearby = view.preceding, view.cursor.before, view.cursor.after, view.following
    return id(document), document.markup, nearby, memory.version


def settle(view: View, document: Document, offset: int, lead: str, memory: Memory) -> View | None:
    """Read what the answer depends on, and leave the rest of a long document for later."""
    _hold_near(view, document, memory)
    # The cursor's passage is read for its tokens anyway. Only later ones need it twice.
    start, end = 0, len(document) if view.following else document.start_of(view.place)
    if len(document) > PROMPT_CHARACTERS:
        start, end = map(document.start_of, (view.place - len(view.preceding), view.place))
    settled: View | None = view
    if document.read(start, end) and (settled := view_at(document, offset, lead)):
        _hold_near(settled, document, memory)
    memory.catch_up_if_quick(document)
    return settled


def gather(view: View, document: Document, memory: Memory) -> Surroundings | None:
    """None outside prose."""
    tokens = read_tokens(view.cursor, document.markup, document.state_at(view.place).markup)
    if not tokens:
        return None
    before, after = (memory.counts.forms.encode([BOUNDARY, *part]) for part in tokens)
    earlier = [memory.forms(passage) for passage in view.preceding if passage.prose is not None]
    later = [memory.forms(passage) for passage in view.following if passage.prose is not None]
    farther = np.concatenate([*reversed(later), *earlier[:-1], after])
    return Surroundings(farther, np.concatenate([*earlier[-1:], before]), tokens[1])


def _hold_near(view: View, document: Document, memory: Memory) -> None:
    memory.focus(document, (*view.preceding, document.passages[view.place], *view.following))
