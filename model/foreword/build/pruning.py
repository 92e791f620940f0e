"""Choosing the n-grams that stay."""

from collections.abc import Sequence

import numpy as np

from foreword.build.estimating import Smoothing, estimate
from foreword.build.grams import Grams, Ids, Mask, places_in_runs
from foreword.build.settings import BuildSettings

GRADES = 1 << 12
_GRADES_PER_DOUBLING = 64

# From the most tokens that a corpus may have, the least counts for orders 1 to 5.
_MIN_COUNTS = {
    500_000: (1, 1, 1, 1, 1),
    5_000_000: (1, 1, 1, 2, 2),
    20_000_000: (1, 1, 2, 2, 3),
    50_000_000: (2, 2, 2, 3, 3),
    200_000_000: (2, 2, 3, 4, 4),
}


def min_counts_for(tokens: int, settings: BuildSettings) -> list[int]:
    """One count per order. By default they keep a model to about twelve million n-grams."""
    counts = settings.min_counts
    if counts is None:
        limit = min((most for most in _MIN_COUNTS if most >= tokens), default=max(_MIN_COUNTS))
        counts = [count * max(tokens, limit) // limit for count in _MIN_COUNTS[limit]]
    return [*counts, *[counts[-1]] * settings.order][: settings.order]


def top_successors(grams: Grams, most: int | None) -> Mask:
    """The `most` most used n-grams of each context."""
    kept = np.ones(len(grams.counts), np.bool_)
    if most is not None:
        order = np.lexsort((-grams.counts * grams.weights, grams.contexts))
        kept[order] = places_in_runs(grams.contexts[order]) < most
    return kept


def grade(orders: Sequence[Grams], kept: Sequence[Mask], smoothing: Smoothing) -> list[Ids]:
    """For each n-gram, from 1 to GRADES - 1, how much the corpus's likelihood would lose by its
    removal, on a logarithmic scale; 0 if it is not kept. No n-gram outranks its suffix.

    The loss is the n-gram's term in the divergence between its context's distributions with and
    without it, times the context's uses, much as in Stolcke's entropy pruning.
    """
    grades = []
    lower = smoothing.unigram
    for grams, mask, (scores, weights) in zip(
        orders, kept, estimate(orders, kept, smoothing), strict=True
    ):
        without = weights[grams.contexts] * lower[grams.suffixes]
        divergence = scores * np.log(scores / without) - scores + without
        loss = np.maximum(grams.context_totals[grams.contexts] * divergence, 1e-30)
        steps = np.log2(loss) * _GRADES_PER_DOUBLING + GRADES / 2
        grades.append(steps.clip(1, GRADES - 1).astype(np.int16) * mask)
        lower = scores
    for n in range(len(orders) - 1, 0, -1):
        np.maximum.at(grades[n - 1], orders[n].suffixes, grades[n])
    return [grade * mask for grade, mask in zip(grades, kept, strict=True)]
