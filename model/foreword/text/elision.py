"""Words that drop their last vowel and lean on the next word, as in `l'abbaye`."""

from foreword.languages import of_all_languages

ELISIONS = of_all_languages("elisions")
VOWELS = of_all_languages("elided_before")
"""The letters that may follow one."""
_FIXED = of_all_languages("fixed")


def leading_elision(fragment: str) -> str:
    """The `l'` of `l'`, `l'a` or `l'abbaye`, as written, or else ""."""
    head, apostrophe, rest = fragment.replace("’", "'").lower().partition("'")
    is_elided = head + apostrophe in ELISIONS and (not rest or rest[0] in VOWELS)
    return fragment[: len(head) + 1] if is_elided else ""


def split_elision(word: str) -> tuple[str, ...]:
    """Set forms such as `c'est` stay whole, and so do names such as `D'Angelo`."""
    elision = leading_elision(word)
    is_name = len(elision) == 2 and word[:3].isupper() and not word.isupper()
    if elision in ("", word) or is_name or word.replace("’", "'").lower() in _FIXED:
        return (word,)
    return elision, word[len(elision) :]
