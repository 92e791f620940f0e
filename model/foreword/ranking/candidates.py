"""Shortlists the words that the letters typed so far may be the start of."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.context.context import Context
from foreword.ngrams.vocabulary import prefix_range
from foreword.sources.source import Estimate, Scores
from foreword.writer.lexicon import Ids

SHORTLIST_SIZE = 26
# By the letters left to type: accepting takes a key too, so the last letter alone saves nothing.
_UTILITY = np.array([1, 0.05, 0.65, 0.9, 1.1, 1.25, 1.35, 1.45], np.float32)


class Shortlist(NamedTuple):
    ids: Ids
    scores: Scores
    total: float
    """The sum of the scores of all the words that matched, shortlisted or not."""


def utility(lengths: Ids, n_typed: int) -> Scores:
    """How useful it is to offer each word, if it is the right one."""
    return _UTILITY.take(lengths - n_typed, mode="clip")


def exact_matches(
    context: Context, estimate: Estimate, size: int, *, by_utility: bool
) -> Shortlist:
    """The best of all the words that start with the typed letters."""
    lexicon, prefix = context.lexicon, context.prefix
    start, end = prefix_range(lexicon.vocabulary.tokens, prefix)
    scores = estimate.of(slice(start, end), context.case)
    total = float(scores.sum())
    if by_utility and prefix:
        scores = scores * utility(lexicon.length[start:end], len(prefix))
    ids = start + best_places(scores, size)
    if len(new_ids := in_play(estimate, lexicon.new_words.starting_with(prefix))):
        new_scores = estimate.of(new_ids, context.case)
        best = best_places(new_scores, size // 2)
        if prefix:
            # A misspelling must not outweigh the correction that is to take its place.
            is_meant = are_meant(context, new_ids[best])
            new_scores[best[~is_meant]] = 0
            best = best[is_meant]
        total += float(new_scores.sum())
        ids = np.concatenate([ids, new_ids[best]])
    return Shortlist(ids, estimate.of(ids, context.case), total)


def in_play(estimate: Estimate, ids: Ids) -> Ids:
    """Without the words that are newer than the estimate, and those that were forgotten."""
    if not len(ids):
        return ids
    ids = ids[ids < len(estimate.scores)]
    return ids.compress(estimate.scores[ids] > 0)


def best_places(scores: Scores, size: int) -> Ids:
    """The places of the highest positive scores, ascending."""
    # Few scores come near the top one, and comparing is much cheaper than partitioning.
    top = scores.max() if len(scores) > 20 * size else 0
    for share in (1e-3, 1e-4, 1e-5, 1e-7, 0):
        places = np.flatnonzero(scores > top * share)
        if len(places) >= size or not top:
            break
    if len(places) > size:
        places = places[scores[places].argpartition(-size)[-size:]]
        places.sort()
    return places


def are_meant(context: Context, ids: Ids) -> NDArray[np.bool_]:
    """False for misspellings. In another language there is no telling."""
    is_meant = context.usage.is_meant
    return np.array([context.is_foreign or is_meant(i) for i in ids.tolist()], np.bool_)
