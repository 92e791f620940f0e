"""Weighs words by how well they lead into the text after the cursor, for a writer who revises."""

import numpy as np

from foreword.context.context import Context
from foreword.sources.source import Scores
from foreword.text.tokens import UNKNOWN, fold
from foreword.writer.lexicon import Ids

# Chosen on blogs, design documents, fiction, mail and papers.
SHORTLIST_SIZE = 40
_EXPONENTS = (0.9, 0.7)
"""On the chance of each token that follows."""
_ONE_WORD_IS_MISSING = 0.8
"""Otherwise several are, and the text that follows says nothing about the first."""


def fit_with_following(context: Context, ids: Ids, probabilities: Scores) -> Scores:
    """[words + 1] Factors for the probabilities, the last of which is for any other word."""
    after = [fold(token) for token in context.after[: len(_EXPONENTS)]]
    words = [*map(context.lexicon.token, ids.tolist()), UNKNOWN]
    fit = np.ones(len(words))
    for n, (token, exponent) in enumerate(zip(after, _EXPONENTS, strict=False)):
        histories = [(*context.history, word, *after[:n]) for word in words]
        fit *= np.power([context.models.score(history, token) for history in histories], exponent)
    fit /= fit @ probabilities + 1e-300
    factors: Scores = (_ONE_WORD_IS_MISSING * fit + 1 - _ONE_WORD_IS_MISSING).astype(np.float32)
    return factors
