"""Evidence and a typed fragment in, ranked suggestions out."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.ranking import features, scorer
from foreword.ranking.candidates import Shortlist, corrections, exact_matches, worth
from foreword.ranking.casing import written_form
from foreword.ranking.evidence import Case, Evidence, Scores
from foreword.ranking.long_context import LongEvidence
from foreword.text.tokens import BOUNDARY, fold

SHORTLIST_SIZE = 26
_GOOD_SCORE = 2e-7
_N_COMPOUND_HEADS = 2


@dataclass(frozen=True, slots=True)
class Suggestion:
    word: str
    """The text to put in the place of the fragment typed."""
    probability: float
    """The estimated chance that it is the word meant."""
    is_correction: bool
    word_id: int = field(repr=False, compare=False)
    """The predictor's own number for the word, which holds only until the text changes."""


class Judged(NamedTuple):
    probabilities: Scores
    capital_odds: Scores


def rank(evidence: Evidence, typed: str, limit: int, *, forgiving: bool = True) -> list[Suggestion]:
    """The best words to offer. Corrections, if `forgiving`, follow all good exact matches."""
    if evidence.is_foreign and not typed:
        return []
    prefix, case = fold(typed), typed_case(evidence, typed)
    shortlist = exact_matches(evidence, prefix, case, max(SHORTLIST_SIZE, limit + 4))
    n_exact = len(shortlist.ids)
    is_good = shortlist.scores > _GOOD_SCORE
    odds: Scores | None = None
    if forgiving and len(prefix) > 1:
        with_slips = int(is_good.sum()) <= limit and not evidence.is_foreign
        faulty, odds = corrections(evidence, prefix, case, shortlist.total, with_slips=with_slips)
        if len(faulty.ids):
            shortlist = _joined(shortlist, faulty)
            # A missing accent or apostrophe is how many people type, so it ranks with the exact.
            is_good = np.concatenate([is_good, odds > 0.1])
            odds = np.concatenate([np.ones(n_exact, np.float32), odds])
        else:
            odds = None
    if not len(shortlist.ids):
        return []

    probabilities, capital_odds = _judge(evidence, shortlist, len(prefix), case, odds)
    if prefix:
        merit = probabilities * worth(evidence.lexicon.length[shortlist.ids], len(prefix))
        merit[n_exact:] = probabilities[n_exact:]  # A correction also saves mending the slip.
    elif evidence.window and not evidence.starts_sentence:
        merit = probabilities = probabilities * np.maximum(capital_odds, 1 - capital_odds)
    else:
        merit = probabilities
    order = np.lexsort((-merit, ~is_good)) if odds is not None else (-merit).argsort(kind="stable")

    suggestions: list[Suggestion] = []
    for n, place in enumerate(order.tolist()):
        word_id = shortlist.ids.item(place)
        word = written_form(evidence, word_id, typed, capital_odds.item(place))
        found = [Suggestion(word, probabilities.item(place), place >= n_exact, word_id)]
        if n < _N_COMPOUND_HEADS and len(prefix) > 1 and forgiving:
            found = _with_compound(evidence, found[0])
        suggestions += [suggestion for suggestion in found if suggestion.word != typed]
        if len(suggestions) >= limit:
            break
    return suggestions[:limit]


def typed_case(evidence: Evidence, typed: str) -> Case:
    is_shouted = len(typed) > 1 and typed.isupper()
    if not typed or evidence.starts_sentence or is_shouted:
        return Case.ANY
    return Case.CAPITAL if typed[0].isupper() else Case.LOWER


def capital_prior(evidence: Evidence, ids: NDArray[np.intp]) -> Scores:
    """Each word's chance of a capital, before the writer's own habits are weighed."""
    if isinstance(evidence, LongEvidence):
        lower, capital = evidence.neural[:, ids] + np.float32(1e-12)
        share = capital / (lower + capital)
    else:
        share = evidence.lexicon.capital_share[ids]
    scaled: Scores = share * np.float32(0.998) + np.float32(0.001)
    return scaled


def _judge(
    evidence: Evidence, shortlist: Shortlist, n_typed: int, case: Case, odds: Scores | None
) -> Judged:
    """With nothing learned, the first estimate stands. Otherwise the scorer refines it."""
    capital_odds = capital_prior(evidence, shortlist.ids)
    if evidence.window and not evidence.is_foreign:
        table = features.describe(evidence, evidence.window, shortlist, n_typed, case)
        change = scorer.adjustments(table, long_context=isinstance(evidence, LongEvidence))
        change[0] += table[0]
        weights, lift = np.exp(change.clip(-60, 30))
        if not n_typed:
            lifted = capital_odds * lift[:-1]
            capital_odds = lifted / (lifted + 1 - capital_odds)
    else:
        weights = np.append(
            shortlist.scores, np.float32(features.rest_score(evidence, shortlist, n_typed))
        )
        if evidence.recent[-1].istitle() and evidence.recent[-2:-1] != [BOUNDARY]:
            capital_odds = capital_odds ** np.float32(0.4)  # Names come in runs: `United States`.
    if odds is not None:
        weights[:-1] *= odds
    return Judged(weights[:-1] / weights.sum(), capital_odds)


def _joined(first: Shortlist, second: Shortlist) -> Shortlist:
    ids, scores = (
        np.concatenate([first.ids, second.ids]),
        np.concatenate([first.scores, second.scores]),
    )
    return Shortlist(ids, scores, first.total + second.total)


def _with_compound(evidence: Evidence, head: Suggestion) -> list[Suggestion]:
    """The word, and beside it the hyphenated compound that the writer has made of it."""
    ending, share = evidence.window.compound_ending(head.word_id) if evidence.window else ("", 0.0)
    word = head.word + ending
    blocked = evidence.knowledge.word_list.blocked
    if not ending or share < 0.3 or not blocked.isdisjoint([fold(word), *fold(ending).split("-")]):
        return [head]
    compound = replace(
        head, word=word.replace("'", evidence.apostrophe), probability=head.probability * share
    )
    return [compound, head] if share > 0.7 else [head, compound]
