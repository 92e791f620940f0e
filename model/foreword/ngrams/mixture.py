"""One or more models, asked as one.

Each has an equal say on the phrases that it knows. A small model's guesses from single words count
for less, since it spreads all its probability over few of them.
"""

import os
from collections.abc import Sequence
from math import prod
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.languages import ENGLISH, Language
from foreword.ngrams.file import BUNDLED_MODEL, load_model
from foreword.ngrams.model import MAX_ORDER, Match, NgramModel
from foreword.ngrams.vocabulary import Vocabulary

DEFAULT = "default"
"""The name of the bundled model."""

_LEAST_TRUST = 0.02

ModelSource = NgramModel | Path | str


class Forecast(NamedTuple):
    scores: NDArray[np.float32]
    """[V] P(token | context), a fresh array."""
    matches: list[Match]
    """Those of the model that knows the most of the context."""


class Mixture:
    def __init__(
        self, sources: ModelSource | Sequence[ModelSource], language: Language = ENGLISH
    ) -> None:
        self.models, self.language = load_models(sources), language
        self.vocabulary = self.models[0].vocabulary
        self.unigram = self.models[0].unigram
        self._places: list[NDArray[np.intp]] = []
        if len(self.models) > 1:
            self.vocabulary, self._places = _unite([model.vocabulary for model in self.models])
            sizes = np.array([len(model.vocabulary) for model in self.models])
            self._trust = np.maximum(sizes / sizes.max(), _LEAST_TRUST).tolist()
            self.unigram = self._mean([model.unigram for model in self.models], self._trust)

    def forecast(self, context: Sequence[str]) -> Forecast:
        parts = []
        for model in self.models:
            matches = model.matches(context)
            parts.append(Forecast(model.distribution(context, matches), matches))
        if len(parts) == 1:
            return parts[0]
        for model, trust, (scores, matches) in zip(self.models, self._trust, parts, strict=True):
            if trust < 1:
                distrusted = (1 - trust) * prod(match.weight for match in matches)
                np.maximum(scores - distrusted * model.unigram, trust * scores, out=scores)
        says = [self._say(model, context) for model in self.models]
        scores = self._mean([part.scores for part in parts], says)
        return Forecast(scores, max((part.matches for part in parts), key=len))

    def score(self, context: Sequence[str], token: str) -> float:
        """P(token | context), quickly. Of several models, the one that expects it most answers."""
        knowing = [model for model in self.models if model.vocabulary.find(token) is not None]
        return max(model.score(context, token) for model in knowing or self.models)

    def frequency(self, token: str) -> float:
        return max(model.frequency(token) for model in self.models)

    def _say(self, model: NgramModel, context: Sequence[str]) -> float:
        """Words that only a smaller model knows show that the text is in its field or language."""
        smaller = [m.vocabulary for m in self.models if len(m.vocabulary) < len(model.vocabulary)]
        lacking = [token for token in context[-MAX_ORDER:] if model.vocabulary.find(token) is None]
        return 0.15 ** sum(any(v.find(token) is not None for v in smaller) for token in lacking)

    def _mean(
        self, parts: Sequence[NDArray[np.float32]], weights: Sequence[float]
    ) -> NDArray[np.float32]:
        total = np.zeros(len(self.vocabulary), np.float32)
        for places, scores, weight in zip(self._places, parts, weights, strict=True):
            np.add.at(total, places, scores * np.float32(weight))
        total /= total.sum()
        return total


def model_path(name: Path | str, folder: Path | None = None) -> Path:
    """Where a model is that a user named. A relative path starts from `folder`."""
    # Unlike Path's, this expanduser leaves an unknown `~user` for the loader to report.
    return BUNDLED_MODEL if name == DEFAULT else Path(folder or "", os.path.expanduser(name))  # noqa: PTH111


def load_models(sources: ModelSource | Sequence[ModelSource]) -> list[NgramModel]:
    several = [sources] if isinstance(sources, ModelSource) else sources or [DEFAULT]
    return [s if isinstance(s, NgramModel) else load_model(model_path(s)) for s in several]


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
