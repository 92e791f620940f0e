"""Fitting interpolation's λs to held-out text."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

from foreword.build.grams import Floats, Mask
from foreword.ngrams.model import NgramModel
from foreword.text.tokens import BOUNDARY

_MOST_TOKENS = 50_000
_ROUNDS = 100


def fit_lambdas(frequencies: NgramModel, tokens: Iterable[str]) -> list[float]:
    """The λs, from order 1 up, under which the folded `tokens` are likeliest, by EM.

    `frequencies` is a stupid-backoff model, whose scores are relative frequencies.
    """
    order = frequencies.order
    context, rows, longest = [BOUNDARY], [], []
    for token in islice(tokens, _MOST_TOKENS):
        if token == BOUNDARY == context[-1]:
            continue
        token_id, matches = frequencies.token_id(token), frequencies.matches(context)
        row = [frequencies.unigram[token_id], *(m.score(token_id) or 0 for m in matches)]
        rows.append(row + [0] * (order - len(row)))
        longest.append(len(row))
        context = [*context[-order:], token]
    known = np.arange(order) < np.reshape(longest, (-1, 1))
    return [float(weight) for weight in _maximize(np.reshape(rows, (-1, order)), known)]


def _maximize(frequencies: Floats, known: Mask) -> Floats:
    """Both are [tokens, order]. Where an order's context is unknown, the others share its λ."""
    lambdas = np.full(frequencies.shape[1], 1 / frequencies.shape[1])
    for _ in range(_ROUNDS):
        shares = frequencies * lambdas
        # One imagined token per order keeps every λ above zero, however short the text.
        explained = (shares / shares.sum(axis=1, keepdims=True)).sum(axis=0) + 1
        chances = (known / (known @ lambdas)[:, None]).sum(axis=0) + len(lambdas)
        lambdas = explained / chances
        lambdas /= lambdas.sum()
    return lambdas
