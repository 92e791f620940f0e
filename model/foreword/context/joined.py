"""Tells a word that is typed straight before another from one that the cursor merely stands in."""

from foreword.context.context import Context
from foreword.ngrams.vocabulary import prefix_range
from foreword.writer.lexicon import FAMILIAR
from foreword.writer.window import Statistic

_ONE_LETTER_WORDS = ("a", "i")
_LETTERS_MISSING = 2


def is_two_words(context: Context) -> bool:
    """For `bea‸day`, but not for `un‸able`, or for `impor‸ant` while a letter is put back."""
    lexicon, usage, rest = context.lexicon, context.usage, context.next_word

    def is_familiar(token: str, *, least: float, own_uses: int = 0) -> bool:
        if (word_id := lexicon.find(token)) is None:
            return False
        is_own = usage.window.statistic(Statistic.COUNT, word_id) > own_uses
        is_own |= bool(usage.counts.words[word_id]) or usage.is_listed(word_id)
        return is_own or (not lexicon.is_new(word_id) and lexicon.unigram[word_id] > least)

    # The word after the cursor is itself among the nearby ones.
    if not is_familiar(rest, least=FAMILIAR, own_uses=1):
        return False
    is_a_letter = len(rest) == 1 and rest not in _ONE_LETTER_WORDS
    if is_a_letter or is_familiar(context.prefix + rest, least=0):
        return False
    longest = len(context.prefix + rest) + _LETTERS_MISSING
    tokens = lexicon.vocabulary.tokens
    return len(context.prefix) < 2 or not any(
        token.endswith(rest, len(context.prefix))
        and len(token) <= longest
        and is_familiar(token, least=FAMILIAR)
        for token in tokens[slice(*prefix_range(tokens, context.prefix))]
    )
