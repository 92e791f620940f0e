"""Ghost text: what to show at a cursor, given what was shown before."""

from collections.abc import Callable
from dataclasses import dataclass
from weakref import ref

from foreword.context.context import Context
from foreword.document.document import Document
from foreword.phrases.search import PhraseSearch
from foreword.text.tokens import MAX_WORD_LENGTH, trailing_fragment
from foreword.writer.lexicon import FAMILIAR


@dataclass(slots=True)
class _Shown:
    document: ref[Document]
    text: str
    """From `start` on, where the cursor was."""
    start: int
    n_after: int
    """How much of the document follows the cursor."""
    n_written: int = 0
    last_step: int = 0

    def follow(self, document: Document, offset: int) -> bool:
        """Whether all that has happened since is that more of it was written."""
        step = offset - self.start - self.n_written
        if self.document() is not document or len(document) - offset != self.n_after:
            return False
        if not 0 <= step <= len(self.text) - self.n_written:
            return False
        self.n_written, self.last_step = self.n_written + step, step or self.last_step
        return self.text.startswith(document.text(self.start, offset))

    @property
    def rest(self) -> str:
        """Of a phrase that is under way. A single word is judged anew at each letter."""
        rest = self.text[self.n_written :]
        return rest if self.n_written and " " in self.text.strip() and len(rest) > 1 else ""

    @property
    def was_accepted(self) -> bool:
        """Typing it out would have taken a key for each letter."""
        return self.n_written == len(self.text) and self.last_step > 1


class Ghostwriter:
    def __init__(
        self, context_at: Callable[[Document, int, bool], Context | None], search: PhraseSearch
    ) -> None:
        self._context_at, self._search = context_at, search
        self._shown: _Shown | None = None

    def at(
        self, document: Document, offset: int, confidence: float, *, automatic: bool, accepted: bool
    ) -> tuple[str, str | None]:
        """A phrase stays put while the writer types along it."""
        if self._shown and not self._shown.follow(document, offset):
            self._shown = None
        if self._shown and (rest := self._shown.rest) and (automatic or accepted):
            before = document.text(max(offset - MAX_WORD_LENGTH, 0), offset)
            typed = "" if rest[0] in " ," else trailing_fragment(before)
            return typed, typed + rest
        accepted |= bool(self._shown and self._shown.was_accepted)
        context = self._context_at(document, offset, accepted)
        # On an empty line Tab has to indent.
        if automatic and context and (context.text + context.typed)[-1:] in ("", "\n", "\r"):
            return "", None
        phrase = context and self._search.best(context, confidence if automatic else 0)
        if not (context and phrase):
            if automatic or accepted or (context and not _is_word(context)):
                return context.fragment if context else "", None
            # A writer who asks at the end of a word wants the next one.
            return self.at(document, offset, confidence, automatic=False, accepted=True)
        text = phrase.text + " " * context.touches_word
        self._shown = _Shown(
            ref(document), text[len(context.fragment) :], offset, len(document) - offset
        )
        return context.fragment, text


def _is_word(context: Context) -> bool:
    if (word_id := context.lexicon.find(context.prefix)) is None:
        return False
    return context.lexicon.unigram[word_id] > FAMILIAR or context.usage.is_repeated(word_id)
