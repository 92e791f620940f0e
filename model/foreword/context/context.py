"""What is known of the word at a cursor before any model is asked."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from foreword.context.language import SURELY_FOREIGN
from foreword.document.passage import Passage
from foreword.languages import Language
from foreword.markup import Markup
from foreword.ngrams.mixture import Mixture
from foreword.writer.lexicon import Lexicon
from foreword.writer.usage import Usage


class Case(Enum):
    """What the first letter typed says about the word."""

    ANY = 0
    LOWER = 1
    CAPITAL = 2


class Context(NamedTuple):
    usage: Usage
    """The writer's habits here. It stays the same object while the word is typed."""
    before: tuple[str, ...]
    """The last tokens, as written."""
    before_ids: tuple[int, ...]
    history: tuple[str, ...]
    """The same as the models know them: folded, and with slips mended."""
    after: tuple[str, ...]
    """The first tokens after the cursor, as written."""
    next_word: str
    """The folded word that already follows on the line, or ""."""
    starts_sentence: bool
    is_in_name: bool
    language: Language
    """The text's, which the models may lack."""
    language_log_odds: float
    """That the text is in a language of the models."""
    apostrophe: str
    passages: tuple[Passage, ...]
    text: str
    """With `passages` before it, the text up to the word's start, markup included."""
    markup: Markup
    lead_in: Callable[[], str]
    """The writer's other text, for a source that reads whole texts."""
    is_draft: bool = False
    """Whether the last words are only part of a phrase that is being tried."""
    needs_space: bool = False
    """Whether the space before the word is yet to be written, so that a mark may come instead."""
    touches_word: bool = False
    """Whether `next_word` follows with no space."""

    elision: str = ""
    """The `l'` that was typed straight before the word. It is among the tokens `before`."""
    typed: str = ""
    prefix: str = ""
    """The typed letters, folded."""
    case: Case = Case.ANY
    asked_at: float = 0.0
    """On the monotonic clock, for sources that work within a budget."""

    @property
    def lexicon(self) -> Lexicon:
        return self.usage.lexicon

    @property
    def models(self) -> Mixture:
        return self.usage.lexicon.models

    @property
    def fragment(self) -> str:
        """All that a suggestion takes the place of."""
        return self.elision + self.typed

    @property
    def lead(self) -> str:
        """What a suggestion starts with, before the word."""
        return " " * self.needs_space + self.elision

    @property
    def is_foreign(self) -> bool:
        return self.language_log_odds < SURELY_FOREIGN


def is_shouted(typed: str) -> bool:
    return typed.isupper() and sum(map(str.isupper, typed)) > 1
