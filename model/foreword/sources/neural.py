"""The optional neural model as a source. Its worker runs only while the writer is writing."""

from collections.abc import Callable, Iterable
from time import monotonic
from typing import TYPE_CHECKING

from foreword.context.context import Context
from foreword.document.document import Document
from foreword.document.passage import Passage
from foreword.languages import ENGLISH
from foreword.neural.store import what_is_missing
from foreword.ngrams.vocabulary import Vocabulary
from foreword.sources.drafting import worth_checking
from foreword.sources.neural_estimate import WordGroups
from foreword.sources.source import Estimate, Opinion
from foreword.text.secrets import find_secrets

if TYPE_CHECKING:
    from foreword.neural.client import LongContext

_CHARACTERS = 12_000
_SHARE_FOR_EXTRAS = 0.6
"""Of the budget. Past it, nothing but the first word's first token is waited for."""
_SECONDS_BETWEEN_LOOKS = 5
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


class NeuralSource:
    name = "neural"

    def __init__(self, vocabulary: Vocabulary, lead_in: Callable[[Document, int], str]) -> None:
        self.budget = 60.0
        """How many seconds an answer may wait for the model."""
        self._vocabulary, self._lead_in = vocabulary, lead_in
        self._model: str | None = None
        self._is_optional = False
        self._late_since: int | None = None
        self._next_look = 0.0
        self._on_failure: Callable[[str], None] = lambda _: None
        self._client: LongContext | None = None

    def start(
        self, model: str, on_failure: Callable[[str], None], *, optional: bool = False
    ) -> None:
        """The model loads in the background once it is needed, and answers do without it till then.

        An `optional` one is used only once it has been downloaded, and is otherwise not missed.
        """
        self.stop()
        self._model, self._on_failure, self._is_optional = model, on_failure, optional
        self._next_look = 0.0

    def stop(self) -> None:
        if self._client:
            self._client.close()
        self._model = self._client = None

    def describe(self) -> str:
        if not self._model:
            return "off"
        if self._client and not self._client.has_retired:
            return f"{self._model}{', stopped after a fault' * self._client.is_closed}"
        return what_is_missing(self._model) or f"{self._model}, which loads when you type"

    def is_answering(self) -> bool:
        client = self._awake()
        return client is not None and client.next_tokens("A ", self.budget) is not None

    def anticipate(self, document: Document, offset: int) -> None:
        """Start on the next word, in case the one at the cursor is whole."""
        if client := self._awake():
            index, at = document.find(offset)
            earlier = map(document.passages.__getitem__, reversed(range(index)))
            if (text := document.passages[index].text[:at])[-1:].strip():
                client.prepare(_to_read(f"{text} ", earlier, self._lead_in(document, offset)))

    def call_if_late(self, callback: Callable[[], None]) -> None:
        """If the last answer had to do without the whole window, call when a better may be had."""
        since, self._late_since = self._late_since, None
        if self._client and since is not None:
            self._client.on_progress(since, callback)

    def consult(self, context: Context, earlier: Estimate) -> Opinion | None:
        is_english = context.language is ENGLISH and not context.is_foreign and not context.elision
        if not is_english or not (client := self._awake()):
            return None
        from foreword.sources.whole_words import score_whole_words

        text = _to_read(context.text, reversed(context.passages), context.lead_in())
        progress = client.progress
        if context.is_draft:
            answer = client.next_tokens(text, self._time_left(context), worth_checking(context))
        else:
            answer = client.next_tokens(text, self._time_left(context, 1))
        self._late_since = None if answer and answer.is_final else progress
        if not answer:
            return None
        groups = WordGroups(context, earlier, answer)
        return groups.opinion._replace(
            holds=lambda: not client.is_closed and (answer.is_final or not client.is_caught_up),
            refine=lambda now: score_whole_words(
                now, groups, client, answer, lambda: self._time_left(now)
            ),
        )

    def _time_left(self, context: Context, share: float = _SHARE_FOR_EXTRAS) -> float:
        return max(context.asked_at + self.budget * share - monotonic(), 0)

    def _awake(self) -> "LongContext | None":
        if self._model and (not self._client or self._client.has_retired):
            if self._is_optional and not self._look_for(self._model):
                return None
            from foreword.neural.client import LongContext

            words = map(self._vocabulary.form, range(len(self._vocabulary)))
            self._client = LongContext(self._model, words, self._on_failure)
        return self._client

    def _look_for(self, model: str) -> bool:
        if monotonic() < self._next_look:
            return False
        self._next_look = monotonic() + _SECONDS_BETWEEN_LOOKS
        return not what_is_missing(model)


def _to_read(text: str, earlier: Iterable[Passage], lead_in: str) -> str:
    """It starts where a passage does, so that it keeps its start while the writer types on."""
    for passage in earlier:
        if len(text) >= _CHARACTERS:
            break
        text = passage.text + text
    text = lead_in + text
    for start, end in sorted(find_secrets(text), reverse=True):
        text = f"{text[:start]}…{text[end:]}"
    # One kind of apostrophe keeps a word's chance from being split between two spellings.
    return text if text.isascii() else text.translate(_STRAIGHT_QUOTES)
