"""The frequencies of a model's everyday words, in a form that takes little room."""

from bisect import bisect_left
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from foreword.ngrams.model import NgramModel

LEAST_FREQUENCY = 3e-6
"""Rarer words say little about a text's language. About 20,000 are commoner."""


class EverydayWords(NamedTuple):
    checksums: NDArray[np.uint32]
    """Ascending."""
    frequencies: NDArray[np.float32]

    @classmethod
    def of(cls, model: NgramModel) -> "EverydayWords":
        ids = np.flatnonzero(model.unigram > LEAST_FREQUENCY)
        checksums = np.array([_checksum(model.vocabulary.tokens[i]) for i in ids], np.uint32)
        order = checksums.argsort(kind="stable")
        return cls(checksums[order], model.unigram[ids[order]])

    def frequency(self, token: str) -> float:
        checksums, wanted = self.checksums.data, _checksum(token)
        place = bisect_left(checksums, wanted)
        is_found = place < len(checksums) and checksums[place] == wanted
        return self.frequencies.item(place) if is_found else 0.0


def _checksum(token: str) -> int:
    return crc32(token.encode(errors="replace"))
