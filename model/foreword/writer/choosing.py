"""Finds the language that best explains the words around a cursor.

Each word counts for the languages in which it is frequent. The text may change its language,
which is likelier between two sentences than inside one.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import log
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from foreword.languages import Language, of_all_languages
from foreword.ngrams.everyday import LEAST_FREQUENCY
from foreword.ngrams.repertoire import Repertoire
from foreword.text.tokens import BOUNDARY, PAST_LATIN, fold

N_TOKENS = 32
_N_FOLLOWING = 8
_MOST_CHANGES = 3

# Natural logarithms, chosen on documentation, news and fiction.
_USUAL, _FIRST = 3.0, 2.0
"""Before any word: the language of the writer's other text, and the repertoire's first."""
_CHANGE_BETWEEN_SENTENCES, _CHANGE_IN_A_SENTENCE = 4.0, 12.0
_MOST_FOR_A_WORD = 5.5
_MOST_FOR_WHAT_FOLLOWS = 10.0
_STRANGE_LETTER = 2.0
_TYPED_IN_LATIN, _TYPED_IN_ANOTHER_ALPHABET = 6.0, 100.0
"""Latin words occur in any text, but other alphabets keep to their own."""
_NAME_WEIGHT, _LETTER_WEIGHT = 0.25, 0.6
# For a language that is missing, only its commonest words are known.
_LISTED = log(3e-3)
_MOST_IF_UNLISTED = log(5e-4)
_UNLISTED = 0.7
_MISSING = 2.0
_NOT_YET_MET = 8.0
"""Loading takes time and memory, so in a text under way a few words must not bring it on."""
_WORDS_FOR_A_HINT, _LISTED_FOR_A_HINT = 10, 4
_GREETINGS = of_all_languages("greetings")

_Scores = NDArray[np.float64]


class LanguageChooser:
    """For a repertoire as it is now."""

    def __init__(self, repertoire: Repertoire) -> None:
        self.version = repertoire.version
        present, missing = repertoire.loaded | repertoire.waiting, repertoire.missing
        self._languages = [*present, *missing]
        self._frequencies = [words.frequency for words in present.values()]
        self._listed = [{*other.words("common"), *other.words("greetings")} for other in missing]
        self._alphabets = list(map(_alphabet, self._languages))
        self._handicaps = np.repeat([0, _MISSING], [len(present), len(missing)])
        self._is_waiting = np.array([other in repertoire.waiting for other in self._languages])
        self._evidence = lru_cache(4096)(self._weigh)
        self._typing_costs = lru_cache(256)(self._costs_of)

    def scores(self, before: Sequence[str], after: Sequence[str], usual: Language) -> _Scores:
        """For each language, that the word between the tokens is in it."""
        prior = np.zeros(len(self._languages))
        prior[0] = _FIRST
        prior[self._languages.index(usual)] = _USUAL
        totals = np.cumsum([prior, *self._rows(before, BOUNDARY)], axis=0)[1:]
        is_end = [form == BOUNDARY for form in before]
        costs = np.where(is_end, _CHANGE_BETWEEN_SENTENCES, _CHANGE_IN_A_SENTENCE)
        paths = totals
        for _ in range(_MOST_CHANGES):
            gains = (paths.max(axis=1) - costs)[:, None] - totals
            paths = totals + np.maximum.accumulate(np.maximum(gains, 0))
        following = [*after[:_N_FOLLOWING], BOUNDARY]
        words = list(dict.fromkeys(following[: following.index(BOUNDARY)]))
        ahead = sum(self._rows(words, ""), np.zeros_like(prior))
        ahead = np.maximum(ahead - ahead.max(), -_MOST_FOR_WHAT_FOLLOWS)
        scores: _Scores = paths[-1] + ahead - self._handicaps
        if len(before) == N_TOKENS:
            scores -= _NOT_YET_MET * self._is_waiting
        return scores

    def choose(self, scores: _Scores, typed: str) -> Language:
        return self._languages[(scores - self._typing_costs(typed[:1])).argmax()]

    def _costs_of(self, letter: str) -> _Scores:
        is_latin = letter < PAST_LATIN
        cost = _TYPED_IN_LATIN * bool(letter) if is_latin else _TYPED_IN_ANOTHER_ALPHABET
        wanted = "a" if is_latin else fold(letter)
        return np.array([cost * (wanted not in own) for own in self._alphabets])

    def _rows(self, forms: Sequence[str], first_previous: str) -> list[_Scores]:
        previous = [first_previous, *forms]
        return [
            self._evidence(form, form[0].isupper() and (other != BOUNDARY or form[1:].isupper()))
            for other, form in zip(previous, forms, strict=False)
        ]

    def _weigh(self, form: str, is_name: bool) -> _Scores:
        if not (form[0].isalpha() or form in _GREETINGS):
            return np.zeros(len(self._languages))
        token, is_letter = fold(form), len(form) == 1 and form.isalpha()
        logs = [log(max(frequency(token), LEAST_FREQUENCY)) for frequency in self._frequencies]
        best = max(logs)
        unlisted = max(min(best, _MOST_IF_UNLISTED) - _UNLISTED, log(LEAST_FREQUENCY))
        logs += [max(best, _LISTED) if token in listed else unlisted for listed in self._listed]
        letters = set(filter(str.isalpha, token))
        row = np.array(logs) - [_STRANGE_LETTER * (not letters <= own) for own in self._alphabets]
        evidence: _Scores = np.maximum(row - row.max(), -_MOST_FOR_A_WORD)
        return evidence * (_NAME_WEIGHT if is_name else _LETTER_WEIGHT if is_letter else 1)


def is_plainly_in(language: Language, forms: Sequence[str]) -> bool:
    """Whether there is enough text to tell the writer so, and no sign of a kindred language."""
    words = [fold(form) for form in forms if form.isalpha() and not form[1:].isupper()]
    is_strange = [not set(word) <= _alphabet(language) and not word.isascii() for word in words]
    n_listed = len(set(words) & set(language.words("common")))
    return (
        len(words) >= _WORDS_FOR_A_HINT and n_listed >= _LISTED_FOR_A_HINT and not any(is_strange)
    )


def _alphabet(language: Language) -> frozenset[str]:
    letters = "".join(language.words("letters"))
    return frozenset(letters if letters >= PAST_LATIN else letters + ascii_lowercase)
