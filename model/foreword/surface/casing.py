"""Writes words in the writer's case and apostrophe."""

import re

from foreword.context.context import Context, is_shouted
from foreword.languages import Language

_ALWAYS_CAPITAL = 0.85
_EVERYDAY = 3e-5
_SHOUTED = 1e-4
_FINAL_SIGMA = re.compile(r"σ\b")


def written_form(context: Context, word_id: int, capital_chance: float) -> str | None:
    """`capital_chance` counts only before any letter is typed. None if the case cannot fit."""
    typed, form = context.typed, context.lexicon.token(word_id)
    if _needs_capital(context, word_id, capital_chance):
        form = _capital_form(context, word_id)
    if not form.isascii():
        form = _FINAL_SIGMA.sub("ς", form)
    if "'" in form:
        form = form.replace("'", next((c for c in typed if c in "'’ʼ"), context.apostrophe))
    if typed == typed.upper() and _follows_shouting(context):
        return form.upper()
    if typed[1:] == typed[1:].lower() or form.startswith(typed):
        return form
    if is_shouted(typed):
        return form.upper()
    # `toB` starts an identifier and not `tobacco`, whereas `THe` is a slow Shift finger.
    return None if typed[0].islower() else form


def _needs_capital(context: Context, word_id: int, capital_chance: float) -> bool:
    lexicon, typed = context.lexicon, context.typed
    token = lexicon.token(word_id)
    is_asked_for = typed[0].isupper() if typed else context.starts_sentence
    listed = context.usage.word_list.added.get(token)
    # Listing the name `Will` must not cost the writer `will`.
    if listed and lexicon.unigram[word_id] < _EVERYDAY:
        return is_asked_for or listed != token
    if lexicon.is_new(word_id):
        if not context.usage.has_lower_form(word_id):
            is_derived = _is_derived(context, token) and has_unsettled_case(context, word_id)
            return is_asked_for or not is_derived
        if "_" in token:
            return False
    if is_asked_for:
        return True
    if typed:
        return _is_never_lower(context, word_id)
    # Only a thing can be `an apple`, while `Apple` alone is more often the name.
    if (
        context.history[-1] in context.language.words("determiners")
        and not context.usage.cases(word_id)[1]
    ):
        return capital_chance > 0.5 and lexicon.capital_share[word_id] >= _ALWAYS_CAPITAL
    return capital_chance > 0.5


def has_unsettled_case(context: Context, word_id: int) -> bool:
    """Whether a new word was met only at the start of sentences, where any word has a capital."""
    usage = context.usage
    if not usage.lexicon.is_new(word_id) or any(usage.cases(word_id)) or usage.is_listed(word_id):
        return False
    return _capital_form(context, word_id)[1:].islower()


def _is_never_lower(context: Context, word_id: int) -> bool:
    """True for `London` and `GitHub`, which are put right, but not for `May` or `US`."""
    lexicon = context.lexicon
    if not lexicon.is_new(word_id) and lexicon.capital_share[word_id] < _ALWAYS_CAPITAL:
        usual = lexicon.vocabulary.forms[word_id]
        if not usual or usual.istitle() or usual.isupper():
            return False
    lower, capital = context.usage.cases(word_id)
    return capital > lower or (not lexicon.is_new(word_id) and not lower)


def _follows_shouting(context: Context) -> bool:
    """Everyday words in capitals are shouted, while rarer ones are acronyms."""
    if len(context.before) < 2 or not all(map(str.isupper, last := context.before[-2:])):
        return False
    return (
        is_shouted(last[0])
        and context.lexicon.unigram.take(context.before_ids[-2:]).min() > _SHOUTED
    )


def _capital_form(context: Context, word_id: int) -> str:
    lexicon = context.lexicon
    token, usual = lexicon.token(word_id), lexicon.usual_form(word_id)
    fallback = usual if usual != token else _capitalized(token, context.language)
    listed = context.usage.word_list.added.get(token, token)
    # Listing `IT` must not cost the writer a sentence's first `It`.
    if listed != token and not (context.starts_sentence and lexicon.unigram[word_id] > _EVERYDAY):
        return listed
    # An everyday word in capitals was shouted, while a rare one is an acronym.
    if lexicon.unigram[word_id] > _EVERYDAY:
        return fallback
    return context.usage.capital_form(word_id) or fallback


def _is_derived(context: Context, token: str) -> bool:
    return any(re.search(f"...{ending}s?$", token) for ending in context.language.words("endings"))


def _capitalized(token: str, language: Language) -> str:
    if token[:2] in language.words("digraphs"):
        return token[:2].upper() + token[2:]
    return token[0].title() + token[1:]
