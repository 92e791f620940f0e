"""Asks the sources in turn, once for each word."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from foreword.context.context import Context
from foreword.sources.source import Estimate, Opinion, Source
from foreword.writer.usage import Usage

_NO_SCORES = np.zeros(0, np.float32)


class Opinions(NamedTuple):
    by_source: Mapping[str, Opinion]
    estimate: Estimate
    """The last source's, which takes in all the others."""

    def explain(self, word_id: int) -> dict[str, float]:
        """The shares of a word's first estimate by where they came from. They add up to one."""
        shares: dict[str, float] = {}
        for opinion in self.by_source.values():
            added = opinion.shares(word_id)
            shares = {label: share * (1 - sum(added.values())) for label, share in shares.items()}
            for label, share in added.items():
                shares[label] = shares.get(label, 0) + share
        return shares


class Panel:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        self._last: tuple[Usage | None, Mapping[str, Opinion]] = None, {}

    def consult(self, context: Context) -> Opinions:
        kept = self._last[1] if self._last[0] is context.usage else {}
        opinions, estimate = {}, Estimate(context.lexicon, _NO_SCORES, _NO_SCORES)
        for source in self._sources:
            opinion = kept.get(source.name)
            if not (opinion and opinion.holds()):
                opinion, kept = source.consult(context, estimate), {}
            if opinion:
                opinion.refine(context)
                opinions[source.name], estimate = opinion, opinion.estimate
        if not context.is_draft:
            self._last = context.usage, opinions
        return Opinions(opinions, estimate)
