"""Four estimators, each from one order's counts to a score per n-gram and a weight per context.

The formulas follow Chen and Goodman, "An Empirical Study of Smoothing Techniques for Language
Modeling" (1998), and for stupid backoff Brants et al., "Large Language Models in Machine
Translation" (2007).
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from foreword.build.grams import Floats, Ids, sum_by

BACKOFF_FACTOR = 0.4
_FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)
_KATZ_LIMIT = 5
_UNSEEN_SHARE = 1e-6


@dataclass(frozen=True, eq=False)
class Observed:
    """One order's N n-grams in C contexts. Unigrams have one context, over a uniform order 0."""

    order: int
    contexts: Ids
    """[N] Places in `totals`."""
    totals: Floats
    """[C] What the relative frequencies were divided by."""
    counts: Ids
    frequencies: Floats
    """[N] Relative frequencies, 0 for pruned n-grams."""
    lower: Floats
    """[N] The token's score in the order below."""
    tally: Ids
    """N(r) over the whole order."""
    lambdas: Sequence[float]

    def sum_by_context(self, values: Floats) -> Floats:
        return sum_by(self.contexts, values, len(self.totals))


def kneser_ney(seen: Observed) -> tuple[Floats, Floats]:
    """Take D(1), D(2) or D(3+) off each count, and share what is freed by the order below."""
    discounts = kneser_ney_discounts(seen.tally).take(seen.counts, mode="clip")
    return _interpolate(seen, seen.frequencies * (1 - discounts / np.maximum(seen.counts, 1)))


def stupid_backoff(seen: Observed) -> tuple[Floats, Floats]:
    """Relative frequency, times 0.4 for each order dropped. Scores do not sum to one."""
    if seen.order == 1:
        return _with_floor(seen)
    return _back_off(seen, seen.frequencies, np.full(len(seen.totals), BACKOFF_FACTOR))


def katz(seen: Observed) -> tuple[Floats, Floats]:
    """Good-Turing counts for the seen; what is freed goes only to the unseen."""
    own = seen.frequencies * good_turing_ratios(seen.tally).take(seen.counts, mode="clip")
    # A context with only high counts frees nothing, so it is given one unseen use.
    is_full = seen.sum_by_context(own) > 1 - 1e-6
    own *= np.where(is_full, seen.totals / (seen.totals + 1), 1)[seen.contexts]
    if seen.order == 1:
        # Backing off could lift a few unseen words above the seen.
        return _interpolate(seen, own)
    freed = 1 - seen.sum_by_context(own)
    unseen = 1 - seen.sum_by_context(seen.lower * (own > 0))
    # Where every token was seen, the freed share goes back to them.
    is_complete = unseen < 1e-9
    own /= np.where(is_complete, 1 - freed, 1)[seen.contexts]
    return _back_off(seen, own, freed / np.where(is_complete, 1, unseen))


def interpolation(seen: Observed) -> tuple[Floats, Floats]:
    """The sum of λ × relative frequency, with the λs rescaled over the orders that match."""
    if seen.order == 1:
        return _with_floor(seen)
    lambdas = seen.lambdas[: seen.order]
    return _interpolate(seen, seen.frequencies * (lambdas[-1] / sum(lambdas)))


ESTIMATORS: dict[str, Callable[[Observed], tuple[Floats, Floats]]] = {
    "kneser-ney": kneser_ney,
    "stupid-backoff": stupid_backoff,
    "katz": katz,
    "interpolation": interpolation,
}


def kneser_ney_discounts(n: Ids) -> Floats:
    """D(0) to D(3+), where D(r) = r - (r+1)·Y·N(r+1)/N(r) and Y = N(1)/(N(1) + 2·N(2))."""
    if n[1:4].all():
        r = np.arange(1, 4)
        discounts = r - (r + 1) * n[1] / (n[1] + 2 * n[2]) * n[r + 1] / n[r]
        if ((discounts > 0) & (discounts <= r)).all():
            return np.append(0, discounts)
    return np.array(_FALLBACK_DISCOUNTS)


def good_turing_ratios(n: Ids) -> Floats:
    """r*/r for r from 0 to one past Katz's limit, where r* = (r+1)·N(r+1)/N(r).

    Where gaps in N would make r* zero, at least r, or no more than (r-1)*, half a use is taken off.
    """
    adjusted = [0.0]
    for r in range(1, _KATZ_LIMIT + 1):
        estimate = (r + 1) * n[r + 1] / n[r] if n[r] else 0
        adjusted.append(estimate if adjusted[-1] < estimate < r else r - 0.5)
    return np.array([1, *(adjusted[r] / r for r in range(1, _KATZ_LIMIT + 1)), 1])


def _interpolate(seen: Observed, own: Floats) -> tuple[Floats, Floats]:
    weights = 1 - seen.sum_by_context(own)
    return own + weights[seen.contexts] * seen.lower, weights


def _back_off(seen: Observed, own: Floats, weights: Floats) -> tuple[Floats, Floats]:
    return np.where(own > 0, own, weights[seen.contexts] * seen.lower), weights


def _with_floor(seen: Observed) -> tuple[Floats, Floats]:
    """Relative frequency, less a trace for the words that were never seen."""
    return _interpolate(seen, seen.frequencies * (1 - _UNSEEN_SHARE))
