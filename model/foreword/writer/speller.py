"""Judges the words that the models lack. Its answers depend on the models alone."""

import re

import numpy as np
from cachetools import LRUCache

from foreword.ngrams.vocabulary import prefix_range
from foreword.text.slips import neighbours
from foreword.text.tokens import CODE, is_signed_name, without_accents
from foreword.writer.lexicon import Lexicon

_ENDING = re.compile(r"'(?:ll|re|s|ve|d|m)?$")
_SOUNDALIKE = re.compile(r"(?<=.)[aeiouy]|(.)(?=\1)")
_LEAST_MEANT = 3e-7
_COMMON = 1e-6
_EVERYDAY_NAME = 1e-5


class Speller:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._vocabulary = lexicon.vocabulary
        self._nearest: LRUCache[str, str | None] = LRUCache(4096)

    def is_misspelling(self, token: str, *, is_name: bool) -> bool:
        """Identifiers, accented words and plurals of known words are taken to be meant.

        So are names, unless they are long and close to a name that everyone uses: `Febuary`.
        """
        if is_name and (len(token) < 7 or not self._is_everyday_name(self.nearest(token))):
            return False
        if not (token.isalpha() and token == without_accents(token)):
            return "'" in token and not token.endswith("'s") and self.nearest(token) is not None
        # Nobody slips on the way to a word that is rarer than theirs: `rebasing`, `rebating`.
        nearest = self._vocabulary.find(self.nearest(token) or "")
        is_likely = nearest is not None and self._lexicon.unigram[nearest] > _LEAST_MEANT
        return bool(is_likely) and not self._is_known(token.removesuffix("s"))

    def stand_in(self, token: str, *, is_name: bool) -> str:
        """The known word to use in a context: without the ending, respelled, or cut short."""
        if is_signed_name(token):
            return CODE
        stem = _ENDING.sub("", token)
        if self._is_known(stem):
            return stem
        if is_name:
            return token
        shortened = (stem[:length] for length in range(len(stem) - 1, 2, -1))
        return self.nearest(token) or next(filter(self._is_known, shortened), token)

    def nearest(self, token: str) -> str | None:
        """The most frequent word that is one slip away or, failing that, sounds alike."""
        if token not in self._nearest:
            ids = self._neighbours(token) or self._soundalikes(token)
            tokens = self._vocabulary.tokens
            ids = [i for i in ids if tokens[i].replace("'", "") == token] or ids
            best = max(ids, key=self._lexicon.unigram.item, default=None)
            self._nearest[token] = None if best is None else self._vocabulary.tokens[best]
        return self._nearest[token]

    def _neighbours(self, token: str) -> list[int]:
        found = neighbours(self._vocabulary.tokens, token)
        return list(filter(self._vocabulary.offered.item, found))

    def _soundalikes(self, token: str) -> list[int]:
        """Common words that differ only in vowels and doubled letters: `tommorow`, `definatly`."""
        if len(token) < 7:
            return []
        tokens, lexicon = self._vocabulary.tokens, self._lexicon
        start, end = prefix_range(tokens, token[:3])
        is_close = abs(lexicon.length[start:end] - len(token)) <= 1
        common = start + np.flatnonzero(is_close & (lexicon.unigram[start:end] > _COMMON))
        sound = _SOUNDALIKE.sub("", token)
        return [i for i in common.tolist() if _SOUNDALIKE.sub("", tokens[i]) == sound]

    def _is_everyday_name(self, token: str | None) -> bool:
        if (word_id := self._vocabulary.find(token or "")) is None:
            return False
        is_name = self._vocabulary.capital_share[word_id] > 0.9
        return bool(is_name and self._lexicon.unigram[word_id] > _EVERYDAY_NAME)

    def _is_known(self, token: str) -> bool:
        return self._vocabulary.find(token) is not None
