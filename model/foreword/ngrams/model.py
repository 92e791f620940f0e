"""A model in backoff form, and the one way to ask it what comes next.

P(token | context) is the score that the longest matching context holds for the token, times the
weights of the longer matching contexts that lack it.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foreword.ngrams.vocabulary import Vocabulary
from foreword.text.tokens import BOUNDARY, UNKNOWN

MAX_ORDER = 5

Unsigned = NDArray[np.unsignedinteger[Any]]


@dataclass(frozen=True, eq=False)
class Level:
    """The n-grams of one order from 2 up: C contexts and their N successors.

    A context is a context of the order below, its parent, with one more token on the left.
    Bigram contexts share one parent, the empty context.
    """

    context_starts: NDArray[np.uint32]
    """[parents + 1] Where each parent's contexts begin."""
    context_tokens: NDArray[np.uint32]
    """[C] Each context's leftmost token, ascending within a parent."""
    weight_codes: Unsigned
    """[C] Places in `weight_table`."""
    weight_table: NDArray[np.float32]
    successor_starts: NDArray[np.uint32]
    """[C + 1] Where each context's successors begin."""
    successor_gaps: Unsigned
    """[N] Their running sum within a context gives its successors, ascending."""
    score_codes: Unsigned
    """[N] Places in `score_table`."""
    score_table: NDArray[np.float32]
    nested: bool
    """Whether successors are places among the parent's successors, and not token ids."""


@dataclass(eq=False, slots=True)
class Match:
    """What one order knows of a context."""

    order: int
    token_ids: NDArray[np.intp]
    """The tokens seen after the context, ascending."""
    scores: NDArray[np.float32]
    """Their scores, which already include the lower orders."""
    weight: float
    """What the lower orders' score of any other token is multiplied by."""

    def score(self, token_id: int) -> float | None:
        place = int(self.token_ids.searchsorted(token_id))
        if place < len(self.token_ids) and self.token_ids[place] == token_id:
            return float(self.scores[place])
        return None


@dataclass(frozen=True, eq=False)
class NgramModel:
    vocabulary: Vocabulary
    unigram: NDArray[np.float32]
    """[V] Each token's probability where no context is known."""
    levels: Sequence[Level]
    """Orders 2 and up."""
    settings: dict[str, Any]
    """How the model was built and from what, as plain JSON values."""

    @property
    def order(self) -> int:
        return len(self.levels) + 1

    @property
    def ngram_counts(self) -> list[int]:
        """How many n-grams each order holds, from 1 up."""
        return [len(self.unigram), *(len(level.score_codes) for level in self.levels)]

    def distribution(
        self, context: Sequence[str], matches: Sequence[Match] | None = None
    ) -> NDArray[np.float32]:
        """A fresh [V] array of P(token | context). BOUNDARY's entry is the sentence's end.

        `context` is the sentence's folded tokens so far. Pass its `matches` if they are at hand.
        """
        if matches is None:
            matches = self.matches(context)
        factors = [1.0]
        for match in reversed(matches):
            factors.append(factors[-1] * match.weight)
        scores = self.unigram * np.float32(factors.pop())
        for match in matches:
            scores[match.token_ids] = match.scores * factors.pop()
        return scores

    def score(self, context: Sequence[str], token: str) -> float:
        """One entry of `distribution`. A token outside the vocabulary counts as UNKNOWN."""
        token_id = self.token_id(token)
        score = float(self.unigram[token_id])
        for match in self.matches(context):
            own = match.score(token_id)
            score = score * match.weight if own is None else own
        return score

    def matches(self, context: Sequence[str]) -> list[Match]:
        """One match for each order from 2 up whose context is known."""
        found: list[Match] = []
        node = 0
        for level, token in zip(self.levels, self._nearest_first(context), strict=False):
            token_id = self.token_id(token)
            first, last = level.context_starts.data[node : node + 2]
            tokens = level.context_tokens.data
            node = bisect_left(tokens, token_id, first, last)
            if node == last or tokens[node] != token_id:
                break
            start, end = level.successor_starts.data[node : node + 2]
            ids = level.successor_gaps[start:end].astype(np.intp)
            np.add.accumulate(ids, out=ids)
            # Checking a crafted file here costs one comparison; on loading, a pass over it all.
            if end > start and ids[-1] >= len(
                found[-1].token_ids if level.nested else self.unigram
            ):
                break
            found.append(
                Match(
                    len(found) + 2,
                    found[-1].token_ids[ids] if level.nested else ids,
                    level.score_table.take(level.score_codes[start:end]),
                    level.weight_table.item(level.weight_codes.item(node)),
                )
            )
        return found

    def frequency(self, token: str) -> float:
        """Zero for a token outside the vocabulary."""
        found = self.vocabulary.find(token)
        return 0.0 if found is None else self.unigram.item(found)

    def token_id(self, token: str) -> int:
        found = self.vocabulary.find(token)
        return self._unknown_id if found is None else found

    @cached_property
    def skipped_tokens(self) -> frozenset[str]:
        """The articles that were dropped from the corpus, and so are from contexts."""
        return frozenset(self.settings.get("skipped_tokens", ()))

    @cached_property
    def _unknown_id(self) -> int:
        return self.vocabulary.tokens.index(UNKNOWN)

    def _nearest_first(self, context: Sequence[str]) -> list[str]:
        tokens = []
        for token in reversed(context):
            if token not in self.skipped_tokens:
                tokens.append(token)
            if token == BOUNDARY or len(tokens) >= len(self.levels):
                break
        return tokens
