"""From the forms met in a corpus to a clean vocabulary."""

import fnmatch
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from foreword.build.cleaning import is_social
from foreword.build.grams import Floats, Ids, run_starts, sum_by
from foreword.build.settings import BuildSettings
from foreword.build.spelling import doubtful_words
from foreword.ngrams.file import MAX_VOCABULARY
from foreword.ngrams.vocabulary import Vocabulary
from foreword.text.files import read_text
from foreword.text.tokens import BOUNDARY, UNKNOWN, fold, is_word

# A word takes about six bytes of the file, so this leaves it mostly to longer n-grams.
_FILE_BYTES_PER_WORD = 30
_EXAMPLES = 8
_PRONOUN_I = re.compile(r"I(?:'|$)")


@dataclass(frozen=True)
class WordLists:
    reference: dict[str, str]
    """From each token to its listed form, the lower-case one where there are several."""
    blocked: re.Pattern[str]


@dataclass(frozen=True, eq=False)
class Lexicon:
    vocabulary: Vocabulary
    token_ids: Ids
    """[forms] The token that each form counts as."""
    dropped: dict[str, int]
    examples: dict[str, list[str]]


def read_word_lists(settings: BuildSettings) -> WordLists:
    words = sorted(word.replace("’", "'") for word in _read_words(settings.reference))
    blocked = (fnmatch.translate(fold(word)) for word in _read_words(settings.blocked))
    return WordLists(
        {fold(word): word for word in words if is_word(word)}, re.compile("|".join(blocked) or "$^")
    )


def choose_vocabulary(
    forms: Sequence[str], uses: Ids, min_count: int, lists: WordLists, settings: BuildSettings
) -> Lexicon:
    """`uses` is [2, forms]: all uses of each form, and those in mid-sentence."""
    numbers: dict[str, int] = {BOUNDARY: 0, UNKNOWN: 1}
    owners = np.array([numbers.setdefault(_shared_fold(f), len(numbers)) for f in forms], np.int32)
    tokens = list(numbers)
    counts = sum_by(owners, uses[0], len(tokens)).astype(np.int64)
    is_capital = np.array([form[0].isupper() for form in forms])
    mid_sentence = sum_by(owners, uses[1], len(tokens))
    capital_share = sum_by(owners, uses[1] * is_capital, len(tokens)) / np.maximum(mid_sentence, 1)

    reasons = _reasons_to_drop(tokens, counts, capital_share, min_count, lists, settings)
    staying = [t for n, t in enumerate(tokens) if n < 2 or (counts[n] and n not in reasons)]
    # A possessive is worth offering only where the corpus shows that it is used.
    unused = lists.reference.keys() - staying - set(settings.skipped_tokens)
    added = sorted((t for t in unused if not t.endswith("'s")), key=lambda t: (len(t), t))
    chosen = sorted(staying + added[: max(0, _room(settings) - len(staying))])

    usual = _usual_forms(forms, owners, uses, len(tokens))
    new_ids = np.full(len(tokens), chosen.index(UNKNOWN), np.int32)
    shown, shares = [], []
    for token_id, token in enumerate(chosen):
        number = numbers.get(token)
        if number is not None and mid_sentence[number]:
            form, share = forms[usual[number]], capital_share[number]
        else:
            opening = token if number is None or not counts[number] else forms[usual[number]]
            form = lists.reference.get(token) or _without_opening_capital(opening)
            share = form[0].isupper()
        shown.append("" if form == token else form)
        shares.append(share)
        if number is not None:
            new_ids[number] = token_id

    is_offerable = np.array(
        [is_word(t) or is_social(form or t) for t, form in zip(chosen, shown, strict=True)]
    )
    is_blocked = np.array([bool(lists.blocked.match(t.removesuffix("'s"))) for t in chosen])
    dropped = Counter(reasons.values())
    dropped["blocked words, kept as context only"] = int((is_offerable & is_blocked).sum())
    examples: dict[str, list[str]] = {}
    for number in sorted(reasons, key=lambda n: (-counts[n], tokens[n])):
        found = examples.setdefault(reasons[number], [])
        if len(found) < _EXAMPLES and not lists.blocked.match(tokens[number]):
            found.append(tokens[number])
    # Two digits are plenty, and compress far better.
    rounded = np.round(np.array(shares, np.float32), 2)
    vocabulary = Vocabulary(chosen, shown, is_offerable & ~is_blocked, rounded)
    return Lexicon(vocabulary, new_ids[owners], dict(+dropped), examples)


def _reasons_to_drop(
    tokens: Sequence[str],
    counts: Ids,
    capital_share: Floats,
    min_count: int,
    lists: WordLists,
    settings: BuildSettings,
) -> dict[int, str]:
    """By place in `tokens`, why each one that is left out counts as UNKNOWN."""
    reasons = {}
    if lists.reference:
        reasons = doubtful_words(tokens, counts, capital_share, lists.reference.keys())
    for number in np.flatnonzero((counts > 0) & (counts < min_count)).tolist():
        if number >= 2 and tokens[number] not in lists.reference:
            reasons[number] = f"words used fewer than {min_count} times"
    staying = [n for n in np.flatnonzero(counts).tolist() if n >= 2 and n not in reasons]
    if len(staying) > (room := _room(settings) - 2):
        staying.sort(key=lambda n: (-counts[n], tokens[n]))
        reasons |= dict.fromkeys(staying[room:], "rare words that there was no room for")
    return reasons


def _room(settings: BuildSettings) -> int:
    fitting = settings.max_size // _FILE_BYTES_PER_WORD if settings.max_size else MAX_VOCABULARY
    return min(max(fitting, 2), MAX_VOCABULARY)


def _usual_forms(forms: Sequence[str], owners: Ids, uses: Ids, size: int) -> Ids:
    """[size] Each token's form with the most uses in mid-sentence, then with the most in all."""
    alphabetical = np.array(sorted(range(len(forms)), key=forms.__getitem__, reverse=True))
    order = alphabetical[np.lexsort((*-uses[:, alphabetical], owners[alphabetical]))]
    best = order[run_starts(owners[order])]
    usual = np.zeros(size, np.intp)
    usual[owners[best]] = best
    return usual


def _without_opening_capital(form: str) -> str:
    """For a word seen only at sentences' starts: `Thanks` loses its capital, `NASA` does not."""
    is_plain = form[1:] == form[1:].lower() and not _PRONOUN_I.match(form)
    return form.replace("İ", "i").lower() if is_plain else form


def _shared_fold(form: str) -> str:
    """The folded form, as the same object where they are equal, which saves memory."""
    token = fold(form)
    return form if token == form else token


def _read_words(paths: Sequence[Path]) -> list[str]:
    lines = (line.strip() for path in paths for line in read_text(path).splitlines())
    return [line for line in lines if line and not line.startswith("#")]
