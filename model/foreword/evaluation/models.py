"""Foreword itself under measurement."""

import math
from collections.abc import Iterable, Iterator
from contextlib import closing

from foreword.document.document import Document
from foreword.evaluation.figures import Figures
from foreword.evaluation.flow import retype_freely
from foreword.evaluation.revising import revise
from foreword.evaluation.texts import Text, prose_tokens
from foreword.evaluation.typist import left_by, retype_with_ghost, retype_with_list
from foreword.markup import Markup
from foreword.ngrams.model import MAX_ORDER, NgramModel
from foreword.predictor import Predictor
from foreword.text.tokens import BOUNDARY, is_word


def evaluate(
    predictor: Predictor,
    texts: Iterable[Text],
    *,
    ghost: bool = False,
    flow: bool = False,
    revising: bool = False,
    every: int = 1,
) -> Figures:
    """The typist's figures, plus `perplexity` and `unknown` if the predictor has one model.

    `ghost`, `flow` and `revising` each put another simulated writer in the list typist's place.
    `texts` is read once, so it may be a generator or a progress bar. Typing takes a few
    milliseconds for each word scored: give a sample of a large corpus.
    """
    models = predictor.models.models
    fit = _Fit(models[0]) if len(models) == 1 else None
    texts = fit.reading(texts) if fit else texts
    retype = retype_freely if flow else retype_with_ghost if ghost else retype_with_list
    with closing(PredictorEngine(predictor)) as engine:
        typed = revise(predictor, texts, every) if revising else retype(engine, texts, every)
    return typed | (fit.figures() if fit else {})


class PredictorEngine:
    """A predictor as the typist's engine. It is asked what the language server would ask."""

    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor
        self._document: Document | None = None

    def open(self, markup: Markup) -> None:
        self.close()
        self._document = Document("", markup)
        self._predictor.writer.open(self._document)

    def suggest(self, text: str, start: int, cursor: int) -> list[str]:
        document = self.type_up_to(text, cursor)
        typed, suggestions = self._predictor.complete(document, cursor, automatic=True)
        return [left_by(s.word, cursor - len(typed), text, start) for s in suggestions]

    def ghost(self, text: str, start: int, cursor: int) -> str:
        typed, ghost = self._predictor.ghost(self.type_up_to(text, cursor), cursor)
        return left_by(ghost, cursor - len(typed), text, start) if ghost else ""

    def type_up_to(self, text: str, cursor: int) -> Document:
        assert self._document is not None, "open a document first"
        end = len(self._document)
        self._document.replace(end, end, text[end:cursor])
        return self._document

    def close(self) -> None:
        if self._document is not None:
            self._predictor.writer.close(self._document)
        self._document = None


class _Fit:
    """How well the n-grams alone fit the texts. Articles that the model dropped are passed over."""

    def __init__(self, model: NgramModel) -> None:
        self._model = model
        self._has_probabilities = bool(model.settings.get("probabilities", True))
        self._n_words = self._n_unknown = self._n_scored = 0
        self._log_sum = 0.0

    def reading(self, texts: Iterable[Text]) -> Iterator[Text]:
        for text in texts:
            self._read(prose_tokens(text))
            yield text

    def figures(self) -> Figures:
        """Unknown words are left out of the perplexity, as a model has no real odds for them."""
        return {
            "perplexity": math.exp(-self._log_sum / self._n_scored) if self._n_scored else None,
            "unknown": 100 * self._n_unknown / max(self._n_words, 1),
        }

    def _read(self, tokens: list[str]) -> None:
        model, context = self._model, [BOUNDARY]
        for token in [*tokens, BOUNDARY]:
            if token in model.skipped_tokens or token == BOUNDARY == context[-1]:
                continue
            is_known = model.vocabulary.find(token) is not None
            if is_word(token):
                self._n_words += 1
                self._n_unknown += not is_known
            if is_known and self._has_probabilities:
                # Stored scores are float32, in which a very small one can round to zero.
                self._log_sum += math.log(max(model.score(context, token), 1e-38))
                self._n_scored += 1
            context = [*context[1 - MAX_ORDER :], token]
