"""Turns a shortlist's first estimates into probabilities, with a small fitted network."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.learning.lexicon import Ids
from foreword.ranking import features
from foreword.ranking.candidates import Shortlist
from foreword.ranking.evidence import Case, Evidence, Scores
from foreword.ranking.long_context import LongEvidence

_DATA = Path(__file__).parents[1] / "data"
_LEAST_VOCABULARY = 5000
"""The network was fitted with a large model, and would misread the odds of a very small one."""


class Verdict(NamedTuple):
    odds: Scores
    """[words + 1] In proportion to each word's probability. The last is for any other word."""
    capital_chances: Scores


def score(evidence: Evidence, shortlist: Shortlist, n_typed: int, case: Case) -> Verdict:
    """With nothing learned, the first estimate stands."""
    capitals = capital_prior(evidence, shortlist.ids)
    if not evidence.window or evidence.is_foreign or evidence.lexicon.n_known < _LEAST_VOCABULARY:
        if evidence.is_in_name:
            capitals = capitals ** np.float32(0.4)  # Names come in runs: `United States`.
        rest = np.float32(features.rest_score(evidence, shortlist, n_typed))
        return Verdict(np.append(shortlist.scores, rest), capitals)
    table = features.describe(evidence, evidence.window, shortlist, n_typed, case)
    name = "scorer-long-context.npz" if isinstance(evidence, LongEvidence) else "scorer.npz"
    logarithms = _adjustments(table, name)
    logarithms[0] += table[0]
    odds, capital_lift = np.exp(logarithms.clip(-60, 30))
    if not n_typed:
        lifted = capitals * capital_lift[:-1]
        capitals = lifted / (lifted + 1 - capitals)
    return Verdict(odds, capitals)


def capital_prior(evidence: Evidence, ids: Ids) -> Scores:
    """Each word's chance of a capital, before the writer's own habits are weighed."""
    never_certain: Scores = evidence.capital_share(ids) * np.float32(0.998) + np.float32(0.001)
    return never_certain


def _adjustments(values: NDArray[np.float32], name: str) -> NDArray[np.float32]:
    """[2, words + 1] What to add to each word's log odds, and to its log odds of a capital."""
    *hidden, (weights, bias) = _layers(name)
    for hidden_weights, hidden_bias in hidden:
        values = hidden_weights @ values
        values += hidden_bias
        np.maximum(values, 0, out=values)
    return weights @ values + bias


@cache
def _layers(name: str) -> list[tuple[NDArray[np.float32], NDArray[np.float32]]]:
    """Each stored array is one layer's weights, with its bias as the last column."""
    with np.load(_DATA / name) as stored:
        return [(layer[:, :-1].copy(), layer[:, -1:].copy()) for layer in stored.values()]
