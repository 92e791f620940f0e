"""Which kinds of word follow which, for a model that knows only single words.

A kind is one very common token, or all the other words with one ending. So `las` makes words in
`-as` and `-es` likelier, and `de` makes `la` likelier and `en` less likely.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.languages import Language
from foreword.ngrams.mixture import Mixture
from foreword.text.tokens import BOUNDARY, fold

FILE_NAME = "grammar.npz"
STEPS = 24
"""Vectors are stored as whole numbers, times this."""
ANY = "*"
_LONGEST_ENDING = 4


class Grammar(NamedTuple):
    kinds: dict[str, int]
    """Tokens, and endings after ANY. The first is ANY itself."""
    frequencies: NDArray[np.float32]
    """[kinds]"""
    vectors: NDArray[np.float32]
    """[3, kinds, width] As the last token, the one before it, and the next.

    The first two, added, times the third give the logarithm of how much likelier that is here.
    """
    capital_shares: dict[str, float]
    """For words and endings of their own."""

    @classmethod
    def of(cls, language: Language) -> "Grammar":
        with np.load(language.folder / FILE_NAME) as stored:
            kinds, cased = (stored[name].tobytes().decode().split() for name in ("kinds", "cased"))
            return cls(
                dict(zip(kinds, range(len(kinds)), strict=True)),
                stored["frequencies"],
                stored["vectors"] / np.float32(STEPS),
                dict(zip(cased, (stored["capital_percent"] / 100).tolist(), strict=True)),
            )


class AppliedGrammar:
    def __init__(self, models: Mixture) -> None:
        self._kinds, _, self._vectors, _ = Grammar.of(models.language)
        by_ending = cache(lambda ending: self._kinds[kind_of(ANY + ending, self._kinds)])
        tokens = models.vocabulary.tokens
        self._kind_by_id = np.array([by_ending(t[1:][-_LONGEST_ENDING:]) for t in tokens], np.intp)
        for kind, number in self._kinds.items():
            if (token_id := models.vocabulary.find(kind)) is not None:
                self._kind_by_id[token_id] = number
        self._masses = np.bincount(self._kind_by_id, models.unigram, len(self._kinds))

    def weigh(self, before: Sequence[str], scores: NDArray[np.float32]) -> None:
        """Turn the words' frequencies, in place, into their chances after some tokens."""
        expected = np.zeros_like(self._vectors[0, 0])
        for vectors, form in zip(self._vectors[:2], reversed(before), strict=False):
            expected += vectors[self._kinds[kind_of(fold(form), self._kinds)]]
            if form == BOUNDARY:
                break
        factors = np.exp(self._vectors[2] @ expected)
        scores *= (factors / (factors @ self._masses)).astype(np.float32).take(self._kind_by_id)


def grammar_for(models: Mixture) -> AppliedGrammar | None:
    is_needed = all(model.order == 1 for model in models.models)
    has_data = (models.language.folder / FILE_NAME).exists()
    return AppliedGrammar(models) if is_needed and has_data else None


def names_of(token: str) -> list[str]:
    """The kinds that a token could be of, the narrowest first."""
    lengths = range(min(len(token) - 1, _LONGEST_ENDING), 0, -1)
    return [token, *(ANY + token[-length:] for length in lengths), ANY]


def kind_of(token: str, kinds: Mapping[str, object]) -> str:
    return next(name for name in names_of(token) if name in kinds)


def capital_share(token: str, shares: Mapping[str, float]) -> float:
    """A compound goes by its last part."""
    parts = (token[start:] for start in range(len(token) - _LONGEST_ENDING))
    return shares[next((part for part in parts if part in shares), "") or kind_of(token, shares)]
