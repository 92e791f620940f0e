"""Tells when the latest text is in a language that the models lack, or is data.

Each word is weighed by how much better the models explain it than random letters do, and these
log odds add up along the text. Unknown words are expected in any text, so each says little, while
one everyday word in its usual place says much.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import exp, log, sqrt

from foreword.ngrams.mixture import Mixture
from foreword.text.tokens import BOUNDARY, CODE, NUMBER, PAST_LATIN, UNKNOWN, fold

# Log odds, chosen on English documentation and blogs against translated program messages.
SURELY_FOREIGN = -2.0
_AT_START = 2.0
_MOST = 7.0
_LEAST = -5.0
_LEAST_AT_A_BOUNDARY = -3.0
_RANDOM_WORD = -3.0
_RANDOM_LETTER = -1.2
_OTHER_ALPHABET = -4.0
_PLAINLY_OWN = 1.0
_TELLING = 2.0
_OUTSIDE_A_PHRASE = 0.15
"""A strange word after a sign, a name or a telling word may be a term, and counts this much."""
_LACKING = 70
"""By Heaps' law, a vocabulary lacks a share of words that falls with the root of its size."""
_BLOCK = 128
_NO_VOWEL = re.compile("[^\\Waeiouy]+", re.ASCII)
_DECISIVE = (3, 6, 12)
_LEAST_DATA = 8


class LanguageJudge:
    def __init__(self, models: Mixture) -> None:
        # After a rare word, backing off underrates everyday words. An unknown one knows them.
        self._models = [(model, model.distribution([UNKNOWN])) for model in models.models]
        self._unknown = log(min(0.97, _LACKING / sqrt(len(models.vocabulary))))
        self._weigh = lru_cache(256)(self._weight)

    def log_odds(self, forms: Sequence[str]) -> float:
        """That the text which ends in `forms` is in a models' language. Above 0, a lower bound."""
        pairs = list(pairwise([BOUNDARY, *forms]))
        # Mostly the last few words outweigh the worst that could stand before them.
        for n_words in _DECISIVE:
            if (at_least := self._add_up(pairs[-n_words:], _LEAST, is_in_phrase=True)) >= 0:
                return at_least
        return self._add_up(pairs, _AT_START, is_in_phrase=False)

    def _add_up(self, pairs: list[tuple[str, str]], odds: float, *, is_in_phrase: bool) -> float:
        for previous, form in pairs:
            weight = self._weigh(previous, form) if form[0].isalpha() else 0.0
            if weight < 0 and weight != _OTHER_ALPHABET and not is_in_phrase:
                weight *= _OUTSIDE_A_PHRASE
            is_name = form[0].isupper() and previous != BOUNDARY
            is_in_phrase = form[0].isalpha() and not is_name and weight < _TELLING
            least = _LEAST_AT_A_BOUNDARY if form == BOUNDARY else _LEAST
            odds = min(max(odds + weight, least), _MOST)
        return odds

    def _weight(self, previous: str, form: str) -> float:
        token, probability = fold(form), 0.0
        random = _RANDOM_WORD + _RANDOM_LETTER * max(len(form), 2)
        for model, anywhere in self._models:
            if (found := model.vocabulary.find(token)) is not None:
                probability = max(probability, anywhere.item(found))
                # Looking up a pair is slow, and most words speak for themselves.
                if probability < exp(random + _PLAINLY_OWN):
                    probability = max(probability, model.score([fold(previous)], token))
        if not probability and len(form) > 1 and self._is_other_alphabet(token[0]):
            return _OTHER_ALPHABET if form.islower() or previous == BOUNDARY else 0.0
        if (not form.islower() and previous != BOUNDARY) or _NO_VOWEL.fullmatch(token):
            return 0.0  # Names and shorthand are alike in all languages.
        return max(log(probability + 1e-300) - random, self._unknown)

    def _is_other_alphabet(self, letter: str) -> bool:
        """Whether it is past the Latin letters, and no model has words from its part of Unicode."""
        block = ord(letter) // _BLOCK * _BLOCK
        return letter >= PAST_LATIN and not any(
            bisect_left(tokens, chr(block)) < bisect_left(tokens, chr(block + _BLOCK))
            for tokens in (model.vocabulary.tokens for model, _ in self._models)
        )


def looks_like_data(forms: Sequence[str]) -> bool:
    has_word = any(form[0].isalpha() for form in forms)
    return not has_word and sum(form in (NUMBER, CODE) for form in forms) >= _LEAST_DATA
