"""The optional neural model as a source.

It gives probabilities for a word's first token. Words with the same first token share that in
proportion to their earlier estimates.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING

import numpy as np

from foreword.context.context import Case, Context
from foreword.document.document import Document
from foreword.document.passage import Passage
from foreword.neural.next_tokens import NextTokens
from foreword.ngrams.vocabulary import Vocabulary
from foreword.sources import weights
from foreword.sources.source import Estimate, Features, Opinion, Scores
from foreword.writer.lexicon import Ids

if TYPE_CHECKING:
    from foreword.neural.client import LongContext

_CHARACTERS = 8000
_MAX_NEW_WORDS = 400


class NeuralSource:
    name = "neural"

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.budget = 60.0
        """How many seconds an answer may wait for the model."""
        self._vocabulary = vocabulary
        self._client: LongContext | None = None

    def start(self, model: str, on_failure: Callable[[str], None]) -> None:
        """The model starts in the background, and answers do without it till then."""
        from foreword.neural.client import LongContext

        self.stop()
        words = list(map(self._vocabulary.form, range(len(self._vocabulary))))
        self._client = LongContext(model, words, on_failure)

    def stop(self) -> None:
        if self._client:
            self._client.close()
        self._client = None

    def describe(self) -> str:
        return "on" if self._client else "off"

    def is_answering(self) -> bool:
        return self._next_tokens("A ", self.budget) is not None

    def anticipate(self, document: Document, offset: int) -> None:
        """Start on the next word, in case the one at the cursor is whole."""
        if self._client:
            index, at = document.find(offset)
            earlier = map(document.passages.__getitem__, reversed(range(index)))
            if (text := _reach_back(document.passages[index].text[:at], earlier))[-1:].strip():
                self._client.prepare(text + " ")

    def consult(self, context: Context, earlier: Estimate) -> Opinion | None:
        if not self._client or context.is_foreign:
            return None
        text = _reach_back(context.text, reversed(context.passages))
        answer = self._next_tokens(text, max(context.asked_at + self.budget - monotonic(), 0))
        if not answer:
            return None
        opinion = interpolate(context, earlier, answer)
        return opinion._replace(holds=lambda: self._next_tokens(text, 0) is answer)

    def _next_tokens(self, text: str, timeout: float) -> NextTokens | None:
        return self._client.next_tokens(text, timeout) if self._client else None


@dataclass(frozen=True, eq=False, kw_only=True)
class _CasedEstimate(Estimate):
    by_case: Scores
    """[2, words] The scores in lower case, and with a capital."""
    neural: Scores
    """[2, words] The same from the neural model alone."""

    def of(self, words: slice | Ids, case: Case) -> Scores:
        if case is Case.ANY:
            return self.scores[words]
        scores: Scores = self.by_case[int(case is Case.CAPITAL), words]
        return scores

    def capital_share(self, ids: Ids) -> Scores:
        lower, capital = self.neural[:, ids] + np.float32(1e-12)
        share: Scores = capital / (lower + capital)
        return share

    def word_share(self) -> float:
        return min(float(self.neural.sum()), 1.0)


def interpolate(context: Context, earlier: Estimate, answer: NextTokens) -> Opinion:
    n_words, weight = len(earlier.scores), np.float32(weights.NEURAL)
    tokens = _first_tokens(context, n_words, answer)
    slip = weights.CASE_SLIP
    share = np.clip(context.lexicon.capital_share[:n_words], slip, 1 - slip)
    if context.starts_sentence:
        share = np.full_like(share, 1 - slip)
    priors = np.stack([earlier.scores * (1 - share), earlier.scores * share])
    of_token = np.append(np.exp(answer.log_probabilities), np.float32(0))
    prior_of_token = np.bincount(tokens.ravel(), priors.ravel(), len(of_token))
    # A token whose words are all most unlikely is probably the start of one that we lack.
    neural = priors * (of_token / (prior_of_token + 1e-9)).astype(np.float32)[tokens]
    by_case = weight * neural + (1 - weight) * priors
    scores = by_case[0] + by_case[1]

    def features(ids: Ids) -> Features:
        first = tokens[:, ids]
        return {
            "lower_probability capital_probability": neural[:, ids],
            "lower_token_probability capital_token_probability": of_token[first],
            "lower_token_prior_probability capital_token_prior_probability": prior_of_token[first],
        }

    def shares(word_id: int) -> dict[str, float]:
        return {"long context": float(weight * neural[:, word_id].sum() / (scores[word_id] or 1))}

    estimate = _CasedEstimate(
        earlier.lexicon, earlier.background, scores, by_case=by_case, neural=neural
    )
    return Opinion(estimate, features, shares)


def _first_tokens(context: Context, n_words: int, answer: NextTokens) -> Ids:
    """[2, words] New words far from the cursor get a token past the last, which has no chance."""
    lexicon, window = context.lexicon, context.usage.window
    tokens = np.full((2, n_words), len(answer.log_probabilities), np.intp)
    tokens[0, lexicon.known] = answer.lower
    tokens[1, lexicon.known] = np.where(answer.usual != answer.lower, answer.usual, answer.capital)
    for word_id in window.words[lexicon.is_new(window.words)][-_MAX_NEW_WORDS:].tolist():
        token = lexicon.token(word_id)
        capital = window.last_capital_form(word_id) or token.capitalize()
        tokens[:, word_id] = answer.first_token(token), answer.first_token(capital)
    return tokens


def _reach_back(text: str, earlier: Iterable[Passage]) -> str:
    """It starts where a passage does, so that it keeps its start while the writer types on."""
    for passage in earlier:
        if len(text) >= _CHARACTERS:
            break
        text = passage.text + text
    return text
