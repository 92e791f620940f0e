"""The list as an editor shows it: words, and perhaps one phrase below them."""

from dataclasses import replace

from foreword.context.context import Context
from foreword.phrases.search import PhraseSearch
from foreword.sources.drafting import draft
from foreword.surface.suggestion import Suggestion

_LEAST_ROWS = 3
_LEAST_WORDS = 3
_PHRASE_CONFIDENCE = 0.15
_LIKELY_HEAD = 0.4
_LIKELY_DRAFT = 0.25
_WORTH_SHOWING = 0.3


def with_phrase(
    context: Context, words: list[Suggestion], search: PhraseSearch, limit: int
) -> list[Suggestion]:
    """The phrase takes the last row, if it should save more keys than the word there."""
    if limit < _LEAST_ROWS or not words or not _may_lead_on(context, words[0]):
        return words
    phrase = search.best(context, _PHRASE_CONFIDENCE)
    if not phrase or len(phrase.text.split()) < _LEAST_WORDS:
        return words
    text = phrase.text + " " * context.touches_word
    row = replace(words[0], word=text, probability=phrase.chance, is_correction=False)
    if not text.startswith(words[0].word.rstrip()) or any(word.word == text for word in words):
        return words
    return [*words[: limit - 1], max([*words[limit - 1 :], row], key=_expected_length)]


def probably_holds_the_word(rows: list[Suggestion]) -> bool:
    chances = {row.word_id: row.probability for row in reversed(rows)}
    return sum(chances.values()) >= _WORTH_SHOWING


def _may_lead_on(context: Context, head: Suggestion) -> bool:
    """A search costs several keys' time, so there must be a sign of a set phrase first."""
    return (
        head.probability >= _LIKELY_HEAD
        and len(draft(context, _LIKELY_DRAFT, [head.word_id])) >= _LEAST_WORDS - 1
    )


def _expected_length(row: Suggestion) -> float:
    return row.probability * len(row.word)
