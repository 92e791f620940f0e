"""One or more models, asked as one. Each has an equal say."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.ngrams.file import BUNDLED_MODEL, load_model
from foreword.ngrams.model import Match, NgramModel
from foreword.ngrams.vocabulary import Vocabulary

DEFAULT = "default"
"""The name of the bundled model."""

ModelSource = NgramModel | Path | str


class Forecast(NamedTuple):
    scores: NDArray[np.float32]
    """[V] P(token | context), a fresh array."""
    matches: list[Match]
    """Those of the model that knows the most of the context."""


class Mixture:
    def __init__(self, sources: Sequence[ModelSource]) -> None:
        self.models = [_load(source) for source in sources or [DEFAULT]]
        self.vocabulary = self.models[0].vocabulary
        self.unigram = self.models[0].unigram
        self._places: list[NDArray[np.intp]] = []
        if len(self.models) > 1:
            self.vocabulary, self._places = _unite([model.vocabulary for model in self.models])
            self.unigram = self._mean([model.unigram for model in self.models])

    def forecast(self, context: Sequence[str]) -> Forecast:
        parts = []
        for model in self.models:
            matches = model.matches(context)
            parts.append(Forecast(model.distribution(context, matches), matches))
        if len(parts) == 1:
            return parts[0]
        scores = self._mean([part.scores for part in parts])
        return Forecast(scores, max((part.matches for part in parts), key=len))

    def _mean(self, parts: Sequence[NDArray[np.float32]]) -> NDArray[np.float32]:
        total = np.zeros(len(self.vocabulary), np.float32)
        for places, scores in zip(self._places, parts, strict=True):
            np.add.at(total, places, scores)
        total /= len(parts)
        return total


def model_path(name: Path | str, folder: Path | None = None) -> Path:
    """Where a model is that a user named. A relative path starts from `folder`."""
    # Unlike Path's, this expanduser leaves an unknown `~user` for the loader to report.
    return BUNDLED_MODEL if name == DEFAULT else Path(folder or "", os.path.expanduser(name))  # noqa: PTH111


def _load(source: ModelSource) -> NgramModel:
    return source if isinstance(source, NgramModel) else load_model(model_path(source))


def _unite(parts: Sequence[Vocabulary]) -> tuple[Vocabulary, list[NDArray[np.intp]]]:
    """All the tokens, and where each part's went. The largest part decides on a token's case."""
    tokens = list(dict.fromkeys(sorted(token for part in parts for token in part.tokens)))
    ids = {token: token_id for token_id, token in enumerate(tokens)}
    places = [np.array([ids[token] for token in part.tokens], np.intp) for part in parts]
    forms = np.empty(len(tokens), object)
    offered = np.zeros(len(tokens), np.bool_)
    capital_share = np.zeros(len(tokens), np.float32)
    for part, place in sorted(zip(parts, places, strict=True), key=lambda pair: len(pair[0])):
        forms[place] = part.forms
        offered[place] |= part.offered
        capital_share[place] = part.capital_share
    return Vocabulary(tokens, forms.tolist(), offered, capital_share), places
