"""How well a word fits its context, judged by likeness to other words.

N-grams know nothing of a pair they never saw, and nothing of the topic. Word vectors, fitted to
the bundled model's corpus, fill that gap for the reranker.
"""

from collections.abc import Mapping
from functools import cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from foreword.context.context import Context
from foreword.languages import ENGLISH
from foreword.ngrams.mixture import Mixture
from foreword.sources.source import Estimate, Features, Opinion, Scores
from foreword.writer.lexicon import Ids, Lexicon

VECTORS = ENGLISH.folder / "vectors.npz"
N_ORDERED = 6
N_TOKENS = 200
"""The last N_ORDERED tokens are seen in order, and the last N_TOKENS as two fading averages."""

_Rows = NDArray[np.int32]
_FADING = np.exp(-np.arange(N_TOKENS, dtype=np.float32)[::-1] / np.array([[12], [100]], np.float32))


def row_of(token: str, rows: Mapping[str, int]) -> int:
    """A rare word shares a vector with all that end alike, as `*ed` or `*ly`. Row 0 is `*`."""
    return rows.get(token) or rows.get("*" + token[-2:], 0)


class VectorSource:
    name = "vectors"

    def __init__(self) -> None:
        self._rows, self._arrays = _load()
        self._suits = cache(self._knows_general_english)
        self._lexicon: Lexicon | None = None

    def consult(self, context: Context, earlier: Estimate) -> Opinion | None:
        if not self._suits(context.models):
            return None
        lexicon = context.lexicon
        expected = self._expectation(self._look_up(context.usage.nearby.ids[-N_TOKENS:], lexicon))

        def features(ids: Ids) -> Features:
            here, anywhere = self._probabilities(expected, self._look_up(ids, lexicon))
            return {"probability": here, "unigram_probability": anywhere}

        return Opinion(earlier, features)

    def _knows_general_english(self, models: Mixture) -> bool:
        """The vectors would mislead a small or foreign model."""
        sample = islice(self._rows, 100, 5100, 50)
        n_lacking = sum(models.vocabulary.find(token) is None for token in sample)
        return models.language is ENGLISH and n_lacking <= 5

    def _expectation(self, rows: _Rows) -> NDArray[np.float32]:
        """A vector for what should follow the tokens of some rows."""
        arrays = self._arrays
        vectors = arrays["table"].take(rows, axis=0) * arrays["scale"].take(rows)[:, None]
        fading = _FADING[:, -len(rows) :]
        seen = np.zeros((N_ORDERED + len(fading), vectors.shape[1]), np.float32)
        seen[: len(rows[-N_ORDERED:])] = vectors[: -N_ORDERED - 1 : -1]
        seen[N_ORDERED:] = fading @ vectors / np.sqrt(fading.sum(axis=1, keepdims=True))
        hidden = np.maximum(arrays["first"] @ seen.ravel() + arrays["first_bias"], 0)
        hidden += np.maximum(arrays["second"] @ hidden + arrays["second_bias"], 0)
        expected: NDArray[np.float32] = arrays["last"] @ hidden
        return expected

    def _probabilities(self, expected: Scores, rows: _Rows) -> tuple[Scores, Scores]:
        """About each vector's probability here, and in general."""
        arrays = self._arrays
        fit = arrays["table"].take(rows, axis=0) @ expected * arrays["scale"].take(rows)
        return np.exp(fit + arrays["bias"].take(rows)), arrays["frequency"].take(rows)

    def _look_up(self, ids: Ids, lexicon: Lexicon) -> _Rows:
        if lexicon is not self._lexicon:
            self._lexicon, self._row_by_id = lexicon, np.zeros(lexicon.capacity, np.int32)
        rows = self._row_by_id.take(ids)
        if not rows.all():
            for word_id in ids[rows == 0].tolist():
                self._row_by_id[word_id] = row_of(lexicon.token(word_id), self._rows) + 1
            rows = self._row_by_id.take(ids)
        return rows - 1


@cache
def _load() -> tuple[dict[str, int], dict[str, NDArray[np.float32]]]:
    with np.load(VECTORS) as stored:
        arrays = dict(stored)
    tokens = arrays.pop("tokens").tobytes().decode().split("\n")
    widened = {n: a.astype(np.float32) for n, a in arrays.items() if a.dtype == np.float16}
    return dict(zip(tokens, range(len(tokens)), strict=True)), arrays | widened
