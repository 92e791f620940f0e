"""Tells when the latest text is in a language that the models lack, or is data."""

from foreword.learning.lexicon import Lexicon
from foreword.text.tokens import BOUNDARY, CODE, NUMBER

_RARE = 2e-5
_FIRST_OTHER_ALPHABET = "\u0370"


def looks_foreign(forms: list[str], ids: list[int], lexicon: Lexicon) -> bool:
    """Names prove nothing. Short foreign words are often rare English ones too, so rare words
    count once some others are wholly unknown.
    """
    known = strange = unknown = data = known_in_a_row = 0
    is_other_alphabet = False
    for previous, form, word_id in zip([BOUNDARY, *forms], forms, ids, strict=False):
        if form in (NUMBER, CODE):
            data += 1
        elif not form[0].isalpha():
            continue
        elif lexicon.unigram[word_id] >= _RARE:
            known, known_in_a_row = known + 1, known_in_a_row + 1
        elif form.islower() or previous == BOUNDARY or not form[0].isascii():
            strange, known_in_a_row = strange + 1, 0
            if word_id >= lexicon.n_known:
                unknown += 1
                is_other_alphabet |= len(form) > 1 and form[0] >= _FIRST_OTHER_ALPHABET
    if not known and (is_other_alphabet or unknown + data >= 8):
        return True
    return unknown >= 2 and strange > max(known, 2) and known_in_a_row < 5
