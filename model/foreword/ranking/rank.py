"""Evidence and a typed fragment in, ranked suggestions out."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.ranking.candidates import Shortlist, exact_matches, worth
from foreword.ranking.casing import is_shouted, typed_case, written_form
from foreword.ranking.corrections import MISSING_MARK_ODDS, corrections
from foreword.ranking.evidence import Case, Evidence, Scores
from foreword.ranking.scorer import score
from foreword.text.tokens import HYPHEN, fold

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

    def as_json(self) -> dict[str, str | float]:
        return {name: getattr(self, name) for name in ("word", "probability", "is_correction")}


class _Candidates(NamedTuple):
    shortlist: Shortlist
    """The exact matches, then the corrections."""
    n_exact: int
    fault_odds: Scores
    goes_first: NDArray[np.bool_] | None
    """Which words rank above all corrections of a letter. None if there are no corrections."""


def rank(evidence: Evidence, typed: str, limit: int, *, forgiving: bool = True) -> list[Suggestion]:
    """The best words to offer. Only if `forgiving` do they include corrections and compounds."""
    if evidence.is_foreign and not typed:
        return []
    prefix, case = fold(typed), typed_case(evidence, typed)
    forgiving = forgiving and len(prefix) > 1
    shortlist, n_exact, fault_odds, goes_first = _gather(evidence, prefix, case, limit, forgiving)
    if not len(shortlist.ids):
        return []

    odds, capitals = score(evidence, shortlist, len(prefix), case)
    odds[n_exact:-1] *= fault_odds
    probabilities = merit = odds[:-1] / odds.sum()
    if prefix:
        merit = probabilities * worth(evidence.lexicon.length[shortlist.ids], len(prefix))
        merit[n_exact:] = probabilities[n_exact:]  # A correction also saves mending the slip.
    elif evidence.window and not evidence.starts_sentence:
        probabilities = merit = probabilities * np.maximum(capitals, 1 - capitals)
    order = np.lexsort([-merit] if goes_first is None else [-merit, ~goes_first])

    def written() -> Iterator[Suggestion]:
        for n, place in enumerate(order.tolist()):
            word_id = shortlist.ids.item(place)
            word = written_form(evidence, word_id, typed, capitals.item(place))
            suggestion = Suggestion(word, probabilities.item(place), place >= n_exact, word_id)
            if forgiving and n < _N_COMPOUND_HEADS:
                yield from _with_compound(evidence, suggestion, typed)
            else:
                yield suggestion

    return list(islice((s for s in written() if s.word != typed), limit))


def _gather(
    evidence: Evidence, prefix: str, case: Case, limit: int, forgiving: bool
) -> _Candidates:
    exact = exact_matches(evidence, prefix, case, max(SHORTLIST_SIZE, limit + 4))
    if forgiving:
        is_good = exact.scores > _GOOD_SCORE
        has_room = int(np.count_nonzero(is_good)) <= limit and not evidence.is_foreign
        ids, scores, odds = corrections(evidence, prefix, case, exact.total, with_slips=has_room)
        if len(ids):
            total = exact.total + float(scores.sum())
            both = Shortlist(np.append(exact.ids, ids), np.append(exact.scores, scores), total)
            # Leaving out accents and apostrophes is how many people type, and hardly a fault.
            goes_first = np.append(is_good, odds == MISSING_MARK_ODDS)
            return _Candidates(both, len(exact.ids), odds, goes_first)
    return _Candidates(exact, len(exact.ids), exact.scores[:0], None)


def _with_compound(evidence: Evidence, head: Suggestion, typed: str) -> list[Suggestion]:
    """The word, and beside it the hyphenated compound that the writer has made of it."""
    ending, share = evidence.window.compound_ending(head.word_id) if evidence.window else ("", 0.0)
    if not ending or share < 0.3:
        return [head]
    word = head.word + ending.replace("'", evidence.apostrophe)
    if not evidence.knowledge.word_list.blocked.isdisjoint([fold(word), *fold(word).split(HYPHEN)]):
        return [head]
    # An acronym is in capitals without shouting, as in `GPU-based`.
    if is_shouted(typed) and not evidence.cases(head.word_id)[1]:
        word = word.upper()
    compound = replace(head, word=word, probability=head.probability * share)
    return [compound, head] if share > 0.7 else [head, compound]
