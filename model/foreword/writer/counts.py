"""Counts of words, pairs and triples that text can be added to and taken from.

Pairs and triples are sorted keys, split into shards by the word before the last. A lookup brings
only its own shard up to date, so its cost hardly grows with the text.
"""

from collections import deque
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.writer.lexicon import Ids, Lexicon

_N_SHARDS = 128
_WORD_BITS = 24
_WORD_MASK = (1 << _WORD_BITS) - 1
_HASH_BITS = 32
_BATCH_TOKENS = 3000
_MAX_UNMERGED = 2000
_NO_WORD = -1


class Tally(NamedTuple):
    keys: NDArray[np.int64]
    """Ascending and distinct."""
    counts: NDArray[np.int32]

    def of(self, keys: Ids) -> NDArray[np.int32]:
        if not len(self.keys):
            return np.zeros(len(keys), np.int32)
        places = self.keys.searchsorted(keys)
        found: NDArray[np.int32] = self.counts.take(places, mode="clip")
        found[self.keys.take(places, mode="clip") != keys] = 0
        return found


_EMPTY = Tally(np.zeros(0, np.int64), np.zeros(0, np.int32))


class Counts:
    def __init__(self, lexicon: Lexicon) -> None:
        self.version = 0
        """Goes up whenever a lookup could give another answer."""
        self.total = 0
        self.words = np.zeros(lexicon.capacity, np.int32)
        self.forms = np.zeros(lexicon.forms.capacity, np.int32)
        self.cases = np.zeros((lexicon.capacity, 2), np.int32)
        """Uses in mid-sentence without a capital, and with one."""
        self.n_queued = 0
        self._lexicon = lexicon
        self._queue: deque[tuple[NDArray[np.int32], int]] = deque()
        self._shards = [_EMPTY] * _N_SHARDS
        self._unmerged: list[list[Tally]] = [[] for _ in range(_N_SHARDS)]
        self._n_unmerged = np.zeros(_N_SHARDS, np.intp)

    def queue(self, forms: NDArray[np.int32], weight: int) -> None:
        """Have a passage counted, or with a negative weight forgotten. It starts with BOUNDARY."""
        self._queue.append((forms, weight))
        self.n_queued += len(forms)

    def step(self, *, thorough: bool) -> bool:
        """Do a little of the work that waits: what is overdue, or any. False if there was none."""
        fullest = int(self._n_unmerged.argmax())
        if self._n_unmerged[fullest] > _MAX_UNMERGED:
            self._merge(fullest)
        elif self.n_queued >= (1 if thorough else _BATCH_TOKENS):
            self._count_batch()
        elif thorough and self._n_unmerged[fullest]:
            self._merge(fullest)
        else:
            return False
        return True

    def flush(self) -> None:
        while self._queue:
            self._count_batch()

    def successors(self, previous: int, before_that: int = _NO_WORD) -> Tally:
        """The word ids seen after one word, or after two, with their counts."""
        shard = previous % _N_SHARDS
        if self._unmerged[shard]:
            self._merge(shard)
        keys, counts = self._shards[shard]
        first = int(_context_keys(np.array([before_that]), np.array([previous]))[0])
        start, end = keys.searchsorted((first, first + _WORD_MASK))
        return Tally(keys[start:end] & _WORD_MASK, counts[start:end])

    def _count_batch(self) -> None:
        batch, size = [], 0
        while self._queue and size < _BATCH_TOKENS:
            batch.append(self._queue.popleft())
            size += len(batch[-1][0])
        self.n_queued -= size
        self.version += 1
        forms = np.concatenate([forms for forms, _ in batch])
        weights = np.repeat(np.array([w for _, w in batch], np.int32), [len(f) for f, _ in batch])
        ids = self._lexicon.word_of[forms]
        # Leaving out what ends in or spans a BOUNDARY keeps neighbouring passages apart.
        at = np.flatnonzero(forms)
        forms, weights, word, previous = forms[at], weights[at], ids[at], ids[at - 1]
        inside = previous != self._lexicon.boundary
        self.total += int(weights.sum())
        np.add.at(self.words, word, weights)
        np.add.at(self.forms, forms, weights)
        cases = word * 2 + self._lexicon.forms.has_capital[forms]
        np.add.at(self.cases.reshape(-1), cases[inside], weights[inside])
        pairs = _context_keys(np.full_like(word, _NO_WORD), previous) | word
        triples = (_context_keys(ids[at - 2], previous) | word)[inside]
        keys, counts = _sum(
            np.concatenate([pairs, triples]), np.concatenate([weights, weights[inside]])
        )
        edges = np.append(
            keys.searchsorted(np.arange(_N_SHARDS) << _HASH_BITS + _WORD_BITS), len(keys)
        )
        self._n_unmerged += np.diff(edges)
        for unmerged, (start, end) in zip(self._unmerged, pairwise(edges.tolist()), strict=True):
            if start < end:
                unmerged.append(Tally(keys[start:end], counts[start:end]))

    def _merge(self, shard: int) -> None:
        new = _sum(*map(np.concatenate, zip(*self._unmerged[shard], strict=True)))
        self._unmerged[shard].clear()
        self._n_unmerged[shard] = 0
        keys, counts = self._shards[shard]
        places = keys.searchsorted(new.keys)
        seen = self._shards[shard].of(new.keys) != 0
        counts[places[seen]] += new.counts[seen]
        if not seen.all():
            keys = np.insert(keys, places[~seen], new.keys[~seen])
            counts = np.insert(counts, places[~seen], new.counts[~seen])
        self._shards[shard] = _without_zeros(keys, counts)


def _context_keys(before_that: Ids, previous: Ids) -> NDArray[np.int64]:
    """From the highest bits down: the shard, a hash of the context, and room for a word id."""
    mixed = ((previous.astype(np.int64) << _WORD_BITS) + before_that) * 0x5851F42D4C957F2D
    digest = (mixed >> _HASH_BITS) & (1 << _HASH_BITS) - 1
    keys: NDArray[np.int64] = ((previous % _N_SHARDS) << _HASH_BITS | digest) << _WORD_BITS
    return keys


def _sum(keys: NDArray[np.int64], counts: NDArray[np.int32]) -> Tally:
    distinct, places = np.unique(keys, return_inverse=True)
    return _without_zeros(distinct, np.bincount(places, counts).astype(np.int32))


def _without_zeros(keys: NDArray[np.int64], counts: NDArray[np.int32]) -> Tally:
    return Tally(keys, counts) if counts.all() else Tally(keys[counts != 0], counts[counts != 0])
