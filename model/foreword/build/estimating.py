"""From a partition's counts, and the n-grams chosen to stay, to scores and weights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from foreword.build.grams import Floats, Grams, Ids, Mask, sum_by
from foreword.build.smoothing import ESTIMATORS, Observed


@dataclass(frozen=True, eq=False)
class Smoothing:
    """What every partition must know of the whole corpus."""

    name: str
    lambdas: Sequence[float]
    tallies: Ids
    """[order, r] N(r), from order 1 up."""
    unigram: Floats


def repeated_uses(grams: Grams, kept: Mask, lower_size: int) -> Ids:
    """[lower_size] The uses of each suffix that Kneser-Ney leaves to the longer n-grams.

    A suffix counts once for each kept n-gram that ends in it, which unpruned is its continuation
    count. A pruned n-gram hands all its uses down, since the suffix must now predict them
    (Siivola, Hirsimäki and Virpioja, "On Growing and Pruning Kneser-Ney Smoothed N-Gram Models").
    """
    return sum_by(grams.suffixes, (grams.counts - 1) * kept, lower_size).astype(np.int64)


def effective_counts(orders: Sequence[Grams], kept: Sequence[Mask], name: str) -> list[Ids]:
    """The counts that the estimator `name` works from, for orders 2 and up."""
    counts = [grams.counts for grams in orders]
    if name == "kneser-ney":
        for n in range(1, len(orders)):
            counts[n - 1] = counts[n - 1] - repeated_uses(orders[n], kept[n], len(counts[n - 1]))
    return counts


def estimate_unigram(
    counts: Ids, weights: Floats, name: str, lambdas: Sequence[float], tally: Ids
) -> Floats:
    uses = counts * weights
    total = uses.sum(keepdims=True)
    uniform = np.full(len(counts), 1 / len(counts))
    seen = Observed(1, np.zeros_like(counts), total, counts, uses / total, uniform, tally, lambdas)
    return ESTIMATORS[name](seen)[0]


def estimate(
    orders: Sequence[Grams], kept: Sequence[Mask], smoothing: Smoothing
) -> Iterator[tuple[Floats, Floats]]:
    """For orders 2 and up, the [N] scores, of pruned n-grams too, and the [C] weights."""
    scores = smoothing.unigram
    for n, counts in enumerate(effective_counts(orders, kept, smoothing.name)):
        grams = orders[n]
        totals = grams.context_totals - grams.sum_by_context(
            (grams.counts - counts) * grams.weights
        )
        frequencies = counts * kept[n] * grams.weights / totals[grams.contexts]
        lower, tally = scores[grams.suffixes], smoothing.tallies[n + 1]
        scores, weights = ESTIMATORS[smoothing.name](
            Observed(
                n + 2, grams.contexts, totals, counts, frequencies, lower, tally, smoothing.lambdas
            )
        )
        yield scores, weights
