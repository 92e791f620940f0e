"""Follows a document's British or American spelling."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from foreword.learning.lexicon import Ids, Lexicon

SPELLINGS = Path(__file__).parents[1] / "data" / "spellings.txt"
"""An American word and its British spelling on each line."""


class Dialects:
    def __init__(self, lexicon: Lexicon) -> None:
        ids = list(map(lexicon.vocabulary.find, SPELLINGS.read_text("utf-8").split()))
        pairs = [pair for pair in zip(ids[::2], ids[1::2], strict=True) if None not in pair]
        self._american, self._british = np.array(pairs, np.intp).reshape(-1, 2).T.copy()
        self._votes = np.zeros(lexicon.capacity, np.int8)
        self._votes[self._british] = 4
        # Many British writers use -ize too, so it is weak evidence.
        self._votes[self._american] = [
            -1 if "iz" in lexicon.token(i) else -4 for i in self._american
        ]

    def follow(self, written: Ids, scores: NDArray[np.float32]) -> None:
        """Move each pair's score, in place, to the spelling that the `written` words prefer."""
        if vote := int(self._votes[written].sum()):
            own, other = (self._british, self._american)[:: 1 if vote > 0 else -1]
            moved = scores[other]
            scores[own] += moved
            scores[other] = moved * np.float32(1e-3)
