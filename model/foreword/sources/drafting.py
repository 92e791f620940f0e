"""Quick guesses at how a phrase goes on, from the n-grams and the writer's own text alone."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from foreword.context.context import Context
from foreword.writer.lexicon import Ids

_MOST_TOKENS = 6
_WORTH_A_FIRST_TOKEN, _WORTH_A_TOKEN = 0.2, 0.1
_REPEAT_CHANCES = (0.0, 0.15, 0.35, 0.55, 0.7, 0.8)
"""That the text goes on as it did before, by the number of tokens that match."""


def worth_checking(context: Context) -> list[str]:
    """A draft for the neural model. Its first token adds a third to a pass, and others less."""
    return draft(context, _WORTH_A_TOKEN) if draft(context, _WORTH_A_FIRST_TOKEN) else []


def draft(context: Context, least_chance: float, first: Sequence[int] = ()) -> list[str]:
    """The next words and commas as written, after any `first` ones, while all are likely enough."""
    forms, chance = [], 1.0
    for step, form in islice(_steps(context, first), _MOST_TOKENS):
        if (chance := chance * step) < least_chance or not (form == "," or form[0].isalpha()):
            break
        forms.append(form)
    return forms


def _steps(context: Context, first: Sequence[int]) -> Iterator[tuple[float, str]]:
    lexicon, own = context.lexicon, context.usage.window.text
    ids, history = [*context.before_ids, *first], [*context.history, *map(lexicon.token, first)]
    while True:
        length, place = _longest_repeat(own.ids, ids)
        chance, token = _best_successor(context, history)
        if _REPEAT_CHANCES[length] > chance:
            word_id = own.ids.item(place)
            yield _REPEAT_CHANCES[length], own.form(place)
        else:
            word_id = lexicon.find(token) or 0
            yield chance, lexicon.usual_form(word_id)
        ids.append(word_id)
        history.append(lexicon.token(word_id))


def _longest_repeat(text: Ids, latest: Sequence[int]) -> tuple[int, int]:
    """How many of the latest tokens the text also has in a row, and the last place after them."""
    found, places = (0, 0), np.flatnonzero(text[:-1] == latest[-1]) + 1
    for length in range(1, min(len(_REPEAT_CHANCES), len(latest))):
        if not len(places):
            break
        found = length, places.item(-1)
        places = places[text.take(places - length - 1, mode="clip") == latest[-length - 1]]
    return found


def _best_successor(context: Context, history: Sequence[str]) -> tuple[float, str]:
    best = 0.0, ""
    for model in context.models.models:
        for match in model.matches(history)[-1:]:
            if len(match.scores):
                place = match.scores.argmax()
                token = model.vocabulary.tokens[match.token_ids[place]]
                best = max(best, (match.scores.item(place), token))
    return best
