"""All that is known of one writer: the open documents, the notes and the word lists."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from foreword.document.document import Document
from foreword.markup import Markup
from foreword.ngrams.mixture import Mixture
from foreword.writer.focus import View, gather, inputs_of, settle, view_at
from foreword.writer.lead_in import lead_in, opening
from foreword.writer.lexicon import Lexicon
from foreword.writer.memory import Memory
from foreword.writer.nearby import NearbyText
from foreword.writer.shelf import Shelf
from foreword.writer.speller import Speller
from foreword.writer.usage import Usage
from foreword.writer.window import Window
from foreword.writer.wordlists import WordList

_SPARE_FORMS = 50_000


class Focus(NamedTuple):
    view: View
    usage: Usage
    """The same object for all the letters of a word, so what is derived from it can be kept."""
    after: list[str]
    """The passage's tokens after the cursor."""
    markup: Markup
    lead_in: Callable[[], str]


class Writer:
    _found: tuple[Usage, list[str]] | None
    """What the last focus gave, for `_inputs`."""

    def __init__(self, models: Mixture, *, learns: bool) -> None:
        self._models, self._learns = models, learns
        self._start_afresh(WordList())
        self.notes = Shelf(self.lexicon, self.memory.counts)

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
        self.lexicon.encode([*word_list.added.values(), *word_list.blocked])
        self._inputs: Hashable = None

    def focus(self, document: Document, offset: int, lead: str = "") -> Focus | None:
        """None where no word of prose can stand, once `lead` has been typed."""
        self.memory.catch_up_if_quick(document)
        view = view_at(document, offset, lead)
        if view and inputs_of(view, document, self.memory) != self._inputs:
            view = settle(view, document, offset, lead, self.memory)
            if view and (inputs := inputs_of(view, document, self.memory)) != self._inputs:
                found = gather(view, document, self.memory)
                self._found = (self._usage(found[0]), found[1]) if found else None
                self._inputs = inputs
        if not (view and self._found):
            return None
        return Focus(view, *self._found, document.markup, partial(self.lead_in, document, offset))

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
        n_spare = len(self.lexicon.forms) - n_listed - _SPARE_FORMS
        if n_spare < 0 or n_spare < 2 * self.memory.counts.n_forms:
            return False
        tracked = self.memory.tracked()
        self._start_afresh(self._word_list)
        for arguments in tracked:
            self.memory.track(*arguments)
        self.notes.renumber(self.lexicon, self.memory.counts)
        return True

    def _start_afresh(self, word_list: WordList) -> None:
        self.lexicon = Lexicon(self._models)
        self.memory = Memory(self.lexicon, learns=self._learns)
        self._speller = Speller(self.lexicon)
        self._found = None
        self.use_word_list(word_list)

    def _usage(self, nearby: NearbyText) -> Usage:
        learned = nearby if self._learns else NearbyText.of(np.zeros(1, np.int32), 1, self.lexicon)
        counts = self.memory.counts
        return Usage(self.lexicon, nearby, Window(learned), counts, self._word_list, self._speller)
