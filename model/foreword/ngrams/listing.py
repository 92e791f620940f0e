"""Unpacking a model's levels into whole n-grams."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.errors import ForewordError
from foreword.ngrams.model import NgramModel


class Listing(NamedTuple):
    """One order's C contexts and N n-grams, with token ids in reading order."""

    contexts: NDArray[np.int32]
    """[C, order - 1]"""
    weights: NDArray[np.float32]
    ngrams: NDArray[np.int32]
    """[N, order]"""
    scores: NDArray[np.float32]


def list_ngrams(model: NgramModel) -> Iterator[Listing]:
    """Orders 2 and up."""
    contexts = np.zeros((1, 0), np.int32)
    size = len(model.vocabulary)
    tokens, lower_starts = np.arange(size), np.array([0, size])
    for level in model.levels:
        parents = np.repeat(np.arange(len(contexts)), np.diff(level.context_starts))
        contexts = np.column_stack([level.context_tokens.astype(np.int32), contexts[parents]])
        starts = level.successor_starts.astype(np.intp)
        owners = np.repeat(np.arange(len(contexts)), np.diff(starts))
        sums = np.append(0, np.cumsum(level.successor_gaps, dtype=np.intp))
        places = sums[1:] - sums[starts[owners]]
        limits = np.diff(lower_starts)[parents[owners]] if level.nested else size
        if (places >= limits).any() or level.context_tokens.max(initial=0) >= size:
            raise ForewordError("the model is damaged: copy it again or rebuild it")
        tokens = tokens[lower_starts[parents[owners]] + places] if level.nested else places
        lower_starts = starts
        yield Listing(
            contexts,
            level.weight_table[level.weight_codes],
            np.column_stack([contexts[owners], tokens.astype(np.int32)]),
            level.score_table[level.score_codes],
        )
