"""How often each stored n-gram would turn up in an endless text drawn from the model.

A model keeps scores and no counts. Where scores are relative frequencies, the chain rule gives
the counts back. Interpolated scores are not: Kneser-Ney's lower orders count contexts and not uses,
which puts `of the` far too low. There the text's steady state is found by iteration.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.ngrams.listing import list_ngrams
from foreword.ngrams.model import NgramModel

Places = NDArray[np.integer[Any]]
Shares = NDArray[np.floating[Any]]

_N_ROUNDS = 6
_MISSING = -1


class Frequencies(NamedTuple):
    ngrams: NDArray[np.int32]
    """[N, order] Token ids."""
    shares: Shares
    """[N] The share of all tokens at which each ends."""


def estimate_frequencies(model: NgramModel) -> list[Frequencies]:
    """For orders 1 and up."""
    levels = list(_linked_levels(model))
    shares: list[Shares] = [model.unigram]
    for level in levels:
        shares.append(_take(shares[-1], level.as_ngram)[level.owners] * level.scores)
    # An imported model does not say how it was smoothed, and iterating suits any distribution.
    if model.settings.get("smoothing") not in ("stupid-backoff", "katz"):
        for _ in range(_N_ROUNDS):
            shares = _one_token_later(model.unigram, levels, shares)
    words = np.arange(len(model.unigram), dtype=np.int32)[:, np.newaxis]
    return list(map(Frequencies, [words, *(level.ngrams for level in levels)], shares))


class _Level(NamedTuple):
    """One order's C contexts and N n-grams, with their places in the order below."""

    parents: Places
    """[C] The context without its first token."""
    as_ngram: Places
    """[C] The context itself, among the n-grams."""
    weights: Shares
    ngrams: NDArray[np.int32]
    owners: Places
    """[N] Each n-gram's context, in this order."""
    suffixes: Places
    """[N] The n-gram without its first token."""
    scores: Shares
    gains: Shares
    """[N] By how much the score exceeds what backing off would give."""


def _linked_levels(model: NgramModel) -> Iterator[_Level]:
    size = np.int64(len(model.unigram))
    # A place and a token make one key. The model's own order keeps these keys sorted.
    keys: Places = np.arange(size)
    context_keys: Places = np.zeros(1, np.int64)
    prefixes: Places = np.zeros(1, np.int32)
    lower_scores = model.unigram
    for level, listing in zip(model.levels, list_ngrams(model), strict=True):
        parents, owners = _run_numbers(level.context_starts), _run_numbers(level.successor_starts)
        prefixes = prefixes[parents]
        if level is not model.levels[0]:
            prefixes = _find(context_keys, prefixes * size + listing.contexts[:, 0])
        as_ngram = _find(keys, prefixes * size + listing.contexts[:, -1])
        suffixes = _find(keys, parents[owners] * size + listing.ngrams[:, -1])
        weights, scores = listing.weights, listing.scores
        gains = scores - weights[owners] * _take(lower_scores, suffixes)
        yield _Level(parents, as_ngram, weights, listing.ngrams, owners, suffixes, scores, gains)
        keys = owners * size + listing.ngrams[:, -1]
        context_keys, lower_scores = parents * size + listing.contexts[:, 0], scores


def _one_token_later(unigram: Shares, levels: list[_Level], shares: list[Shares]) -> list[Shares]:
    """From the longest contexts down, each keeps what it scores and backs off with the rest."""
    later: list[Shares] = []
    # What the order above hands down: per context, the positions that it has matched and those
    # that it backs off from; per n-gram, the uses that it has added.
    matched: Shares | float = 0.0
    backed_off: Shares | float = 0.0
    added: Shares | float = 0.0
    n_contexts = [1, *(len(level.parents) for level in levels)]
    for below, level in reversed(list(enumerate(levels))):
        matching = np.maximum(_take(shares[below], level.as_ngram), matched)
        reaching = matching - matched + backed_off
        asked = reaching[level.owners]
        later.append(asked * level.scores + added)
        matched = _sum_by(level.parents, matching, n_contexts[below])
        backed_off = _sum_by(level.parents, reaching * level.weights, n_contexts[below])
        added = _sum_by(level.suffixes, asked * level.gains + added, len(shares[below]))
    later.append((np.maximum(1 - matched, 0) + backed_off) * unigram + added)
    total = float(later[-1].sum()) or 1
    return [np.maximum(part, 0) / total for part in reversed(later)]


def _run_numbers(starts: Places) -> Places:
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))


def _find(keys: Places, wanted: Places) -> Places:
    places = keys.searchsorted(wanted).astype(np.int32)
    places[np.append(keys, np.iinfo(np.int64).max)[places] != wanted] = _MISSING
    return places


def _take(values: Shares, places: Places) -> Shares:
    """0 for what is missing."""
    return np.append(values, np.float32(0)).take(places)


def _sum_by(places: Places, values: Shares, size: int) -> Shares:
    """What is missing is left out."""
    return np.bincount(places - _MISSING, values, size + 1)[1:].astype(np.float32)
