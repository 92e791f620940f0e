"""All that is known of one writer: the open documents, the notes and the word lists."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from foreword.document.document import Document
from foreword.languages import Language
from foreword.markup import Markup
from foreword.ngrams.repertoire import Repertoire
from foreword.writer.by_language import ByLanguage
from foreword.writer.choosing import LanguageChooser, is_plainly_in
from foreword.writer.focus import Surroundings, View, gather, inputs_of, settle, view_at
from foreword.writer.lead_in import lead_in, opening
from foreword.writer.memory import Memory
from foreword.writer.shelf import Shelf
from foreword.writer.spot import Spot
from foreword.writer.usage import Usage
from foreword.writer.wordlists import WordList

_SPARE_FORMS = 50_000


class Focus(NamedTuple):
    view: View
    usage: Usage
    """The same object for all the letters of a word, so what is derived from it can be kept."""
    language: Language
    """The text's. If it has no model, the usage is that of another."""
    after: list[str]
    """The passage's tokens after the cursor."""
    markup: Markup
    lead_in: Callable[[], str]


class Writer:
    _spot: Spot | None
    """That of the last focus, for `_inputs`."""

    def __init__(self, repertoire: Repertoire, *, learns: bool) -> None:
        self.repertoire, self._learns = repertoire, learns
        self.language = next(iter(repertoire.loaded))
        """That of the last focus."""
        self._chooser = LanguageChooser(repertoire)
        self._start_afresh(WordList())
        self.notes = Shelf(self.memory.counts)

    def open(self, document: Document, *, is_private: bool = False) -> None:
        """Follow a document's edits and learn from it. A private one teaches only itself."""
        self.memory.track(document, is_private)

    def lend(self, document: Document, tokens: Sequence[str]) -> None:
        """Text for that document alone to learn from, in the place of any that was lent before."""
        self.memory.lend(document, tokens)

    def close(self, document: Document) -> None:
        """Forget all that was learned from a document."""
        self.memory.forget(document)

    def use_word_list(self, word_list: WordList) -> None:
        self._word_list = word_list
        self.memory.counts.forms.encode([*word_list.added.values(), *word_list.blocked])
        self._inputs: Hashable = None

    def focus(self, document: Document, offset: int, lead: str = "") -> Focus | None:
        """None where no word of prose can stand, once `lead` has been typed."""
        self.memory.catch_up_if_quick(document)
        view = view_at(document, offset, lead)
        if view and inputs_of(view, document, self.memory) != self._inputs:
            view = settle(view, document, offset, lead, self.memory)
            if view and (inputs := inputs_of(view, document, self.memory)) != self._inputs:
                surroundings = gather(view, document, self.memory)
                self._spot = surroundings and self._spot_in(surroundings)
                self._inputs = inputs
        if not (view and self._spot):
            return None
        self.language = language = self._spot.language(view.cursor.typed)
        if language in self.repertoire.waiting:
            self.repertoire.meet(language)
            self._learn_anew()
            return self.focus(document, offset, lead)
        usage, after = self._spot.usage(language), self._spot.surroundings.after
        other_text = partial(self.lead_in, document, offset)
        return Focus(view, usage, language, after, document.markup, other_text)

    def missing_language(self) -> Language | None:
        """That of the last focus, if it has no model and there is no doubt which it is."""
        is_missing = self.language not in self.repertoire.loaded
        if is_missing and self._spot and is_plainly_in(self.language, self._spot.before):
            return self.language
        return None

    def lead_in(self, document: Document, offset: int) -> str:
        """Of other documents it holds only what they share, and nothing with learning off."""
        others = (
            opening(passage.shared for passage in other.passages)
            for other in reversed(self.memory.sharing())
            if other is not document
        )
        return lead_in(
            document, offset, chain(others, self.notes.openings()) if self._learns else ()
        )

    def step(self, *, thorough: bool = True) -> bool:
        """Do a moment's worth of the learning that answers do not wait for. False when done.

        Unless `thorough`, it leaves what is cheaper to do once more text has come.
        """
        counts = self.memory.counts
        if (
            counts.step(thorough=False)
            or self.memory.step()
            or (self._learns and self.notes.step())
        ):
            return True
        return thorough and (counts.step(thorough=True) or self._renumber())

    def _renumber(self) -> bool:
        """Deleted words keep their ids, so the numbering starts again once most ids are dead."""
        n_listed = len(self._word_list.added) + len(self._word_list.blocked)
        n_spare = len(self.memory.counts.forms.written) - n_listed - _SPARE_FORMS
        if n_spare < 0 or n_spare < 2 * self.memory.counts.n_forms:
            return False
        self._learn_anew()
        return True

    def _learn_anew(self) -> None:
        tracked = self.memory.tracked()
        self._start_afresh(self._word_list)
        for arguments in tracked:
            self.memory.track(*arguments)
        self.notes.renumber(self.memory.counts)

    def _start_afresh(self, word_list: WordList) -> None:
        counts = ByLanguage(list(self.repertoire.loaded.values()))
        self.memory = Memory(counts, learns=self._learns)
        self._spot = None
        self.use_word_list(word_list)

    def _spot_in(self, surroundings: Surroundings) -> Spot:
        self.repertoire.refresh()
        if self._chooser.version != self.repertoire.version:
            self._chooser = LanguageChooser(self.repertoire)
        counts = self.memory.counts
        return Spot(surroundings, self._chooser, counts, self._word_list, learns=self._learns)
