"""What may be offered: listed words always, and blocked words and punctuation never."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from foreword.context.context import Context
from foreword.sources import weights
from foreword.sources.source import Estimate, Opinion, added_share
from foreword.text.elision import VOWELS
from foreword.writer.lexicon import Ids, Lexicon
from foreword.writer.wordlists import WordList

_VOWELS = list(map(ord, VOWELS))


class WordListSource:
    name = "lists"

    def __init__(self) -> None:
        self._ids = lru_cache(1)(_ids)

    def consult(self, context: Context, earlier: Estimate) -> Opinion:
        lexicon = context.lexicon
        added, blocked = self._ids(context.usage.word_list, lexicon)
        scores = np.empty(len(lexicon), np.float32)
        scores[: len(earlier.scores)], scores[len(earlier.scores) :] = earlier.scores, 0
        # What the models never offer keeps only what the writer's own use gave it.
        never = lexicon.never_offered
        scores[never] = np.maximum(scores[never] - earlier.background[never], 0)
        scores[added] += weights.LISTED_WORD
        scores[blocked] = 0
        punctuation = float(scores[lexicon.marks].sum())
        comma = 0.0 if (comma_id := lexicon.find(",")) is None else scores.item(comma_id)
        marks = {",": comma, ".": scores.item(lexicon.boundary) * weights.FULL_STOP}
        scores[lexicon.marks] = 0
        scores[lexicon.new] *= lexicon.is_word[lexicon.new]
        if context.elision:
            scores *= np.isin(lexicon.initial[: len(scores)], _VOWELS, kind="table")
        estimate = replace(earlier, scores=scores, punctuation=punctuation, marks=marks)
        return Opinion(estimate, shares=lambda i: {"document": added_share(i, earlier, estimate)})


def _ids(word_list: WordList, lexicon: Lexicon) -> list[Ids]:
    found = (
        [lexicon.find(token) for token in part] for part in (word_list.added, word_list.blocked)
    )
    return [np.array([i for i in ids if i is not None], np.intp) for ids in found]
