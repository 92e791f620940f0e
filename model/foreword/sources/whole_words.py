"""Asks the neural model about the rest of the few words that matter, and whether they end there."""

from collections.abc import Callable

import numpy as np

from foreword.context.context import Case, Context
from foreword.neural.client import LongContext
from foreword.neural.messages import DEPTH
from foreword.neural.next_tokens import NextTokens
from foreword.ngrams.vocabulary import prefix_range
from foreword.sources.neural_estimate import WordGroups
from foreword.sources.source import Scores
from foreword.writer.lexicon import Ids

# Chosen on blogs, design documents, fiction, mail and papers.
_MOST_PASSES = 2
_WORTH_A_PASS = 0.1
"""A share of the chance of all the words that start with the typed letters."""
_NEGLIGIBLE = 1e-3
_ALL_BUT_SETTLED = 0.98
_EVERYDAY = 2e-5
"""If one such word has so much of its group's chance, a pass would only confirm it."""


def score_whole_words(
    context: Context,
    groups: WordGroups,
    client: LongContext,
    answer: NextTokens,
    time_left: Callable[[], float],
) -> None:
    """Each pass follows the likeliest word of the likeliest group to its end."""
    for _ in range(_MOST_PASSES):
        if not (best := _worth_asking(context, groups)):
            return
        known = groups.start_of(groups.group_of.item(best))
        assert known, "only such a group is worth asking about"
        spelling = groups.spelling(*best)
        ends = range(len(known), min(len(spelling), DEPTH - 1) + 1)
        steps = [answer.tokens + spelling[:end] for end in ends]
        answers = client.along(steps, time_left())
        for _, row, _ in answers:
            groups.split(groups.group_of.item(best), row, client.ending_chance(row))
        if len(answers) < len(steps):
            return


def _worth_asking(context: Context, groups: WordGroups) -> tuple[int, int] | None:
    """A word's case and id."""
    cases, ids, shares = _matching(context, groups)
    numbers, members = np.unique(groups.group_of[cases, ids], return_inverse=True)
    totals = np.bincount(members, shares)
    for group in np.argsort(-totals).tolist():
        if totals[group] < _WORTH_A_PASS:
            break
        best = (shares * (members == group)).argmax()
        word = cases.item(best), ids.item(best)
        is_plain = context.lexicon.unigram[word[1]] > _EVERYDAY
        is_plain &= groups.share_in_group(*word) > _ALL_BUT_SETTLED
        if groups.start_of(numbers.item(group)) and not is_plain:
            return word
    return None


def _matching(context: Context, groups: WordGroups) -> tuple[Ids, Ids, Scores]:
    """The cases, ids and shares of the likelier words that start with the typed letters."""
    lexicon, by_case = context.lexicon, groups.estimate.by_case
    start, end = prefix_range(lexicon.vocabulary.tokens, context.prefix)
    new_ids = lexicon.new_words.starting_with(context.prefix)
    new_ids = new_ids[new_ids < by_case.shape[1]]
    known, new = (groups.estimate.of(words, context.case) for words in (slice(start, end), new_ids))
    total = float(known.sum() + new.sum())
    least = total * _NEGLIGIBLE
    ids = np.append(start + np.flatnonzero(known > least), new_ids[new > least])
    if context.case is Case.ANY:
        cases = by_case[:, ids].argmax(axis=0)
    else:
        cases = np.full(len(ids), int(context.case is Case.CAPITAL))
    return cases, ids, by_case[cases, ids] / np.float32(total or 1)
