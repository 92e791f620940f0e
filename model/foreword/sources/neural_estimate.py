"""Turns the neural model's probabilities for tokens into an estimate for words.

Words that start with the same tokens form a group. They share those tokens' probability in
proportion to their earlier estimates, until an answer about the next token splits the group.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from foreword.context.context import Case, Context
from foreword.neural.messages import DEPTH, END, Key
from foreword.neural.next_tokens import NextTokens
from foreword.sources import weights
from foreword.sources.source import Estimate, Features, Opinion, Scores
from foreword.writer.lexicon import Ids

_MAX_NEW_WORDS = 400
_MARKS = ",.?"
_LEAST_PRIOR = 1e-9
"""A group whose words are all most unlikely is probably the start of a word that we lack."""
_WEIGHT = np.float32(weights.NEURAL)


@dataclass(frozen=True, eq=False, kw_only=True)
class CasedEstimate(Estimate):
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

    @property
    def _total(self) -> float:
        return 1.0  # The network's chances for marks are true probabilities.


class WordGroups:
    """The first groups are numbered as their tokens are, and later ones after them."""

    def __init__(self, context: Context, earlier: Estimate, answer: NextTokens) -> None:
        self._answer, self._lexicon = answer, context.lexicon
        self._new_spellings = _spell_new_words(context, answer)
        n_words, n_tokens = len(earlier.scores), len(answer.log_probabilities)
        self.group_of = np.full((2, n_words), n_tokens, np.intp)
        """[2, words] New words far from the cursor are in a group that has no chance."""
        self.group_of[:, self._lexicon.known] = answer.spellings[0]
        for word_id, spellings in self._new_spellings.items():
            self.group_of[:, word_id] = [spelling[0] for spelling in spellings]
        self._starts: dict[int, Key | None] = {n_tokens: None}

        slip = weights.CASE_SLIP
        share = np.clip(self._lexicon.capital_share[:n_words], slip, 1 - slip)
        if context.starts_sentence:
            share = np.full_like(share, 1 - slip)
        self._priors = np.stack([earlier.scores * (1 - share), earlier.scores * share])
        self._chance = np.append(np.exp(answer.log_probabilities), np.float32(0))
        self._top_percent = 100 * self._chance.max()
        self._prior = np.bincount(self.group_of.ravel(), self._priors.ravel(), n_tokens + 1)
        ratio = (self._chance / (self._prior + _LEAST_PRIOR)).astype(np.float32)
        neural = self._priors * ratio[self.group_of]
        by_case = _WEIGHT * neural + (1 - _WEIGHT) * self._priors
        self.estimate = CasedEstimate(
            earlier.lexicon,
            earlier.background,
            by_case[0] + by_case[1],
            by_case=by_case,
            neural=neural,
            marks={mark: answer.chance_of_mark(mark) for mark in _MARKS},
        )

    @property
    def opinion(self) -> Opinion:
        return Opinion(self.estimate, self._features, self._shares)

    def start_of(self, group: int) -> Key | None:
        """The tokens that a group's words share, or None if it cannot be split."""
        return self._starts.get(group, (group,))

    def share_in_group(self, case: int, word_id: int) -> float:
        prior = self._prior.item(self.group_of.item(case, word_id))
        return float(self._priors.item(case, word_id) / (prior + _LEAST_PRIOR))

    def spelling(self, case: int, word_id: int) -> Key:
        if self._lexicon.is_new(word_id):
            return self._new_spellings[word_id][case][:DEPTH]
        tokens = self._answer.spellings[:, case, word_id]
        return tuple(tokens[tokens != END].tolist())

    def split(self, group: int, log_probabilities: Scores, ending_chance: float) -> None:
        """By what may follow the group's start."""
        start = self.start_of(group)
        assert start, "only such a group is asked about"
        cases, ids = np.divmod(np.flatnonzero(self.group_of == group), self.group_of.shape[1])
        tokens, parts = np.unique(self._tokens_at(len(start), cases, ids), return_inverse=True)
        step = np.where(tokens == END, ending_chance, np.exp(log_probabilities[tokens]))
        priors = self._priors[cases, ids]
        chance, prior = self._chance[group] * step, np.bincount(parts, priors)
        for number, token in enumerate(tokens.tolist(), len(self._chance)):
            is_last = token == END or len(start) + 1 == DEPTH
            self._starts[number] = None if is_last else (*start, token)
        self.group_of[cases, ids] = parts + len(self._chance)
        self._chance, self._prior = np.append(self._chance, chance), np.append(self._prior, prior)

        estimate = self.estimate
        estimate.neural[cases, ids] = neural = priors * (chance / (prior + _LEAST_PRIOR))[parts]
        estimate.by_case[cases, ids] = _WEIGHT * neural + (1 - _WEIGHT) * priors
        estimate.scores[ids] = estimate.by_case[:, ids].sum(axis=0)

    def _tokens_at(self, depth: int, cases: Ids, ids: Ids) -> NDArray[np.int32]:
        is_new = self._lexicon.is_new(ids)
        tokens: NDArray[np.int32] = self._answer.spellings[depth, cases, ids * ~is_new]
        for n in np.flatnonzero(is_new).tolist():
            tokens[n] = (*self.spelling(cases.item(n), ids.item(n)), END)[depth]
        return tokens

    def _features(self, ids: Ids) -> Features:
        groups = self.group_of[:, ids]
        return {
            "lower_probability capital_probability": self.estimate.neural[:, ids],
            "lower_token_probability capital_token_probability": self._chance[groups],
            "lower_token_prior_probability capital_token_prior_probability": self._prior[groups],
            "lower_is_split capital_is_split": groups > len(self._answer.log_probabilities),
            "top_token_percent": self._top_percent,
        }

    def _shares(self, word_id: int) -> dict[str, float]:
        own = _WEIGHT * self.estimate.neural[:, word_id].sum()
        return {"long context": float(own / (self.estimate.scores[word_id] or 1))}


def _spell_new_words(context: Context, answer: NextTokens) -> dict[int, tuple[Key, Key]]:
    lexicon, window, spellings = context.lexicon, context.usage.window, {}
    for word_id in window.words[lexicon.is_new(window.words)][-_MAX_NEW_WORDS:].tolist():
        token = lexicon.token(word_id)
        capital = window.last_capital_form(word_id) or token.capitalize()
        spellings[word_id] = answer.spelling(token), answer.spelling(capital)
    return spellings
