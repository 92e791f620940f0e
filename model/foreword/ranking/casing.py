"""Reads the case of what is typed, and writes words in the writer's case and apostrophe."""

import re

from foreword.ranking.evidence import Case, Evidence

_ALWAYS_CAPITAL = 0.85
_EVERYDAY = 3e-5
_FINAL_SIGMA = re.compile(r"σ\b")


def typed_case(evidence: Evidence, typed: str) -> Case:
    if not typed or evidence.starts_sentence or is_shouted(typed):
        return Case.ANY
    return Case.CAPITAL if typed[0].isupper() else Case.LOWER


def is_shouted(typed: str) -> bool:
    return typed.isupper() and sum(map(str.isupper, typed)) > 1


def written_form(evidence: Evidence, word_id: int, typed: str, capital_chance: float) -> str:
    """`capital_chance` counts only before any letter is typed."""
    lexicon = evidence.lexicon
    token = lexicon.token(word_id)
    listed = evidence.knowledge.word_list.added.get(token)
    if typed[:1].isupper():
        has_capital = True
    elif listed:
        has_capital = listed != token or (not typed and evidence.starts_sentence)
    elif typed:
        has_capital = _is_never_lower(evidence, word_id)
    else:
        has_capital = capital_chance > 0.5 or evidence.starts_sentence
    form = token
    if has_capital:
        form = listed if listed and listed != token else _capital_form(evidence, word_id)
    if not form.isascii():
        form = _FINAL_SIGMA.sub("ς", form)
    if "'" in form:
        form = form.replace("'", next((c for c in typed if c in "'’ʼ"), evidence.apostrophe))
    if typed[1:] == typed[1:].lower() or form.startswith(typed):
        return form
    if is_shouted(typed):
        return form.upper()
    # Capitals inside the fragment are deliberate, as in `McD` or `parseH`.
    return typed + form[len(typed) :] if form.lower().startswith(typed.lower()) else form


def _is_never_lower(evidence: Evidence, word_id: int) -> bool:
    """True for `London` and `GitHub`, which are put right, but not for `May` or `US`."""
    lexicon = evidence.lexicon
    if word_id < lexicon.n_known and lexicon.capital_share[word_id] < _ALWAYS_CAPITAL:
        usual = lexicon.vocabulary.forms[word_id]
        if not usual or usual.istitle() or usual.isupper():
            return False
    lower, capital = evidence.cases(word_id)
    return capital > lower or (word_id < lexicon.n_known and not lower)


def _capital_form(evidence: Evidence, word_id: int) -> str:
    lexicon, counts = evidence.lexicon, evidence.knowledge.memory.counts
    token, usual = lexicon.token(word_id), lexicon.usual_form(word_id)
    fallback = usual if usual != token else _capitalized(token)
    # An everyday word in capitals was shouted, while a rare one is an acronym.
    if lexicon.unigram[word_id] > _EVERYDAY or not evidence.window:
        return fallback
    if nearby := evidence.window.last_capital_form(word_id):
        return nearby
    used = [
        f for f in lexicon.forms_of.get(word_id, ()) if counts.forms[f] and lexicon.has_capital[f]
    ]
    return max(((counts.forms[f], lexicon.forms[f]) for f in used), default=(0, fallback))[1]


def _capitalized(token: str) -> str:
    return token[0].title() + token[1:]
