"""Telling real terms from slips and inventions, among words that a reference list lacks."""

from collections.abc import Iterator, Sequence, Set

import numpy as np

from foreword.build.grams import Floats, Ids
from foreword.text.tokens import is_word

MISSPELLED = "likely misspellings"
UNLISTED = "rare words outside the reference list"

# An unlisted word must be used this often, and once in so many tokens.
_LEAST_USES = 3
_TOKENS_PER_USE = 5_000_000
# A slip is much rarer than the word that was meant.
_MEANT_RATIO = 10


def doubtful_words(
    tokens: Sequence[str], counts: Ids, capital_share: Floats, reference: Set[str]
) -> dict[int, str]:
    """By place in `tokens`, why each word that should not be learned is doubted."""
    least = max(_LEAST_USES, int(counts.sum()) // _TOKENS_PER_USE)
    frequent = {tokens[n]: int(counts[n]) for n in np.flatnonzero(counts >= least).tolist()}
    listed = {token: count for token, count in frequent.items() if token in reference}
    alphabet = {letter for token in listed for letter in token}
    reasons = {}
    for number in np.flatnonzero(counts).tolist():
        word = tokens[number]
        if word in reference or not is_word(word):
            continue
        if word not in frequent:
            reasons[number] = UNLISTED
        elif capital_share[number] < 0.5 and any(
            listed.get(meant, 0) >= _MEANT_RATIO * frequent[word]
            for meant in _edits(word, alphabet)
        ):
            reasons[number] = MISSPELLED
    return reasons


def _edits(word: str, alphabet: Set[str]) -> Iterator[str]:
    for place in range(len(word) + 1):
        head, tail = word[:place], word[place:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in alphabet:
            yield head + letter + tail
            yield head + letter + tail[1:]
