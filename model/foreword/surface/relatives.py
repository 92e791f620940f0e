"""The forms that are offered beside a word: its compound, its other case and its possessive."""

from dataclasses import replace

from foreword.context.context import Context, is_shouted
from foreword.languages import ENGLISH
from foreword.sources.source import Estimate
from foreword.surface.casing import has_unsettled_case
from foreword.surface.suggestion import Suggestion
from foreword.text.tokens import HYPHEN, fold

_COMPOUND_IS_OFFERED = 0.3
_COMPOUND_GOES_FIRST = 0.7
"""Shares of the word's uses."""
_POSSESSIVE_CHANCE = 0.9


def with_relatives(context: Context, estimate: Estimate, head: Suggestion) -> list[Suggestion]:
    typed, token = context.typed, context.lexicon.token(head.word_id)
    ending, share = compound_ending(context, head)
    if ending and share >= _COMPOUND_IS_OFFERED:
        word = head.word + ending
        # An acronym is in capitals without shouting, as in `GPU-based`.
        if is_shouted(typed) and not context.usage.cases(head.word_id)[1]:
            word = word.upper()
        compound = replace(head, word=word, probability=head.probability * share)
        return [compound, head] if share > _COMPOUND_GOES_FIRST else [head, compound]
    if typed.islower() and head.word.istitle() and has_unsettled_case(context, head.word_id):
        return [head, replace(head, word=head.word.lower())]
    is_possessive = token.endswith("'s") and len(head.word) > len(typed) + 2
    if is_possessive and _is_unmet(context, estimate, token[:-2]):
        return [replace(head, word=head.word[:-2]), head]
    return [head]


def possessive(context: Context, estimate: Estimate) -> list[Suggestion]:
    """`Varnholt's` for `Varnholt'`, though neither the models nor the text hold that form."""
    typed, prefix, usage = context.typed, context.prefix, context.usage
    if context.models.language is not ENGLISH:
        return []
    if not prefix.endswith("'") or prefix.endswith("s'") or f"{prefix}s" in usage.word_list.blocked:
        return []
    word_id = usage.lexicon.find(prefix[:-1])
    if word_id is None or not estimate.has_chance(word_id):
        return []
    is_name = not typed.islower() or usage.is_repeated(word_id) or usage.lexicon.is_new(word_id)
    return [Suggestion(f"{typed}s", _POSSESSIVE_CHANCE, False, word_id)] if is_name else []


def compound_ending(context: Context, head: Suggestion) -> tuple[str, float]:
    """What the writer joins to the word with a hyphen, and after what share of its uses."""
    ending, share = context.usage.window.compound_ending(head.word_id)
    whole = fold(head.word + ending)
    if not context.usage.word_list.blocked.isdisjoint([whole, *whole.split(HYPHEN)]):
        return "", 0.0
    return ending.replace("'", context.apostrophe), share


def _is_unmet(context: Context, estimate: Estimate, token: str) -> bool:
    is_known = context.lexicon.vocabulary.find(token) is not None
    if is_known or token in context.usage.word_list.blocked:
        return False
    return not estimate.has_chance(context.lexicon.find(token))
