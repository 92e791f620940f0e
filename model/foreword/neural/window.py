"""The stretch of text that the network has read, kept in step with the writer's edits."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from foreword.neural.network import Cache, Floats, Network
from foreword.neural.tokenizer import Tokens

LONG = 2048
"""The most tokens that a prediction looks back on."""

# More would keep the writer waiting for longer after a jump.
_N_FRESH = 768
# An interruption loses the chunk being read, while smaller chunks cost more per token.
_CHUNK = 32
# So many equal tokens in a row show where the window lies in a text.
_ANCHOR = 8
# A text that was cut from a longer one may start with parts of tokens.
_RAGGED_START = 4


class _Plan(NamedTuple):
    """Drop the window's oldest tokens, keep the next, which lie at `start`, and read the rest."""

    n_dropped: int
    n_kept: int
    start: int

    @property
    def reach(self) -> int:
        return self.start + self.n_kept


class ContextWindow:
    """Holds up to `capacity` tokens. In a new place it starts `n_fresh` tokens back."""

    def __init__(self, network: Network, capacity: int = LONG, n_fresh: int = _N_FRESH):
        self._cache = Cache(network, capacity)
        self._capacity, self._n_fresh = capacity, n_fresh
        self._tokens: Tokens = np.empty(0, np.int32)

    def n_unread(self, tokens: Tokens) -> int:
        """How many tokens `predict` would have to read."""
        return len(tokens) - self._plan(tokens).reach

    def predict(self, tokens: Tokens, n_rows: int = 1) -> list[Floats]:
        """Log probabilities after each of the last tokens. Interrupted, it keeps its progress."""
        known, further = np.split(tokens, [len(tokens) - n_rows + 1])
        unread = np.append(self._rewind(known), further)
        return list(self.extend(unread, np.arange(-n_rows, 0, dtype=np.int32) + len(unread)))

    def catch_up(self, tokens: Tokens) -> bool:
        """Read one chunk towards `tokens`. False when so few are left that `predict` is next."""
        unread = self._rewind(tokens)
        if len(unread) <= _CHUNK:
            return False
        list(self.extend(unread[:_CHUNK], rows=np.empty(0, np.int32)))
        return True

    def extend(self, tokens: Tokens, rows: Tokens, chunk_size: int = _CHUNK) -> Iterator[Floats]:
        """Read on, giving the log probabilities after each of `tokens[rows]`. `rows` ascend.

        Row -1 is the start of a document.
        """
        for _ in rows[rows < 0]:
            yield self._cache.opening
        for first in range(0, len(tokens), chunk_size):
            chunk = tokens[first : first + chunk_size]
            if (excess := len(self._tokens) + len(chunk) - self._capacity) > 0:
                n_dropped = max(excess, self._capacity // 8)
                self._keep(n_dropped, len(self._tokens) - n_dropped)
            wanted = rows[(first <= rows) & (rows < first + chunk_size)] - first
            predictions = self._cache.read(chunk, len(self._tokens), wanted)
            self._tokens = np.concatenate([self._tokens, chunk])
            yield from predictions

    def _rewind(self, tokens: Tokens) -> Tokens:
        """Keep what serves `tokens`, and return those that are then left to read."""
        plan = self._plan(tokens)
        self._keep(plan.n_dropped, plan.n_kept)
        return tokens[plan.reach :]

    def _keep(self, n_dropped: int, n_kept: int) -> None:
        if n_dropped:
            self._cache.drop(n_dropped, n_kept)
        self._tokens = self._tokens[n_dropped : n_dropped + n_kept]

    def _plan(self, tokens: Tokens) -> _Plan:
        """The plan that reads least while it leaves enough context."""
        # The last token is always read, since the prediction comes from reading it.
        known, enough = tokens[:-1], self._n_fresh * 2 // 3
        plans = [
            _Plan(0, _n_shared(self._tokens, known[start:]), start)
            for start in _places(self._tokens[:_ANCHOR], known)
            if start == 0 or len(tokens) - start >= enough
        ]
        # The text may start inside the window. A short overlap could be another document's.
        body = known[_RAGGED_START:]
        plans += [
            _Plan(n_dropped, n_kept, _RAGGED_START)
            for n_dropped in _places(body[:_ANCHOR], self._tokens)
            if (n_kept := _n_shared(self._tokens[n_dropped:], body)) >= enough
        ]
        plans.append(_Plan(0, 0, max(0, len(tokens) - self._n_fresh)))
        return max(plans, key=lambda plan: plan.reach)


def _places(anchor: Tokens, tokens: Tokens) -> list[int]:
    if min(len(anchor), len(tokens)) < _ANCHOR:
        return []
    matches = sliding_window_view(tokens, _ANCHOR) == anchor
    return list(np.flatnonzero(matches.all(axis=1)).tolist())


def _n_shared(first: Tokens, second: Tokens) -> int:
    """The length of the common prefix."""
    length = min(len(first), len(second))
    differences = np.flatnonzero(first[:length] != second[:length])
    return int(differences[0]) if len(differences) else length
