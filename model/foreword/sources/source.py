"""What a source is given, and what it gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from foreword.context.context import Case, Context
from foreword.sources import weights
from foreword.writer.lexicon import Ids, Lexicon

Scores = NDArray[np.float32]
Features = Mapping[str, Any]
"""By name, a number or a value for each word. Names joined by spaces have a row each.

The reranker takes their logarithms. A name that ends in `probability` may be very small.
"""


@dataclass(frozen=True, eq=False)
class Estimate:
    """A first estimate of each word's probability. The scores need not add up to one."""

    lexicon: Lexicon
    background: Scores
    """[known tokens] The general model's own probabilities, against which others can adapt."""
    scores: Scores
    """[tokens] Those past its end have no chance."""
    punctuation: float = 0.0
    """What has been taken out of `scores` because it is no word."""
    marks: Mapping[str, float] = field(default_factory=dict)
    """The part of that for each mark that a phrase may hold."""

    @property
    def unknown(self) -> float:
        """The general model's probability for all the words that it lacks."""
        return self.background.item(self.lexicon.unknown)

    def background_of(self, ids: Ids) -> Scores:
        """Zero for new words."""
        probabilities: Scores = self.background.take(ids, mode="clip") * ~self.lexicon.is_new(ids)
        return probabilities

    def of(self, words: slice | Ids, case: Case) -> Scores:
        """Some words' scores, given the case of the letter typed."""
        if case is Case.ANY:
            return self.scores[words]
        share = self.lexicon.capital_share[words]
        slip = np.float32(weights.CASE_SLIP)
        fit = share + slip if case is Case.CAPITAL else np.float32(1 + slip) - share
        scores: Scores = self.scores[words] * fit
        return scores

    def has_chance(self, word_id: int | None) -> bool:
        return word_id is not None and bool(self.scores[word_id : word_id + 1].any())

    def capital_share(self, ids: Ids) -> Scores:
        return self.lexicon.capital_share.take(ids)

    def word_share(self) -> float:
        """The chance that a word comes next, and not punctuation or the sentence's end."""
        return 1 - self.punctuation / self._total

    def likeliest_mark(self) -> tuple[str, float]:
        """With its chance of coming next."""
        mark = max(self.marks, key=self.marks.__getitem__, default="")
        return mark, self.marks.get(mark, 0) / self._total

    @cached_property
    def _total(self) -> float:
        return float(self.scores.sum()) + self.unknown + self.punctuation + 1e-30


class Opinion(NamedTuple):
    estimate: Estimate
    features: Callable[[Ids], Features] = lambda _: {}
    """What the reranker is told about some words."""
    shares: Callable[[int], Mapping[str, float]] = lambda _: {}
    """By a label for the writer, the shares of a word's score that this source added."""
    holds: Callable[[], bool] = lambda: True
    """Whether it is still the source's best, as the word's letters are typed."""
    refine: Callable[[Context], None] = lambda _: None
    """Improves the estimate in place, for the words that the letters now typed may start."""


class Source(Protocol):
    name: str

    def consult(self, context: Context, earlier: Estimate) -> Opinion | None:
        """None if it has nothing to say. It must not depend on the typed letters."""


def constants(values: Mapping[str, float]) -> Features:
    """Features that are the same for every word, made ready once for all of a word's letters."""
    return {" ".join(values): np.array(list(values.values()), np.float32)[:, None]}


def added_share(word_id: int, earlier: Estimate, own: Estimate) -> float:
    """The share of a word's score that the earlier estimate does not account for."""
    before = float(earlier.scores[word_id : word_id + 1].sum())
    return 1 - min(before / own.scores.item(word_id), 1) if own.has_chance(word_id) else 1.0
