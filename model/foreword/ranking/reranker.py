"""A small fitted network that turns a shortlist's first estimates into probabilities."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from foreword.context.context import Context
from foreword.languages import FOLDER, Language
from foreword.ranking.features import OWN, FeatureTable
from foreword.sources.panel import Opinions

_LEAST_VOCABULARY = 5000
"""It was fitted with a large model, and would misread the probabilities of a very small one."""

_Matrix = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Reranker:
    features: tuple[str, ...]
    """The names of the first layer's columns."""
    layers: list[tuple[_Matrix, _Matrix]]
    """Each one's weights and bias."""
    _first_layers: dict[tuple[str, ...], _Matrix] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path) -> "Reranker":
        """Beside `features`, each array is a layer's weights, with its bias as the last column."""
        with np.load(path) as stored:
            arrays = dict(stored)
        features = tuple(arrays.pop("features").tolist())
        return cls(features, [(a[:, :-1].copy(), a[:, -1:].copy()) for a in arrays.values()])

    @property
    def sources(self) -> set[str]:
        return {name.partition(".")[0] for name in self.features} - {OWN}

    def adjustments(self, table: FeatureTable) -> _Matrix:
        """[2, words + 1] What to add to each word's log score, and to its log odds of a capital."""
        values = self._first_layer(table.names) @ table.values + self.layers[0][1]
        for weights, bias in self.layers[1:]:
            values = weights @ np.maximum(values, 0, out=values)
            values += bias
        return values

    def _first_layer(self, names: tuple[str, ...]) -> _Matrix:
        """With its columns in the table's order. A feature that was not fitted gets no weight."""
        if (weights := self._first_layers.get(names)) is None:
            weights = np.zeros((len(self.layers[0][0]), len(names)), np.float32)
            weights[:, list(map(names.index, self.features))] = self.layers[0][0]
            self._first_layers[names] = weights
        return weights


def reranker_for(context: Context, opinions: Opinions) -> Reranker | None:
    """The one fitted to most of the sources that have spoken, and to no others."""
    if context.is_foreign or len(context.lexicon.vocabulary) < _LEAST_VOCABULARY:
        return None
    return _best_fitted(context.language, tuple(opinions.by_source))


@cache
def rerankers_of(language: Language) -> list[Reranker]:
    """Its own, and the one that all languages share."""
    folders = language.folder, FOLDER
    return [Reranker.load(path) for f in folders for path in sorted(f.glob("reranker*.npz"))]


@cache
def _best_fitted(language: Language, sources: tuple[str, ...]) -> Reranker | None:
    usable = [found for found in rerankers_of(language) if found.sources.issubset(sources)]
    return max(usable, key=lambda reranker: len(reranker.sources), default=None)
