"""The n-gram models, which make the first estimate that the other sources refine."""

from functools import cache
from math import prod

import numpy as np

from foreword.context.context import Context
from foreword.ngrams.grammar import grammar_for
from foreword.ngrams.model import NgramModel
from foreword.sources.dialect import Dialects
from foreword.sources.source import Estimate, Features, Opinion, constants
from foreword.writer.lexicon import Ids


class NgramSource:
    name = "ngrams"

    def __init__(self) -> None:
        self._dialects_for, self._grammar_for = cache(Dialects), cache(grammar_for)

    def consult(self, context: Context, earlier: Estimate) -> Opinion:
        lexicon, models = context.lexicon, context.models
        background, matches = models.forecast(context.history)
        if grammar := self._grammar_for(models):
            grammar.weigh(context.before, background)
        if not context.is_in_name:  # `Pearl Harbor` is spelled so everywhere.
            self._dialects_for(models).follow(context.usage.nearby.ids, background)
        scores = np.zeros_like(background) if context.is_foreign else background
        estimate = Estimate(lexicon, background, scores)
        situation = constants(
            {
                "orders_matched": len(matches),
                "backoff_weight": prod(match.weight for match in matches) * 10,
                "unknown_percent": estimate.unknown * 100,
            }
        )

        def features(ids: Ids) -> Features:
            return {
                "probability": estimate.background_of(ids),
                "unigram_probability": lexicon.unigram.take(ids),
                **situation,
            }

        def shares(word_id: int) -> dict[str, float]:
            parts = np.zeros(max(model.order for model in models.models))
            for model in models.models:
                by_order = _by_order(model, context.history, lexicon.token(word_id))
                parts[: len(by_order)] += by_order
            parts /= parts.sum() or 1
            return {f"{order}-grams": part for order, part in enumerate(parts.tolist(), 1)}

        return Opinion(estimate, features, shares)


def _by_order(model: NgramModel, history: tuple[str, ...], token: str) -> list[float]:
    """Each order keeps what its weight passes on from below, and adds the rest of its score."""
    if (token_id := model.vocabulary.find(token)) is None:
        return []
    parts = [float(model.unigram[token_id])]
    for match in model.matches(history):
        parts = [part * match.weight for part in parts]
        if (score := match.score(token_id)) is None:
            parts.append(0.0)
        elif model.settings.get("smoothing") in ("katz", "stupid-backoff"):
            parts = [0.0] * len(parts) + [score]
        else:
            parts.append(max(score - sum(parts), 0.0))
    return parts
