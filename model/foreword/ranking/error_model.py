"""Shortlists the words that the typed letters are a faulty start of, with each slip's chance."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from foreword.context.context import Context
from foreword.ngrams.vocabulary import prefix_range
from foreword.ranking.candidates import are_meant, best_places, in_play
from foreword.sources.source import Estimate, Scores
from foreword.text.slips import one_slip_away
from foreword.text.tokens import without_accents
from foreword.writer.lexicon import Ids, Lexicon

MISSING_MARK = np.float32(0.3)
"""The chance that an apostrophe or accent is left out."""
_SLIP_CHANCES = (0.08, 0.015, 0.0005)
"""For the common, likely and unlikely respellings."""
_MIN_LETTERS_FOR_A_SLIP = 3
_N_PER_KIND = 8
_LEAST_SHARE = 0.004
"""A correction must have this share of the better matches' scores, or it would only be noise."""


class Corrections(NamedTuple):
    ids: Ids
    scores: Scores
    chances: Scores
    """For each word, how likely the fault is that would have made the typed letters of it."""


def corrections(
    context: Context, estimate: Estimate, exact_total: float, *, with_slips: bool
) -> Corrections:
    """Missing apostrophes and accents are always forgiven, and letters only `with_slips`."""
    lexicon, prefix = context.lexicon, context.prefix
    found: dict[int, tuple[float, float]] = {}
    for parts, chance in _by_fault(lexicon, prefix, with_slips):
        if not parts:
            continue
        least = _LEAST_SHARE * (exact_total + sum(a * b for a, b in found.values()))
        ids = in_play(estimate, np.concatenate(parts))
        scores = estimate.of(ids, context.case)
        for place in best_places(scores, _N_PER_KIND).tolist():
            word_id, score = ids.item(place), scores.item(place)
            if score * chance > least and not lexicon.token(word_id).startswith(prefix):
                found.setdefault(word_id, (score, chance))
    ids = np.array(sorted(found, key=lexicon.token), np.intp)
    ids = ids[are_meant(context, ids)]
    columns = np.array([found[i] for i in ids.tolist()], np.float32).reshape(-1, 2).T
    return Corrections(ids, *columns)


def _by_fault(lexicon: Lexicon, prefix: str, with_slips: bool) -> Iterator[tuple[list[Ids], float]]:
    """The matching words and the chance for each kind of fault, likeliest first."""
    with_apostrophe = [f"{prefix[:n]}'{prefix[n:]}" for n in range(1, len(prefix))]
    parts = _starting_with_any(lexicon, with_apostrophe, with_apostrophe)
    if len(accented := lexicon.accented.starting_with(without_accents(prefix))):
        parts.append(accented)
    yield parts, float(MISSING_MARK)
    if with_slips and len(prefix) >= _MIN_LETTERS_FOR_A_SLIP and not prefix.endswith("'"):
        known = one_slip_away(lexicon.vocabulary.tokens, prefix)
        new = one_slip_away(lexicon.new_words.keys, prefix)
        for chance, of_known, of_new in zip(_SLIP_CHANCES, known, new, strict=True):
            yield _starting_with_any(lexicon, of_known, of_new), chance


def _starting_with_any(lexicon: Lexicon, known: Iterable[str], new: Iterable[str]) -> list[Ids]:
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
