"""What the scorer is told about each shortlisted word. A change here needs a new fit."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from foreword.learning import window as near
from foreword.learning.window import Window
from foreword.ranking.candidates import Shortlist
from foreword.ranking.evidence import Case, Evidence
from foreword.ranking.long_context import LongEvidence
from foreword.text.tokens import BOUNDARY

_PROBABILITY_FLOOR = np.float32(1e-10)
_COUNT_FLOOR = 0.05
_N_PROBABILITIES = 6


def describe(
    evidence: Evidence, window: Window, shortlist: Shortlist, n_typed: int, case: Case
) -> NDArray[np.float32]:
    """[features, words + 1] Logarithms, with the first estimate in row 0.

    The last column stands for all other words, which lets the scorer give true probabilities.
    """
    lexicon, counts = evidence.lexicon, evidence.knowledge.memory.counts
    ids = np.append(shortlist.ids, lexicon.unknown)
    is_known = ids < lexicon.n_known
    situation = _situation(evidence, window)
    neural = (
        evidence.describe(ids) if isinstance(evidence, LongEvidence) else np.zeros((0, len(ids)))
    )
    n_odds = _N_PROBABILITIES + len(neural)
    table = np.zeros((n_odds + near.N_STATISTICS + 14 + len(situation), len(ids)), np.float32)

    odds = table[:n_odds]
    odds[0, :-1] = shortlist.scores
    odds[0, -1] = rest_score(evidence, shortlist, n_typed)
    odds[1] = evidence.model_scores.take(ids, mode="clip") * is_known
    odds[2] = lexicon.unigram[ids]
    odds[3] = shortlist.total + odds[0, -1]
    if (vectors := evidence.knowledge.vectors) and evidence.expected is not None:
        odds[4:6] = vectors.odds(evidence.expected, ids)
    else:
        odds[4:6] = odds[1:3]
    odds[_N_PROBABILITIES:] = neural
    odds += _PROBABILITY_FLOOR

    tallies = table[n_odds:]
    tallies[: near.N_STATISTICS] = window.describe(ids)
    word = tallies[near.N_STATISTICS :]
    word[0:2] = window.stem_uses(ids)
    word[2] = lexicon.capital_share[ids]
    word[3] = lexicon.length[ids]
    word[4] = is_known
    word[5, -1] = 1
    if evidence.far:
        word[6] = counts.words[ids]
        word[7:9] = counts.cases[ids].T
        word[9], word[10] = (tally.of(ids) for tally in evidence.far)
    word[11] = n_typed
    word[12] = case is Case.CAPITAL
    word[13] = case is Case.LOWER
    word[14:] = situation
    tallies += _COUNT_FLOOR
    return np.log(table, out=table)


def rest_score(evidence: Evidence, shortlist: Shortlist, n_typed: int) -> float:
    """A first estimate for any word off the shortlist, including those that nobody knows."""
    rest = max(shortlist.total - float(shortlist.scores.sum()), shortlist.total * 1e-4)
    return rest + max(evidence.unknown_score, 1e-4) * 0.15 ** min(n_typed, 6)


@lru_cache(maxsize=1)
def _situation(evidence: Evidence, window: Window) -> NDArray[np.float32]:
    """[features, 1] What is the same for every word in a context."""
    lexicon, recent = evidence.lexicon, [BOUNDARY, BOUNDARY, *evidence.recent]
    phrases = window.statistics[[near.PAIRS, near.TRIPLES, near.QUADRUPLES]]
    far = [float(tally.counts.sum()) for tally in evidence.far] or [0.0, 0.0]
    backoff = float(np.prod([match.weight for match in evidence.matches]))
    values = [
        len(window.ids),
        len(window.words),
        evidence.expected is None,
        *phrases.sum(axis=1),
        np.count_nonzero(phrases[0]),
        window.statistics[near.MATCH_LENGTH].max(),
        min(evidence.knowledge.memory.counts.total, 200_000),
        *far,
        len(evidence.matches),
        backoff * 10,
        evidence.unknown_score * 100,
        lexicon.unigram[evidence.recent_ids[-1]] * 1e5,
        evidence.starts_sentence,
        evidence.recent_ids[-1] == lexicon.hyphen,
        recent[-1][0].isalpha(),
        recent[-1][0].isupper() and recent[-2] != BOUNDARY,
        recent[-2][0].isupper(),
        sum(form[0].isupper() for form in recent[-6:]),
    ]
    return np.array(values, np.float32)[:, None]
