"""A model's settings, sizes, top n-grams and coverage."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from foreword.inspection.frequencies import Frequencies, Shares, estimate_frequencies
from foreword.ngrams.file import BUNDLED_MODEL, bytes_per_order
from foreword.ngrams.model import NgramModel
from foreword.text.tokens import is_word

DEFAULT_TOP = 10

_CORPUS_FACTS = ("files", "documents", "lines", "words")
_BUNDLED_NOTE = "The bundled English model. Its corpus was written by a language model."


@dataclass(frozen=True)
class Ngram:
    text: str
    per_million: float
    """Its estimated uses in a million words."""


@dataclass(frozen=True)
class Order:
    order: int
    ngrams: int
    bytes: int
    """In the file. Order 1 includes the vocabulary."""
    top: list[Ngram]


@dataclass(frozen=True)
class Coverage:
    words: int
    share: float
    """In per cent, how many of the estimated uses of all offered words go to so many of them."""


@dataclass(frozen=True)
class Inspection:
    note: str
    bytes: int
    settings: dict[str, object]
    corpus: dict[str, int]
    """Empty for an imported model."""
    orders: list[Order]
    coverage: list[Coverage]

    def described_settings(self) -> dict[str, str]:
        return {name: _describe(value) for name, value in self.settings.items()}


def inspect_model(
    model: NgramModel, path: Path, top: int = DEFAULT_TOP, blocked: Collection[str] = ()
) -> Inspection:
    """`model` came from `path`. Top n-grams hold only words that it offers, less `blocked`."""
    vocabulary, facts = model.vocabulary, model.settings
    frequencies = estimate_frequencies(model)
    is_a_word = np.fromiter(map(is_word, vocabulary.tokens), np.bool_)
    per_million = 1e6 / (float(frequencies[0].shares[is_a_word].sum()) or 1)
    is_shown = vocabulary.offered & is_a_word
    coverage = _coverage(frequencies[0].shares[is_shown])
    is_shown[[found for word in blocked if (found := vocabulary.find(word)) is not None]] = False

    orders: list[Order] = []
    for (ngrams, shares), n_bytes in zip(frequencies, bytes_per_order(path), strict=True):
        best = [
            Ngram(" ".join(map(vocabulary.form, ngrams[at])), float(shares[at]) * per_million)
            for at in _commonest(Frequencies(ngrams, shares), is_shown, top)
        ]
        orders.append(Order(len(orders) + 1, len(ngrams), n_bytes, best))
    return Inspection(
        _BUNDLED_NOTE if path == BUNDLED_MODEL else "",
        path.stat().st_size,
        {name: value for name, value in facts.items() if _is_setting(name)},
        {name: facts[name] for name in _CORPUS_FACTS if isinstance(facts.get(name), int)},
        orders,
        coverage,
    )


def _commonest(frequencies: Frequencies, is_shown: NDArray[np.bool_], n: int) -> list[int]:
    shares = frequencies.shares.copy()
    for column in frequencies.ngrams.T:
        shares *= is_shown[column]
    least = np.partition(shares, -n)[-n] if len(shares) > n else 0
    places = np.flatnonzero((shares >= least) & (shares > 0))
    return list(places[np.argsort(-shares[places], kind="stable")[:n]])


def _coverage(shares: Shares) -> list[Coverage]:
    covered = np.cumsum(np.sort(shares)[::-1], dtype=np.float64)
    if not len(covered) or not covered[-1]:
        return []
    steps = [digit * 10**power for power in range(1, 7) for digit in (1, 3)]
    sizes = [size for size in steps if size < len(shares)] + [len(shares)]
    return [Coverage(size, float(100 * covered[size - 1] / covered[-1])) for size in sizes]


def _is_setting(name: str) -> bool:
    return name not in _CORPUS_FACTS and not name.startswith(("dropped", "spellings"))


def _describe(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return _describe([f"{name}={part}" for name, part in value.items()])
    if isinstance(value, list):
        return ", ".join(map(_describe, value)) or "none"
    if isinstance(value, float):
        return f"{value:.4g}"
    return "none" if value is None else str(value)
