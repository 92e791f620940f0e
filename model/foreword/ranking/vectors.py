"""How well a word fits its context, judged by likeness to other words.

N-grams know nothing of a pair they never saw, and nothing of the topic. Word vectors, fitted to
the bundled model's corpus, fill that gap for the scorer.
"""

from collections.abc import Mapping
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from foreword.learning.lexicon import Ids, Lexicon

VECTORS = Path(__file__).parents[1] / "data" / "vectors.npz"
N_ORDERED = 6
N_TOKENS = 200
"""The last N_ORDERED tokens are seen in order, and the last N_TOKENS as two fading averages."""

_FADING = np.exp(-np.arange(N_TOKENS, dtype=np.float32)[::-1] / np.array([[12], [100]], np.float32))


def row_of(token: str, rows: Mapping[str, int]) -> int:
    """A rare word shares a vector with all that end alike, as `*ed` or `*ly`. Row 0 is `*`."""
    return rows.get(token) or rows.get("*" + token[-2:], 0)


class Vectors:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._rows, self._arrays = _load()
        self._row_by_id = np.zeros(lexicon.capacity, np.int32)

    def suit_the_models(self) -> bool:
        """The vectors are of general English, and would mislead a small or foreign model."""
        sample = list(islice(self._rows, 100, 5100, 50))
        return sum(self._lexicon.vocabulary.find(token) is None for token in sample) <= 5

    def expectation(self, ids: Ids) -> NDArray[np.float32]:
        """A vector for what should follow the tokens `ids`."""
        arrays, rows = self._arrays, self._look_up(ids[-N_TOKENS:])
        vectors = arrays["table"].take(rows, axis=0) * arrays["scale"].take(rows)[:, None]
        fading = _FADING[:, -len(rows) :]
        seen = np.zeros((N_ORDERED + len(fading), vectors.shape[1]), np.float32)
        seen[: len(rows[-N_ORDERED:])] = vectors[: -N_ORDERED - 1 : -1]
        seen[N_ORDERED:] = fading @ vectors / np.sqrt(fading.sum(axis=1, keepdims=True))
        hidden = np.maximum(arrays["first"] @ seen.ravel() + arrays["first_bias"], 0)
        hidden += np.maximum(arrays["second"] @ hidden + arrays["second_bias"], 0)
        expected: NDArray[np.float32] = arrays["last"] @ hidden
        return expected

    def odds(self, expected: NDArray[np.float32], ids: Ids) -> NDArray[np.float32]:
        """[2, ids] About each vector's probability here, and in general."""
        arrays, rows = self._arrays, self._look_up(ids)
        fit = arrays["table"].take(rows, axis=0) @ expected * arrays["scale"].take(rows)
        return np.array([np.exp(fit + arrays["bias"].take(rows)), arrays["frequency"].take(rows)])

    def _look_up(self, ids: Ids) -> NDArray[np.int32]:
        rows = self._row_by_id.take(ids)
        if not rows.all():
            for word_id in ids[rows == 0].tolist():
                self._row_by_id[word_id] = row_of(self._lexicon.token(word_id), self._rows) + 1
            rows = self._row_by_id.take(ids)
        return rows - 1


@cache
def _load() -> tuple[dict[str, int], dict[str, NDArray[np.float32]]]:
    with np.load(VECTORS) as stored:
        arrays = dict(stored)
    tokens = arrays.pop("tokens").tobytes().decode().split("\n")
    widened = {n: a.astype(np.float32) for n, a in arrays.items() if a.dtype == np.float16}
    return dict(zip(tokens, range(len(tokens)), strict=True)), arrays | widened
