"""Shortlists the words that the letters typed so far may be the start of."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.learning.lexicon import Ids, without_accents
from foreword.ngrams.vocabulary import prefix_range
from foreword.ranking.evidence import Case, Evidence, Scores
from foreword.ranking.spelling import one_slip_away

MIN_LETTERS_FOR_A_SLIP = 4
_N_CORRECTIONS = 8
_SLIP_ODDS = (0.08, 0.015, 0.0005)
"""For the common, likely and unlikely respellings."""
_MISSING_MARK_ODDS = 0.3
_LEAST_SHARE = 0.004
"""A correction must have this share of the better matches' odds, or it would only be noise."""

# By the letters left to type: accepting takes a key too, so the last letter alone saves nothing.
_WORTH = np.array([1, 0.1, 0.7, 0.9, 1.05, 1.2, 1.3], np.float32)


class Shortlist(NamedTuple):
    ids: Ids
    scores: Scores
    total: float
    """The sum of the scores of all the words that matched, shortlisted or not."""


def worth(lengths: Ids, n_typed: int) -> Scores:
    """How much each word is worth offering, relative to its probability."""
    return _WORTH.take(lengths - n_typed, mode="clip")


def exact_matches(evidence: Evidence, prefix: str, case: Case, size: int) -> Shortlist:
    """The best of all the words that start with the folded `prefix`."""
    lexicon = evidence.lexicon
    start, end = prefix_range(lexicon.vocabulary.tokens, prefix)
    new_ids = _in_play(evidence, lexicon.new_words.starting_with(prefix))
    scores = evidence.scores(slice(start, end), case)
    total = float(scores.sum())
    # Without a second stage to weigh the keys saved, they have to count here.
    by_worth = prefix and not evidence.window
    ids = _best(
        scores * worth(lexicon.length[start:end], len(prefix)) if by_worth else scores, size
    )
    ids += start
    if len(new_ids):
        new_scores = evidence.scores(new_ids, case)
        total += float(new_scores.sum())
        ids = np.concatenate([ids, new_ids[_best(new_scores, size // 2)]])
    ids = _without_misspellings(evidence, ids)
    return Shortlist(ids, evidence.scores(ids, case), total)


def corrections(
    evidence: Evidence, prefix: str, case: Case, exact_total: float, *, with_slips: bool
) -> tuple[Shortlist, Scores]:
    """Words that `prefix` is a faulty start of, and for each the odds of that fault."""
    lexicon = evidence.lexicon
    found: dict[int, tuple[float, float]] = {}

    def consider(parts: list[Ids], odds: float) -> None:
        if not parts:
            return
        rivals = exact_total + sum(score * odds for score, odds in found.values())
        scores = evidence.scores(ids := _in_play(evidence, np.concatenate(parts)), case)
        for place in _best(scores, _N_CORRECTIONS).tolist():
            word_id, score = int(ids[place]), float(scores[place])
            is_likely = score * odds > rivals * _LEAST_SHARE
            if is_likely and not lexicon.token(word_id).startswith(prefix):
                found.setdefault(word_id, (score, odds))

    with_apostrophe = [f"{prefix[:n]}'{prefix[n:]}" for n in range(1, len(prefix))]
    parts = _starting_with_any(evidence, with_apostrophe, with_apostrophe)
    if len(accented := lexicon.accented.starting_with(without_accents(prefix))):
        parts.append(accented)
    consider(parts, _MISSING_MARK_ODDS)
    if with_slips and len(prefix) >= MIN_LETTERS_FOR_A_SLIP and not prefix.endswith("'"):
        known = one_slip_away(lexicon.vocabulary.tokens, prefix)
        new = one_slip_away(lexicon.new_words.keys, prefix)
        for slip_odds, of_known, of_new in zip(_SLIP_ODDS, known, new, strict=True):
            consider(_starting_with_any(evidence, of_known, of_new), slip_odds)
    ids = _without_misspellings(evidence, np.array(sorted(found, key=lexicon.token), np.intp))
    scores, odds = np.array([found[i] for i in ids.tolist()], np.float32).reshape(-1, 2).T
    return Shortlist(ids, scores, float(scores.sum())), odds


def _starting_with_any(evidence: Evidence, known: Iterable[str], new: Iterable[str]) -> list[Ids]:
    lexicon = evidence.lexicon
    parts = [np.arange(*span) for span in _spans(lexicon.vocabulary.tokens, known)]
    return parts + [lexicon.new_words.ids(*span) for span in _spans(lexicon.new_words.keys, new)]


def _spans(tokens: Sequence[str], prefixes: Iterable[str]) -> Iterator[tuple[int, int]]:
    """The ranges of the sorted `tokens` that start with any of the prefixes, without overlap."""
    end = 0
    for prefix in sorted(prefixes):
        start = bisect_left(tokens, prefix, end)
        if start < len(tokens) and tokens[start].startswith(prefix):
            end = prefix_range(tokens, prefix)[1]
            yield start, end


def _in_play(evidence: Evidence, ids: Ids) -> Ids:
    """Without the words that are newer than the evidence, and those that were forgotten."""
    if not len(ids):
        return ids
    ids = ids[ids < len(evidence.prior)]
    in_play: Ids = ids[evidence.prior[ids] > 0]
    return in_play


def _best(scores: NDArray[np.float32], size: int) -> Ids:
    """The places of the highest positive scores, ascending."""
    places = None
    if len(scores) > 20 * size:
        # Few scores come near the top one, and comparing is much cheaper than partitioning.
        places = np.flatnonzero(scores > scores.max() * np.float32(1e-3))
    if places is None or len(places) < size:
        places = np.flatnonzero(scores > 0)
    if len(places) > size:
        places = places[scores[places].argpartition(-size)[-size:]]
        places.sort()
    return places


def _without_misspellings(evidence: Evidence, ids: Ids) -> Ids:
    """Drop new words that were written once, not as a name, and are close to a known word."""
    lexicon, knowledge = evidence.lexicon, evidence.knowledge
    if evidence.is_foreign or not len(ids) or ids.max() < lexicon.n_known:
        return ids

    def is_meant(word_id: int) -> bool:
        if word_id < lexicon.n_known or evidence.is_repeated(word_id) or evidence.cases(word_id)[1]:
            return True
        token = lexicon.token(word_id)
        return token in knowledge.word_list.added or not knowledge.speller.is_misspelling(token)

    return np.fromiter(filter(is_meant, ids.tolist()), np.intp)
