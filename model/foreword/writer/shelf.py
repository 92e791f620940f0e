"""Notes that are learned from but not open. Of most, only the tokens are kept."""

import math
from collections.abc import Iterator
from itertools import chain

import numpy as np

from foreword.document.sharing import shared_prose
from foreword.markup import Markup
from foreword.text.tokens import BOUNDARY, tokenize
from foreword.writer.by_language import ByLanguage
from foreword.writer.lead_in import opening

NOTE_WEIGHT = 1
_N_LATEST = 6


class ShelvedNote:
    __slots__ = ("passages",)

    def __init__(self) -> None:
        self.passages: list[bytes] = []
        """The int32 form ids of each that is counted so far. Bytes take less room than arrays."""


class Shelf:
    def __init__(self, counts: ByLanguage) -> None:
        self._counts = counts
        self._notes: set[ShelvedNote] = set()
        self._unread: dict[ShelvedNote, Iterator[list[str]]] = {}
        self._latest: dict[ShelvedNote, tuple[float, str]] = {}
        """When the most recent few were written, and how they start."""

    def add(self, text: str, markup: Markup, modified: float = math.inf) -> ShelvedNote:
        """It is learned by `step`."""
        self._notes.add(note := ShelvedNote())
        oldest = min(self._latest, key=self._latest.__getitem__, default=note)
        if len(self._latest) == _N_LATEST and self._latest[oldest][0] < modified:
            del self._latest[oldest]
        if len(self._latest) < _N_LATEST:
            self._latest[note] = modified, opening(shared_prose([text], markup))
        self._unread[note] = map(tokenize, shared_prose([text], markup))
        return note

    def remove(self, note: ShelvedNote) -> None:
        self._notes.remove(note)
        self._unread.pop(note, None)
        self._latest.pop(note, None)
        for forms in note.passages:
            self._counts.queue(np.frombuffer(forms, np.int32), -NOTE_WEIGHT)

    def openings(self) -> list[str]:
        """Those of the most recent notes, the latest first."""
        return [text for _, text in sorted(self._latest.values(), reverse=True)]

    def step(self) -> bool:
        """Learn one passage. False if none was left."""
        if not self._unread:
            return False
        note = next(reversed(self._unread))
        if (tokens := next(self._unread[note], None)) is None:
            del self._unread[note]
        else:
            forms = self._counts.forms.encode([BOUNDARY, *tokens])
            self._counts.queue(forms, NOTE_WEIGHT)
            note.passages.append(forms.tobytes())
        return True

    def renumber(self, counts: ByLanguage) -> None:
        """Have the notes learned again, with other numbers."""
        for note in self._notes:
            counted = _tokens_of(note.passages, self._counts.forms.written)
            self._unread[note] = chain(counted, self._unread.get(note, ()))
            note.passages = []
        self._counts = counts


def _tokens_of(passages: list[bytes], written: list[str]) -> Iterator[list[str]]:
    for forms in passages:
        yield [written[form] for form in memoryview(forms).cast("i")]
