"""The place of one word: its language, and the writer's habits there in that language."""

import numpy as np

from foreword.languages import Language
from foreword.writer.by_language import ByLanguage
from foreword.writer.choosing import N_TOKENS, LanguageChooser
from foreword.writer.focus import Surroundings
from foreword.writer.forms import BOUNDARY_FORM
from foreword.writer.nearby import NearbyText
from foreword.writer.usage import Usage
from foreword.writer.window import Window
from foreword.writer.wordlists import WordList


class Spot:
    """It serves all the letters of the word."""

    def __init__(
        self,
        surroundings: Surroundings,
        chooser: LanguageChooser,
        counts: ByLanguage,
        word_list: WordList,
        *,
        learns: bool,
    ) -> None:
        self.surroundings = surroundings
        written = counts.forms.written
        self.before = [written[form] for form in surroundings.latest[-N_TOKENS:].tolist()]
        self._chooser, self._counts = chooser, counts
        self._word_list, self._learns = word_list, learns
        self._scores = chooser.scores(self.before, surroundings.after, counts.usual)
        self._usages: dict[Language, Usage] = {}

    def language(self, typed: str) -> Language:
        return self._chooser.choose(self._scores, typed)

    def usage(self, language: Language) -> Usage:
        """For a language that has no model, that of the one in which its text is learned."""
        if language not in self._counts.learned:
            language = self._counts.closest_to(self.surroundings.latest[-N_TOKENS:])
        if language not in self._usages:
            lexicon, counts, speller = self._counts.learned[language]
            nearby = self._nearby(language)
            learned = nearby if self._learns else NearbyText.of(np.zeros(1, np.int32), 1, lexicon)
            usage = Usage(lexicon, nearby, Window(learned), counts, self._word_list, speller)
            self._usages[language] = usage
        return self._usages[language]

    def _nearby(self, language: Language) -> NearbyText:
        """The cursor's own sentence stays whole, whatever language it began in."""
        farther, latest, _ = self.surroundings
        start = np.flatnonzero(latest == BOUNDARY_FORM)[-1]
        farther, ended = (self._counts.part_for(language, f) for f in (farther, latest[:start]))
        forms = np.concatenate([farther, ended, latest[start:]])
        return NearbyText.of(
            forms, len(forms) - len(farther), self._counts.learned[language].lexicon
        )
