"""Numbers for one language's words, so that its models and the writer's text share arrays.

A word id stands for a folded token: the models' come first, then the writer's new ones. Arrays are
made at full size, since untouched zeros take no memory.
"""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import compress
from operator import not_
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from foreword.ngrams.mixture import Mixture
from foreword.ngrams.vocabulary import prefix_range
from foreword.text.tokens import UNKNOWN, is_signed_name, is_word, without_accents
from foreword.writer.forms import BOUNDARY_FORM, HYPHEN_FORM, Forms

Ids = NDArray[np.intp]

STEM_LENGTHS = (4, 6)
FAMILIAR = 1e-6
"""Above this frequency, letters are more likely that word than a fragment or a slip."""


class WordIndex:
    """Sorted keys, each with a word id."""

    def __init__(self, entries: Sequence[tuple[str, int]] = ()) -> None:
        self.keys = [key for key, _ in entries]
        self._ids = array("q", [word_id for _, word_id in entries])

    def add(self, key: str, word_id: int) -> None:
        place = bisect_left(self.keys, key)
        self.keys.insert(place, key)
        self._ids.insert(place, word_id)

    def ids(self, start: int, end: int) -> Ids:
        return np.frombuffer(self._ids[start:end], np.int64).astype(np.intp, copy=False)

    def starting_with(self, prefix: str) -> Ids:
        return self.ids(*prefix_range(self.keys, prefix))


class Lexicon:
    def __init__(self, models: Mixture, forms: Forms) -> None:
        self.models, self.forms = models, forms
        self.vocabulary = vocabulary = models.vocabulary
        self._n_known = n_known = len(vocabulary)
        self.known = slice(0, n_known)
        """The ids of the models' tokens."""
        self.capacity = n_known + forms.capacity
        self.new_words = WordIndex()
        self._new_tokens: list[str] = []
        self._new_ids: dict[str, int] = {}
        self.unknown = bisect_left(vocabulary.tokens, UNKNOWN)
        letters, starts = _spell_out(vocabulary.tokens)
        self.accented = _accented(vocabulary.tokens)

        # By word id.
        self.is_word = self._by_word(vocabulary.offered)
        for word_id in np.flatnonzero(~vocabulary.offered):
            token = vocabulary.tokens[word_id]
            self.is_word[word_id] = is_word(token) or is_signed_name(token)
        self.marks = np.flatnonzero(~self.is_word[:n_known])
        """The models' punctuation and placeholders."""
        self.never_offered = np.flatnonzero(self.is_word[:n_known] & ~vocabulary.offered)
        """The words that the models know as context only."""
        self.length = self._by_word((np.diff(starts) - 1).astype(np.int16))
        self.initial = self._by_word(letters[starts[:-1]])
        """The code point of the first letter."""
        self.unigram = self._by_word(models.unigram)
        self.capital_share = self._by_word(vocabulary.capital_share)
        self.stems = self._by_word(_stem_groups(letters, starts))
        """For each of STEM_LENGTHS, a number shared by the words that agree in so many letters."""
        self.forms_of: defaultdict[int, list[int]] = defaultdict(list)

        self.word_of = np.zeros(forms.capacity, np.intp)
        """By form id."""
        forms.follow(self._add_form)
        self.boundary, self.hyphen = self.word_of[[BOUNDARY_FORM, HYPHEN_FORM]]

    def __len__(self) -> int:
        return self._n_known + len(self._new_tokens)

    @property
    def new(self) -> slice:
        """The ids of the writer's own tokens."""
        return slice(self._n_known, len(self))

    @overload
    def is_new(self, ids: int) -> bool: ...
    @overload
    def is_new(self, ids: Ids) -> NDArray[np.bool_]: ...
    def is_new(self, ids: int | Ids) -> bool | NDArray[np.bool_]:
        """Whether the models lack a word."""
        return ids >= self._n_known

    def find(self, token: str) -> int | None:
        """The id of a folded token, if it has one."""
        word_id = self.vocabulary.find(token)
        return self._new_ids.get(token) if word_id is None else word_id

    def has_word_starting_with(self, prefix: str) -> bool:
        spans = (
            prefix_range(keys, prefix) for keys in (self.vocabulary.tokens, self.new_words.keys)
        )
        return any(start < end for start, end in spans)

    def token(self, word_id: int) -> str:
        if word_id < self._n_known:
            return self.vocabulary.tokens[word_id]
        return self._new_tokens[word_id - self._n_known]

    def usual_form(self, word_id: int) -> str:
        return self.vocabulary.form(word_id) if word_id < self._n_known else self.token(word_id)

    def _add_form(self, form_id: int, token: str) -> None:
        if (word_id := self.find(token)) is None:
            word_id = self._add_word(token)
        self.forms_of[word_id].append(form_id)
        self.word_of[form_id] = word_id

    def _add_word(self, token: str) -> int:
        word_id = self._new_ids[token] = len(self)
        self._new_tokens.append(token)
        self.length[word_id], self.initial[word_id] = len(token), ord(token[0])
        self.capital_share[word_id] = 0.5
        for column, n_letters in enumerate(STEM_LENGTHS):
            start, end = prefix_range(self.vocabulary.tokens, token[:n_letters])
            group = start if start < end and len(token) >= n_letters else word_id
            self.stems[word_id, column] = group * len(STEM_LENGTHS) + column
        # Wider than the tokenizer's words, since a word list may hold `Node.js`.
        if token[0].isalpha() and not token.endswith((".", "'")):
            self.is_word[word_id] = True
            self.new_words.add(token, word_id)
            if (bare := without_accents(token)) != token:
                self.accented.add(bare, word_id)
        return word_id

    def _by_word(self, known: NDArray[np.generic]) -> NDArray[Any]:
        values = np.zeros((self.capacity, *known.shape[1:]), known.dtype)
        values[: self._n_known] = known
        return values


def _accented(tokens: list[str]) -> WordIndex:
    """The tokens that have an accent, by their letters without it."""
    ids = list(compress(range(len(tokens)), map(not_, map(str.isascii, tokens))))
    bare = without_accents("\n".join(map(tokens.__getitem__, ids))).split("\n")
    return WordIndex(sorted((b, i) for b, i in zip(bare, ids, strict=False) if b != tokens[i]))


def _spell_out(tokens: list[str]) -> tuple[NDArray[np.uint32], Ids]:
    """All code points, with a line feed after each token, and [V + 1] where each token starts."""
    letters = np.frombuffer("\n".join([*tokens, ""]).encode("utf-32-le"), "<u4")
    return letters, np.append(0, np.flatnonzero(letters == ord("\n")) + 1)


def _stem_groups(letters: NDArray[np.uint32], starts: Ids) -> NDArray[np.int32]:
    """[V, stems] Sorted tokens with one stem form a run, which is named after its first id."""
    groups = np.zeros((len(starts) - 1, len(STEM_LENGTHS)), np.int32)
    differs = np.zeros(len(groups) - 1, np.bool_)
    for n_letters in range(1, max(STEM_LENGTHS) + 1):
        # Distinct tokens differ by the shorter one's end, so what lies past it has no say.
        column = letters[n_letters - 1 :].take(starts[:-1], mode="clip")
        differs |= column[1:] != column[:-1]
        if n_letters in STEM_LENGTHS:
            firsts = np.maximum.accumulate(differs * np.arange(1, len(groups), dtype=np.int32))
            groups[1:, STEM_LENGTHS.index(n_letters)] = firsts
    groups *= len(STEM_LENGTHS)
    groups += np.arange(len(STEM_LENGTHS), dtype=np.int32)
    return groups
