"""Opinions and typed letters in, words with their probabilities out, best first."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.context.context import Context
from foreword.ranking import following
from foreword.ranking.candidates import SHORTLIST_SIZE, Shortlist, exact_matches, utility
from foreword.ranking.error_model import MISSING_MARK, corrections
from foreword.ranking.features import describe, other_score
from foreword.ranking.reranker import Reranker, reranker_for
from foreword.sources.panel import Opinions
from foreword.sources.source import Estimate, Scores
from foreword.writer.lexicon import Ids

RARE = 1e-5
_GOOD_SCORE = 2e-7
_GOOD_SHARE = 0.05
"""A good exact match is likely and, if it is a rare word, not tiny beside the best correction."""
_IN_A_NAME = np.float32(0.4)
"""An exponent on the chance of a capital, since names come in runs: `United States`."""


class Candidate(NamedTuple):
    word_id: int
    probability: float
    capital_chance: float
    is_correction: bool


class Ranking(NamedTuple):
    candidates: list[Candidate]
    other_chance: float
    """That the word is none of them."""
    is_forgiving: bool
    """Whether words were looked for that do not extend the typed letters exactly."""
    estimate: Estimate


class _Gathered(NamedTuple):
    shortlist: Shortlist
    """The exact matches, then the corrections."""
    slip_chances: Scores
    """For each correction, how likely its slip is."""
    goes_first: NDArray[np.bool_] | None = None
    """Which words rank above all corrections of a letter, if there are corrections."""


def rank(context: Context, opinions: Opinions, limit: int, *, forgiving: bool = True) -> Ranking:
    """Enough candidates to fill a list of `limit`."""
    estimate, reranker = opinions.estimate, reranker_for(context, opinions)
    forgiving = forgiving and len(context.prefix) > 1
    # Without a second stage, the keys saved have to count from the start.
    is_revising = bool(context.next_word) and not context.is_foreign and not context.is_draft
    size = max(following.SHORTLIST_SIZE if is_revising else SHORTLIST_SIZE, limit + 4)
    exact = exact_matches(context, estimate, size, by_utility=not reranker)
    gathered = _with_corrections(context, estimate, exact, limit) if forgiving else None
    shortlist, slip_chances, goes_first = gathered or _Gathered(exact, exact.scores[:0])
    if not len(shortlist.ids):
        return Ranking([], 1.0, forgiving, estimate)

    scores, capitals = _rescore(context, opinions, shortlist, reranker)
    n_exact = len(exact.ids)
    scores[n_exact:-1] *= slip_chances
    scores /= scores.sum()
    if is_revising:
        scores *= following.fit_with_following(context, shortlist.ids, scores)
    probabilities = expected = scores[:-1]
    if context.prefix:
        expected = probabilities * utility(
            context.lexicon.length[shortlist.ids], len(context.prefix)
        )
        expected[n_exact:] = probabilities[n_exact:]  # A correction also saves mending the slip.
    elif reranker and not context.starts_sentence:
        probabilities = expected = probabilities * np.maximum(capitals, 1 - capitals)
    order = np.lexsort([-expected] if goes_first is None else [-expected, ~goes_first])
    columns = shortlist.ids[order], probabilities[order], capitals[order], order >= n_exact
    candidates = list(map(Candidate, *(column.tolist() for column in columns)))
    return Ranking(candidates, scores.item(-1), forgiving, estimate)


def capital_prior(estimate: Estimate, ids: Ids) -> Scores:
    """Each word's chance of a capital, before the writer's own habits are weighed."""
    never_certain: Scores = estimate.capital_share(ids) * np.float32(0.998) + np.float32(0.001)
    return never_certain


def _with_corrections(
    context: Context, estimate: Estimate, exact: Shortlist, limit: int
) -> _Gathered | None:
    is_good = exact.scores > _GOOD_SCORE
    has_room = int(np.count_nonzero(is_good)) <= limit and not context.is_foreign
    ids, scores, chances = corrections(context, estimate, exact.total, with_slips=has_room)
    if not len(ids):
        return None
    total = exact.total + float(scores.sum())
    both = Shortlist(np.append(exact.ids, ids), np.append(exact.scores, scores), total)
    is_rare = context.lexicon.unigram[exact.ids] < RARE
    is_good &= ~is_rare | (exact.scores > _GOOD_SHARE * (scores * chances).max())
    # Leaving out accents and apostrophes is how many people type, and hardly a fault.
    return _Gathered(both, chances, np.append(is_good, chances == MISSING_MARK))


def _rescore(
    context: Context, opinions: Opinions, shortlist: Shortlist, reranker: Reranker | None
) -> tuple[Scores, Scores]:
    """[words + 1] Scores, the last for any other word, and [words] the chances of a capital."""
    capitals = capital_prior(opinions.estimate, shortlist.ids)
    if not reranker:
        scores = np.append(shortlist.scores, other_score(context, opinions.estimate, shortlist))
        return scores, capitals**_IN_A_NAME if context.is_in_name else capitals
    table = describe(context, opinions, shortlist)
    logarithms = reranker.adjustments(table)
    logarithms[0] += table.values[0]
    scores, capital_factors = np.exp(logarithms.clip(-60, 30))
    if not context.prefix:
        raised = capitals * capital_factors[:-1]
        capitals = raised / (raised + 1 - capitals)
    return scores, capitals
