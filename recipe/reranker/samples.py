"""Retypes texts, and keeps each shortlist's features with the word that was really written."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from foreword import Document, ForewordError, Predictor
from foreword.context.context import Context
from foreword.evaluation import PredictorEngine, Text, prose_words
from foreword.neural import DEFAULT_MODEL
from foreword.ngrams.mixture import Mixture
from foreword.ranking.candidates import SHORTLIST_SIZE, exact_matches
from foreword.ranking.features import describe
from foreword.ranking.rank import capital_prior
from foreword.sources import built_in_sources
from foreword.sources.neural import NeuralSource
from foreword.sources.panel import Opinions, Panel
from foreword.sources.vectors import VectorSource
from foreword.text.tokens import fold

# The shares of the texts that are retyped in each of the situations that the reranker will meet.
_CUT_SHORT = 0.25
_AMONG_OTHERS = 0.3
_IN_A_NEW_WORKSPACE = 0.05
_SHORT_DOCUMENT = re.compile(r".{1,900}.*?(?:\n\n|\Z)", re.DOTALL)
_LATER_LETTERS = 0.4
"""The share kept from the second letter on. To depend on the word's length would be a bias."""


class Sample(NamedTuple):
    names: tuple[str, ...]
    features: NDArray[np.float16]
    """[words + 1, features] The last row stands for all other words."""
    answer: int
    """The written word's row."""
    is_finished: bool
    """Whether the typed letters are all of it."""
    capital_prior: float
    has_capital: bool | None
    """None where the reranker has no say in the case."""


class Sampler:
    def __init__(self, models: Mixture, *, vectors: bool, long_context: bool) -> None:
        self._models = models
        self._random = Random(1)
        sources = built_in_sources(learns=True)
        if not vectors:
            sources = [source for source in sources if source.name != VectorSource.name]
        # The predictors come and go, and share this one's worker.
        neural = Predictor(models).long_context
        if long_context:
            neural.start(DEFAULT_MODEL, print)
        self._panel, self._long_context = Panel([*sources, neural]), long_context

    def of_genre(self, name: str, texts: Sequence[Text]) -> Iterator[Sample]:
        chance = self._random.random
        new_predictor = partial(Predictor, self._models, downloaded=False)
        alone, among_others = new_predictor(), new_predictor()
        for text in tqdm(list(self._documents(texts)), name, disable=None):
            yield from self._retype(among_others if chance() < _AMONG_OTHERS else alone, text)
            if chance() < _IN_A_NEW_WORKSPACE:
                among_others = new_predictor()
            among_others.writer.open(Document(*text))
            among_others.catch_up()

    def _documents(self, texts: Iterable[Text]) -> Iterator[Text]:
        """Some texts are cut as short as mail and notes are, so that little can be learned."""
        for text in texts:
            is_cut = self._random.random() < _CUT_SHORT
            parts = _SHORT_DOCUMENT.findall(text.content) if is_cut else [text.content]
            yield from (Text(part, text.markup) for part in parts)

    def _retype(self, predictor: Predictor, text: Text) -> Iterator[Sample]:
        with closing(PredictorEngine(predictor)) as engine:
            engine.open(text.markup)
            for start, end in prose_words(text):
                for cursor in range(start, end + 1):
                    if cursor - start > 1 and self._random.random() > _LATER_LETTERS:
                        continue
                    context = predictor.context_at(engine.type_up_to(text.content, cursor), cursor)
                    if not context or context.is_foreign or len(context.fragment) != cursor - start:
                        continue
                    opinions = self._panel.consult(context)
                    if self._long_context and NeuralSource.name not in opinions.by_source:
                        if context.elision:
                            continue
                        raise ForewordError("the long-context model does not answer")
                    word = text.content[start + len(context.elision) : end]
                    if sample := _sample(context, opinions, word):
                        yield sample


def _sample(context: Context, opinions: Opinions, word: str) -> Sample | None:
    shortlist = exact_matches(context, opinions.estimate, SHORTLIST_SIZE, by_utility=False)
    if not (ids := shortlist.ids.tolist()):
        return None
    word_id = context.lexicon.find(fold(word))
    answer = ids.index(word_id) if word_id in ids else len(ids)
    prior, has_capital = 0.5, None
    if word_id in ids and not context.prefix and not context.starts_sentence:
        prior = capital_prior(opinions.estimate, shortlist.ids).item(answer)
        has_capital = word != word.lower()
    names, values = describe(context, opinions, shortlist)
    features = values.T.astype(np.float16, order="C")
    return Sample(names, features, answer, context.typed == word, prior, has_capital)
