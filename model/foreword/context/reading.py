"""Makes a Context of the writer's focus, or of another Context and a further word."""

import re
from functools import cache, lru_cache
from math import inf
from time import monotonic
from typing import Any

from foreword.context.context import Case, Context, is_shouted
from foreword.context.language import SURELY_FOREIGN, LanguageJudge
from foreword.document.passage import Passage
from foreword.languages import Language
from foreword.ngrams.model import MAX_ORDER
from foreword.text.elision import leading_elision
from foreword.text.sentences import starts_sentence
from foreword.text.tokens import BOUNDARY, fold, tokenize
from foreword.writer.focus import View
from foreword.writer.lexicon import Lexicon
from foreword.writer.usage import Usage
from foreword.writer.writer import Focus

_N_TOKENS = 24
_STRAIGHT_APOSTROPHE = re.compile(r"'(?<=\w')\w")


class ContextReader:
    def __init__(self) -> None:
        self._judge_for = cache(LanguageJudge)
        self._last: Context | None = None
        self._elided: Context | None = None
        self._curly_lead_in = lru_cache(1)(_curly_lead_in)

    def read(self, focus: Focus) -> Context:
        view, usage, language, after, markup, lead_in = focus
        if not self._last or self._last.usage is not usage or self._last.language is not language:
            self._elided = None
            self._last = Context(
                **self._fields_of(usage, language),
                after=tuple(after[:_N_TOKENS]),
                next_word=view.cursor.next_word,
                language=language,
                apostrophe=self._apostrophe(view),
                passages=view.preceding,
                text=view.cursor.before,
                markup=markup,
                lead_in=lead_in,
            )
        context, typed, case = self._last, view.cursor.typed, Case.ANY
        if elision := _elision_in(typed, usage.lexicon):
            context, typed = self._after_elision(context, elision), typed[len(elision) :]
        if typed and not context.starts_sentence and not is_shouted(typed):
            case = Case.CAPITAL if typed[0].isupper() else Case.LOWER
        return context._replace(
            touches_word=view.cursor.touches_word,
            typed=typed,
            prefix=fold(typed),
            case=case,
            asked_at=monotonic(),
        )

    def followed_by(self, context: Context, word: str) -> Context:
        """The context after `word` and a space have taken the place of the typed letters.

        A mark takes the place of the space before them too.
        """
        text = context.text if word[0].isalnum() else context.text.removesuffix(" ")
        return context._replace(
            **self._fields_of(context.usage.followed_by(tokenize(word)), context.language),
            text=f"{text}{word} ",
            is_draft=True,
            needs_space=True,
            elision="",
            typed="",
            prefix="",
            case=Case.ANY,
        )

    def _after_elision(self, context: Context, elision: str) -> Context:
        if not self._elided or self._elided.elision != elision:
            usage = context.usage.followed_by([elision.replace("’", "'")])
            self._elided = context._replace(
                **self._fields_of(usage, context.language),
                text=context.text + elision,
                apostrophe=elision[-1],
                elision=elision,
            )
        return self._elided

    def _fields_of(self, usage: Usage, language: Language) -> dict[str, Any]:
        """Those that follow from the tokens before the cursor."""
        before = usage.nearby.latest(_N_TOKENS)
        ids = tuple(usage.nearby.ids[-len(before) :].tolist())
        models = usage.lexicon.models
        log_odds = self._judge_for(models).log_odds(before) if language is models.language else -inf
        return {
            "usage": usage,
            "before": before,
            "before_ids": ids,
            "history": _history(usage, before, ids, mends=log_odds >= SURELY_FOREIGN),
            "starts_sentence": starts_sentence(before),
            "is_in_name": before[-1].istitle() and before[-2:-1] != (BOUNDARY,),
            "language_log_odds": log_odds,
        }

    def _apostrophe(self, view: View) -> str:
        others = self._curly_lead_in(view.preceding + view.following)
        return "’" if others + _curly_lead(view.cursor.before + view.cursor.after) > 0 else "'"


def _elision_in(typed: str, lexicon: Lexicon) -> str:
    """Unless the models know it as one, it may also start a word: `Nell's`, `d'Artagnan`."""
    elision = leading_elision(typed)
    if not elision or lexicon.vocabulary.find(fold(elision)) is not None:
        return elision
    return "" if typed == elision or lexicon.has_word_starting_with(fold(typed)) else elision


def _history(
    usage: Usage, before: tuple[str, ...], ids: tuple[int, ...], *, mends: bool
) -> tuple[str, ...]:
    # Twice the longest context, since a model may skip articles.
    history = []
    for place in range(max(len(before) - 2 * MAX_ORDER, 0), len(before)):
        form, word_id = before[place], ids[place]
        token = usage.lexicon.token(word_id)
        if mends and usage.lexicon.is_new(word_id) and form[0].isalpha():
            is_name = usage.is_repeated(word_id) or usage.is_listed(word_id)
            is_name |= not form.replace("'", "").isalpha()
            is_name |= not form.islower() and before[place - 1] != BOUNDARY
            token = usage.speller.stand_in(token, is_name=is_name)
        history.append(token)
    return tuple(history)


def _curly_lead_in(passages: tuple[Passage, ...]) -> int:
    return sum(_curly_lead(passage.prose or "") for passage in passages)


def _curly_lead(text: str) -> int:
    """Curly double quotes count for a little, which decides until there is an apostrophe."""
    return 100 * (text.count("’") - len(_STRAIGHT_APOSTROPHE.findall(text))) + ("“" in text)
