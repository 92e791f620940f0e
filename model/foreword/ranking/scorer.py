"""A small fitted function that weighs the features of a shortlist against each other."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


def weights_path(*, long_context: bool) -> Path:
    name = "scorer-long-context.npz" if long_context else "scorer.npz"
    return Path(__file__).parents[1] / "data" / name


def adjustments(features: NDArray[np.float32], *, long_context: bool) -> NDArray[np.float32]:
    """[2, words] What to add to each word's log odds, and to its log odds of a capital."""
    *hidden, (weights, bias) = _layers(long_context)
    for hidden_weights, hidden_bias in hidden:
        features = hidden_weights @ features
        features += hidden_bias
        np.maximum(features, 0, out=features)
    return weights @ features + bias


@cache
def _layers(long_context: bool) -> list[tuple[NDArray[np.float32], NDArray[np.float32]]]:
    """Each stored array is one layer's weights, with its bias as the last column."""
    with np.load(weights_path(long_context=long_context)) as stored:
        return [(layer[:, :-1].copy(), layer[:, -1:].copy()) for layer in stored.values()]
