"""The word lists' phrases and abbreviations, which are offered whole."""

import re
from collections.abc import Iterator
from functools import lru_cache

from foreword.context.context import Context
from foreword.ngrams.mixture import Mixture
from foreword.ngrams.vocabulary import prefix_range
from foreword.sources.source import Estimate
from foreword.sources.weights import LISTED_WORD
from foreword.surface.suggestion import Suggestion
from foreword.text.sentences import BLANK_LINE
from foreword.text.tokens import fold, leading_word, tokenize
from foreword.writer.lexicon import FAMILIAR
from foreword.writer.wordlists import MAX_PHRASE_LENGTH, WordList

_ALL_PHRASES = 0.01
"""Their probability together is no more than this, however many are listed."""
_MOST_MATCHES = 32
_WORTH_A_ROW = 0.03
_LETTERS_FOR_A_ROW = 3
_START_FOR_A_ROW = 8
"""After so many letters of a word, or characters of a phrase, it is listed however unlikely."""
_SURE = 0.5
_MISSING_CAPITAL = 0.3
_ABBREVIATION_IS_MEANT = 0.95
_EVERYDAY = 2e-5
"""In the bundled model `ad`, `doc` and `ill` are above this, and `asap`, `btw` and `sig` below."""
_WORD_START = re.compile(r"(?<![\w'’-])\w")
_SPACES = re.compile(r"\s+")


def with_listed(
    context: Context, estimate: Estimate, words: list[Suggestion], limit: int, *, automatic: bool
) -> list[Suggestion]:
    """The list of `words` with the phrases and the abbreviation that belong in it."""
    if not (context.usage.word_list.phrases or context.usage.word_list.abbreviations):
        return words
    rows = list(words)
    is_closed = automatic and not words
    phrases = listed_phrases(context, estimate, spares_a_word=is_closed)
    for n, phrase in enumerate(phrases[:limit]):
        place = sum(row.probability > phrase.probability for row in rows)
        rows.insert(place if n else min(place, max(limit - 1, 1)), phrase)
    if (expansion := _expansion(context)) and not (is_closed and _is_everyday(context)):
        rows.insert(automatic and _is_everyday(context), expansion)
    return _without_repeats(rows)[:limit]


def listed_phrases(
    context: Context, estimate: Estimate, *, spares_a_word: bool
) -> list[Suggestion]:
    """The rest of each phrase that the text before the cursor begins, likeliest first.

    Like a word, it takes the place of the letters typed, and need not have their case. If it
    `spares_a_word`, nothing is offered that would let a stray Tab rewrite a finished one.
    """
    if not (word_list := context.usage.word_list).phrases:
        return []
    leads = _leads(word_list, context.text[-MAX_PHRASE_LENGTH:])
    rows = [row for lead in leads for row in _continuations(context, estimate, lead)]
    rows = [row for row in rows if context.next_word not in tokenize(fold(row.word))]
    if spares_a_word and _frequency(context, context.prefix) > FAMILIAR:
        rows = [row for row in rows if _is_surely_unfinished(context, row)]
    return _without_repeats(sorted(rows, key=lambda row: -row.probability))


def listed_ghost(context: Context, estimate: Estimate) -> Suggestion | None:
    """The one of them that is sure enough to be ghost text, if any."""
    rows = listed_phrases(context, estimate, spares_a_word=True)
    sure = rows and rows[0].probability > _SURE and rows[0].word.startswith(context.typed)
    return rows[0] if sure else None


def is_abbreviation(context: Context) -> bool:
    """Whether the letters typed are one that goes first in the list, even unasked."""
    return _expansion(context) is not None and not _is_everyday(context)


def _expansion(context: Context) -> Suggestion | None:
    listed, typed = context.usage.word_list.abbreviations, context.typed.replace("’", "'")
    if text := listed.get(typed):
        return _row(context, text, _ABBREVIATION_IS_MEANT)
    if text := listed.get(typed[:1].lower() + typed[1:]):
        return _row(context, _capitalized(text), _ABBREVIATION_IS_MEANT)
    return None


@lru_cache(1)
def _leads(word_list: WordList, before: str) -> list[str]:
    """The ends of the text before the word that begin a phrase, and the empty one."""
    text = _SPACES.sub(" ", re.split(BLANK_LINE, before)[-1])
    ends = (text[match.start() :] for match in _WORD_START.finditer(text))
    return [*(end for end in ends if range(*prefix_range(word_list.phrase_keys, fold(end)))), ""]


def _continuations(context: Context, estimate: Estimate, lead: str) -> Iterator[Suggestion]:
    """Each one's chance is its prior, against that of writing the same start by accident."""
    word_list, typed = context.usage.word_list, context.typed
    start, end = prefix_range(word_list.phrase_keys, key := fold(written := lead + typed))
    if not written or not 0 < end - start <= _MOST_MATCHES:
        return
    prior = min(LISTED_WORD, _ALL_PHRASES / len(word_list.phrases))
    priors, fitting = (end - start) * prior, _share_of_prefix(context, estimate)
    is_called_for = len(typed) >= _LETTERS_FOR_A_ROW or len(written) >= _START_FOR_A_ROW
    for phrase in map(word_list.phrases.__getitem__, word_list.phrase_keys[start:end]):
        if lead:
            chance = prior / (priors + _chance_of(context.models, context.history, lead) * fitting)
        else:
            own, usual = _chances_of_word(context, estimate, fold(leading_word(phrase)))
            chance = min((own + priors) / (fitting + priors), 1) * prior / (priors + usual)
        if any(a.islower() and b.isupper() for a, b in zip(written, phrase, strict=False)):
            chance *= _MISSING_CAPITAL
        if len(phrase) > len(key) and (is_called_for or chance >= _WORTH_A_ROW):
            rest = phrase[len(key) - len(context.prefix) :]
            yield _row(context, _capitalized(rest) if typed[:1].isupper() else rest, chance)


def _share_of_prefix(context: Context, estimate: Estimate) -> float:
    """The chance that the word here starts with the letters typed."""
    if not context.prefix:
        return 1.0
    known = slice(*prefix_range(context.lexicon.vocabulary.tokens, context.prefix))
    new = context.lexicon.new_words.starting_with(context.prefix)
    return float(estimate.scores[known].sum() + estimate.scores[new].sum())


def _chances_of_word(context: Context, estimate: Estimate, token: str) -> tuple[float, float]:
    """That it comes here by all sources, and that it would from a writer who had no such phrase."""
    if (word_id := context.lexicon.find(token)) is None:
        return 0.0, 0.0
    own, general = (
        float(s[word_id : word_id + 1].sum()) for s in (estimate.scores, estimate.background)
    )
    return own, max(general, _frequency(context, token))


@lru_cache(8)
def _chance_of(models: Mixture, history: tuple[str, ...], last_words: str) -> float:
    """What the general model gave the words that the history ends in."""
    chance = 1.0
    for n in range(max(len(history) - len(tokenize(last_words)), 0), len(history)):
        if (word_id := models.vocabulary.find(history[n])) is None:
            return 0.0
        chance *= models.forecast(history[:n]).scores.item(word_id)
    return chance


def _is_surely_unfinished(context: Context, row: Suggestion) -> bool:
    return row.probability > _SURE and len(leading_word(row.word)) > len(context.typed)


def _is_everyday(context: Context) -> bool:
    return _frequency(context, context.prefix) > _EVERYDAY


def _frequency(context: Context, token: str) -> float:
    word_id = context.lexicon.vocabulary.find(token)
    return 0.0 if word_id is None else context.lexicon.unigram.item(word_id)


def _without_repeats(rows: list[Suggestion]) -> list[Suggestion]:
    first: dict[str, Suggestion] = {}
    for row in rows:
        first.setdefault(row.word, row)
    return list(first.values())


def _capitalized(text: str) -> str:
    """A form such as `iPhone` stays."""
    return text[0].upper() + text[1:] if leading_word(text).islower() else text


def _row(context: Context, text: str, chance: float) -> Suggestion:
    return Suggestion(text.replace("'", context.apostrophe), chance, False, context.lexicon.unknown)
