"""What is learned of the writer's text in each language that has been met.

A language learns the sentences that are not plainly in another, and only the names of the rest.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.languages import Language
from foreword.ngrams.everyday import LEAST_FREQUENCY
from foreword.ngrams.mixture import Mixture
from foreword.writer.counts import Counts
from foreword.writer.forms import BOUNDARY_FORM, UNKNOWN_FORM, FormIds, Forms
from foreword.writer.lexicon import Lexicon
from foreword.writer.speller import Speller

# Natural logarithms of how much likelier another language must find them.
_OTHER_SENTENCE = 8.0
_OTHER_WORD = 2.5


class Learned(NamedTuple):
    lexicon: Lexicon
    counts: Counts
    speller: Speller


class ByLanguage:
    def __init__(self, mixtures: Sequence[Mixture]) -> None:
        self.forms = Forms([models.vocabulary for models in mixtures])
        self.learned: dict[Language, Learned] = {}
        for models in mixtures:
            lexicon = Lexicon(models, self.forms)
            self.learned[models.language] = Learned(lexicon, Counts(lexicon), Speller(lexicon))
        self._counts = [learned.counts for learned in self.learned.values()]

    @property
    def version(self) -> int:
        return sum(counts.version for counts in self._counts)

    @property
    def n_queued(self) -> int:
        return sum(counts.n_queued for counts in self._counts)

    @property
    def n_forms(self) -> int:
        """How many distinct forms are counted."""
        size = len(self.forms.written)
        return int(np.count_nonzero(sum(counts.forms[:size] for counts in self._counts)))

    @property
    def usual(self) -> Language:
        """That of most of the counted text."""
        return max(self.learned, key=lambda language: self.learned[language].counts.total)

    def queue(self, forms: FormIds, weight: int) -> None:
        """Have a passage counted, or with a negative weight forgotten."""
        for language, learned in self.learned.items():
            learned.counts.queue(self.part_for(language, forms), weight)

    def step(self, *, thorough: bool) -> bool:
        return any(counts.step(thorough=thorough) for counts in self._counts)

    def flush(self) -> None:
        for counts in self._counts:
            counts.flush()

    def part_for(self, language: Language, forms: FormIds) -> FormIds:
        """What a language learns of `forms`, which start with a BOUNDARY."""
        if len(self.learned) == 1 or not len(forms):
            return forms
        leads = self._log_frequencies(forms)
        leads -= leads[list(self.learned).index(language)]
        is_start = forms == BOUNDARY_FORM
        starts = np.flatnonzero(is_start)
        is_other = np.add.reduceat(leads, starts, axis=1).max(axis=0) > _OTHER_SENTENCE
        if not is_other.any():
            return forms
        is_kept = self.forms.has_capital.take(forms) & (leads.max(axis=0) < _OTHER_WORD)
        is_kept[1:] &= ~is_start[:-1]
        is_kept |= ~is_other.repeat(np.diff(starts, append=len(forms)))
        is_kept[0] = True
        # One unknown word takes the place of each gap, so that what is around it makes no pair.
        has_place = is_kept | is_start & np.roll(is_kept, 1)
        has_place[:-1] |= is_kept[1:] & ~is_start[1:]
        part: FormIds = np.where(is_kept | is_start, forms, UNKNOWN_FORM).compress(has_place)
        return part

    def closest_to(self, forms: FormIds) -> Language:
        """The one that learns text like this."""
        return list(self.learned)[int(self._log_frequencies(forms).sum(axis=1).argmax())]

    def _log_frequencies(self, forms: FormIds) -> NDArray[np.float32]:
        """[languages, forms]"""
        lexicons = [learned.lexicon for learned in self.learned.values()]
        frequencies = [lexicon.unigram.take(lexicon.word_of.take(forms)) for lexicon in lexicons]
        logarithms: NDArray[np.float32] = np.log(
            np.maximum(frequencies, np.float32(LEAST_FREQUENCY))
        )
        return logarithms
