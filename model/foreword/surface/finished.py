"""Whether to leave the typed letters alone, because they are probably a whole word.

A list that shows there lets a stray Tab, Enter or click rewrite the word. So the risk is weighed
against the keys that the list can be expected to save.
"""

import re
from collections.abc import Sequence

from foreword.context.context import Context
from foreword.surface.suggestion import Suggestion
from foreword.writer.lexicon import FAMILIAR

# Chosen on blogs, design documents and news, for a list at about 1.5% of finished words.
_PROBABLY_FINISHED = 0.3
_KEYS_PER_RISK = 5.5
_UNKNOWN_IS_FINISHED = 0.02
_KEYS_OF_A_CORRECTION = 2
_LEAST_KEYS = 0.05
N_SEEN = 5
_CELL_START = re.compile(r"(?:\| *|\S\t+)\Z")
_ITEM_START = re.compile(r"^[ \t]*(?:[-*+•]|\d+[.)]) (?:\[.\] )?\Z", re.MULTILINE)


def is_finished(
    context: Context,
    suggestions: Sequence[Suggestion],
    whole_chance: float,
    other_chance: float,
) -> bool:
    """The chances are that the letters are a whole known word, and that they start no other."""
    typed = context.typed
    if whole_chance >= _PROBABLY_FINISHED or typed.endswith(("s'", "s’")):
        return True
    if _may_stand_alone(context):
        word_id = context.lexicon.find(context.prefix)
        if word_id is not None and context.lexicon.unigram[word_id] > FAMILIAR:
            return True
    saved = sum(
        s.probability
        * max(len(s.word) - len(typed) - 1, _KEYS_OF_A_CORRECTION * s.is_correction, _LEAST_KEYS)
        for s in suggestions[:N_SEEN]
    )
    return _KEYS_PER_RISK * (whole_chance + _UNKNOWN_IS_FINISHED * other_chance) >= saved


def _may_stand_alone(context: Context) -> bool:
    """The models expect sentences, whereas an item or a cell is often a single word."""
    typed, before = context.typed, context.text[-24:]
    if _CELL_START.search(before):
        return True
    is_item = typed.islower() or _ITEM_START.search(before) is not None
    return context.starts_sentence and is_item and len(typed) > 2
