"""Weighs words by how well they lead into the text after the cursor, for a writer who revises."""

import numpy as np

from foreword.context.context import Context
from foreword.sources.source import Scores
from foreword.text.tokens import fold
from foreword.writer.lexicon import Ids
from foreword.writer.window import Statistic

# Chosen on blogs, essays, fiction and mail.
SHORTLIST_SIZE = 40
_N_TOKENS = 2
_EXPONENT = 0.8
_ONE_WORD_IS_MISSING = 0.8
"""Otherwise several are, and the text that follows says nothing about the first."""
_OWN_PAIRS_SMOOTHING = 10


def fit_with_following(context: Context, ids: Ids, probabilities: Scores) -> Scores:
    """[words + 1] Factors for the probabilities, the last of which is for any other word."""
    lexicon = context.lexicon
    after = [fold(token) for token in context.after[:_N_TOKENS]]
    words = [*map(lexicon.token, ids.tolist()), lexicon.token(lexicon.unknown)]
    chances = np.array([_chances(context, word, after) for word in words])
    pairs, uses = _own_pairs(context, ids, after[0])
    chances[:-1, 0] = (pairs + chances[:-1, 0] * _OWN_PAIRS_SMOOTHING) / (
        uses + _OWN_PAIRS_SMOOTHING
    )
    fit = chances.prod(axis=1) ** _EXPONENT
    fit /= fit @ probabilities + 1e-300
    factors: Scores = (_ONE_WORD_IS_MISSING * fit + 1 - _ONE_WORD_IS_MISSING).astype(np.float32)
    return factors


def _chances(context: Context, word: str, after: list[str]) -> list[float]:
    history = (*context.history, word)
    return [context.models.score((*history, *after[:n]), token) for n, token in enumerate(after)]


def _own_pairs(context: Context, ids: Ids, following: str) -> tuple[Scores, Scores]:
    """How often the nearby text has each word before that token, and how often at all."""
    window = context.usage.window
    nearby = window.text.ids
    preceding = nearby[:-1][nearby[1:] == context.lexicon.find(following)]
    return (preceding == ids[:, None]).sum(axis=1), window.describe(ids)[Statistic.COUNT]
