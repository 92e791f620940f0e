"""From a partition's counts, and the n-grams chosen to stay, to scores and weights."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from foreword.build.counting import tally
from foreword.build.grams import Floats, Grams, Ids, Mask
from foreword.build.settings import BuildSettings
from foreword.build.smoothing import ESTIMATORS, Observed


@dataclass(frozen=True, eq=False)
class Smoothing:
    """What every partition must know of the whole corpus."""

    name: str
    lambdas: Sequence[float]
    tallies: Ids
    """[order, r] N(r), from order 1 up."""
    unigram: Floats


def prepare_smoothing(
    counts: Ids, weights: Floats, tallies: Ids, settings: BuildSettings
) -> Smoothing:
    """From the unigrams' [V] counts and weights, and the higher orders' tallies."""
    name, lambdas = settings.smoothing, settings.lambdas or ()
    tallies = np.vstack([tally(counts), *tallies])
    total = np.array([math.fsum(counts * weights)])
    frequencies, uniform = counts * weights / total, np.full(len(counts), 1 / len(counts))
    seen = Observed(
        1, np.zeros_like(counts), total, counts, frequencies, uniform, tallies[0], lambdas
    )
    return Smoothing(name, lambdas, tallies, ESTIMATORS[name](seen)[0])


def estimate(
    orders: Sequence[Grams], kept: Sequence[Mask], smoothing: Smoothing
) -> Iterator[tuple[Floats, Floats]]:
    """For orders 2 and up, the [N] scores, of pruned n-grams too, and the [C] weights."""
    scores = smoothing.unigram
    for order, (grams, mask) in enumerate(zip(orders, kept, strict=True), 2):
        totals = grams.context_totals
        seen = Observed(
            order,
            grams.contexts,
            totals,
            grams.counts,
            grams.counts * mask * grams.weights / totals[grams.contexts],
            scores[grams.suffixes],
            smoothing.tallies[order - 1],
            smoothing.lambdas,
        )
        scores, weights = ESTIMATORS[smoothing.name](seen)
        yield scores, weights
