"""The neural model's view, joined to the other evidence.

It gives odds for a word's first token. Words with the same first token share those odds in
proportion to what the n-grams and the writer's text say about them.
"""

import numpy as np
from numpy.typing import NDArray

from foreword.learning.lexicon import Ids
from foreword.neural.next_tokens import NextTokens
from foreword.ranking.evidence import Case, Evidence, Scores

NEURAL_SHARE = np.float32(0.8)
_MAX_NEW_WORDS = 400


class LongEvidence(Evidence):
    def __init__(self, short: Evidence, next_tokens: NextTokens) -> None:
        vars(self).update(vars(short))
        self.short, self.next_tokens = short, next_tokens
        tokens = self._first_tokens()
        share = np.clip(self.lexicon.capital_share[: len(short.prior)], 0.02, 0.98)
        if self.starts_sentence:
            share = np.full_like(share, 0.98)
        weights = np.stack([short.prior * (1 - share), short.prior * share])
        self._tokens = tokens
        self._odds = np.append(np.exp(next_tokens.log_probabilities), np.float32(0))
        self._group_weights = np.bincount(tokens.ravel(), weights.ravel(), len(self._odds))
        # A token whose words are all most unlikely is probably the start of one that we lack.
        per_weight = (self._odds / (self._group_weights + 1e-9)).astype(np.float32)
        self.neural: Scores = weights * per_weight[tokens]
        """[2, words] The neural probability of each word in lower case, and with a capital."""
        self._by_case = NEURAL_SHARE * self.neural + (1 - NEURAL_SHARE) * weights
        self.prior = self._by_case[0] + self._by_case[1]

    def scores(self, where: slice | Ids, case: Case) -> Scores:
        if case is Case.ANY:
            return self.prior[where]
        scores: Scores = self._by_case[int(case is Case.CAPITAL), where]
        return scores

    def capital_share(self, ids: Ids) -> Scores:
        lower, capital = self.neural[:, ids] + np.float32(1e-12)
        share: Scores = capital / (lower + capital)
        return share

    def describe(self, ids: Ids) -> NDArray[np.floating]:
        """[6, ids] For both cases: the word's odds, its first token's, and that token's prior."""
        tokens = self._tokens[:, ids]
        return np.concatenate(
            [self.neural[:, ids], self._odds[tokens], self._group_weights[tokens]]
        )

    @property
    def word_share(self) -> float:
        return min(float(self.neural.sum()), 1.0)

    def _first_tokens(self) -> Ids:
        """[2, words] New words far from the cursor get a token past the last, which has no odds."""
        lexicon, source, n_known = self.lexicon, self.next_tokens, self.lexicon.n_known
        tokens = np.full((2, len(self.prior)), len(source.log_probabilities), np.intp)
        tokens[0, :n_known] = source.lower
        tokens[1, :n_known] = np.where(source.usual != source.lower, source.usual, source.capital)
        nearby = self.window.words if self.window else np.zeros(0, np.intp)
        for word_id in nearby[nearby >= n_known][-_MAX_NEW_WORDS:].tolist():
            token = lexicon.token(word_id)
            capital = self.window and self.window.last_capital_form(word_id)
            tokens[:, word_id] = (
                source.first_token(token),
                source.first_token(capital or token.capitalize()),
            )
        return tokens
