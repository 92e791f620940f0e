"""How the writer uses words, seen from one cursor. It only reads."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from foreword.writer.counts import Counts
from foreword.writer.lexicon import Lexicon
from foreword.writer.memory import OPEN_WEIGHT
from foreword.writer.nearby import NearbyText
from foreword.writer.speller import Speller
from foreword.writer.window import Statistic, Window
from foreword.writer.wordlists import WordList


@dataclass(frozen=True, eq=False)
class Usage:
    lexicon: Lexicon
    nearby: NearbyText
    window: Window
    """The statistics of the nearby text. Like the counts, it is empty with learning off."""
    counts: Counts
    """Those of all other text."""
    word_list: WordList
    speller: Speller

    def followed_by(self, tokens: Sequence[str]) -> Self:
        nearby = self.nearby.followed_by(tokens)
        is_learned = self.window.text is self.nearby
        return replace(self, nearby=nearby, window=Window(nearby) if is_learned else self.window)

    def is_listed(self, word_id: int) -> bool:
        return self.lexicon.token(word_id) in self.word_list.added

    def is_repeated(self, word_id: int) -> bool:
        """Whether the writer has used the word more than once."""
        nearby = self.window.statistic(Statistic.COUNT, word_id)
        return bool(nearby * OPEN_WEIGHT + self.counts.words[word_id] > OPEN_WEIGHT)

    def is_meant(self, word_id: int) -> bool:
        """False for a new word that was written once and is close to a known word."""
        if not self.lexicon.is_new(word_id) or self.is_repeated(word_id) or self.is_listed(word_id):
            return True
        is_name = self.cases(word_id)[1] > 0
        return not self.speller.is_misspelling(self.lexicon.token(word_id), is_name=is_name)

    def cases(self, word_id: int) -> tuple[float, float]:
        """The uses of a word in mid-sentence, without a capital and with one."""
        lower, capital = self.counts.cases[word_id].tolist()
        return (
            lower + self.window.statistic(Statistic.LOWER, word_id) * OPEN_WEIGHT,
            capital + self.window.statistic(Statistic.CAPITAL, word_id) * OPEN_WEIGHT,
        )

    def has_lower_form(self, word_id: int) -> bool:
        has_capital = self.lexicon.forms.has_capital[self._counted_forms(word_id)]
        return not has_capital.all() or self.window.has_lower_form(word_id)

    def capital_form(self, word_id: int) -> str | None:
        """How the word was last written with capitals nearby, or else most often elsewhere."""
        if nearby := self.window.last_capital_form(word_id):
            return nearby
        forms = filter(self.lexicon.forms.has_capital.item, self._counted_forms(word_id))
        uses = [(self.counts.forms[form], self.lexicon.forms.written[form]) for form in forms]
        return max(uses)[1] if uses else None

    def _counted_forms(self, word_id: int) -> list[int]:
        return list(filter(self.counts.forms.item, self.lexicon.forms_of.get(word_id, ())))
