"""Gives exactly what `shared_prose` gives, but spares most plain text the rules about secrets.

Each rule starts with a quick look for its hints, and changes nothing without one. Here the same
hints are sought in many passages at once, and only a passage that has one is put to the rules.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

import numpy as np

from foreword.build.grams import Mask
from foreword.build.scanning import Haystack, Needles, batches
from foreword.document.passage import AT_START
from foreword.document.sharing import passage_texts, share_passage, shared_prose
from foreword.markup import Markup, plain
from foreword.text import credentials, secrets

# Short documents of this much text make one batch of passages, with room to spare.
_DOCUMENTS_CHARACTERS = 200_000
# `Markup.read` changes line ends and drops a byte-order mark.
_REWRITTEN = Needles([b"\r", "\ufeff".encode()])
_QUOTE_MARK = Needles([b">"])
_RUN_SHAPES = Needles(secrets.HINTS_OF_A_RUN)
_VALUE_SHAPES = Needles(secrets.HINTS_OF_A_VALUE)
_LABELS = Needles(map(str.encode, secrets.HINTS_OF_A_LABEL))
_KEYS = Needles(map(str.encode, secrets.HINTS_OF_A_KEY))
_SIGNS = Needles(map(str.encode, secrets.SIGNS_AFTER_A_KEY))
_MENTION_PARTS = Needles(map(str.encode, credentials.HINTS_WITHIN))
_MENTION_WORDS = Needles(credentials.HINTS)
_FIRST_WORDS = Needles(credentials.FIRST_WORDS)
_LITTLE_WORDS = Needles(credentials.LITTLE_WORDS.encode().split())


def shared_texts(texts: Iterable[str], public: bool) -> Iterator[str]:
    """What a model may learn of each of many plain documents."""
    for batch in batches(texts, _DOCUMENTS_CHARACTERS):
        documents = [list(passage_texts([text])) for text in batch]
        sifted = _sifted(chain.from_iterable(documents), public)
        for passages in documents:
            yield "".join(_shared(islice(sifted, len(passages)), public))


def shared_blocks(blocks: Iterable[str], markup: Markup, public: bool) -> Iterator[str]:
    """What a model may learn of each passage of one long document."""
    if markup is not Markup.PLAIN:
        return shared_prose(blocks, markup, public=public)
    return _shared(_sifted(passage_texts(blocks), public), public)


def _shared(sifted: Iterable[tuple[str, str | None]], public: bool) -> Iterator[str]:
    state = AT_START
    for text, prose in sifted:
        if prose is None or state.secrecy != AT_START.secrecy:
            prose, state = share_passage(text, Markup.PLAIN, state, public)
        yield prose


def _sifted(passages: Iterable[str], public: bool) -> Iterator[tuple[str, str | None]]:
    for batch in batches(passages):
        yield from zip(batch, _sift(batch, public), strict=True)


def _sift(passages: Sequence[str], public: bool) -> list[str | None]:
    """What each passage shares if no earlier one bears on it. None leaves it to the plain path."""
    shapes = Haystack(list(map(secrets.shape_of, passages)))
    lower = Haystack([credentials.lower_in_place(p).encode(errors="replace") for p in passages])
    has_run, has_value = shapes.holding(_RUN_SHAPES, _VALUE_SHAPES)
    is_hard, has_label, has_key, has_sign, has_part, has_quote = lower.holding(
        _REWRITTEN, _LABELS, _KEYS, _SIGNS, _MENTION_PARTS, _QUOTE_MARK
    )
    for n in _places(has_quote):
        is_hard[n] |= plain.has_quotes(passages[n])
    for n in _places(has_label | (has_key & has_sign)):
        is_hard[n] |= any(secrets.labelled_values(passages[n]))
    for n in _places(has_run):
        is_hard[n] |= any(secrets.random_runs(passages[n]))
    sifted: list[str | None] = list(passages)
    if not public:
        is_hard[list(_mentioning(passages, lower, has_part))] = True
        for n in _places(has_value & ~is_hard):
            sifted[n] = secrets.hide_hinted_values(passages[n])
    for n in _places(is_hard):
        sifted[n] = None
    return sifted


def _mentioning(passages: Sequence[str], lower: Haystack, has_part: Mask) -> Iterator[int]:
    starts, lengths, keys = lower.words()
    starts_phrase = (lengths >= credentials.LEAST_LETTERS) & (lengths <= credentials.MOST_LETTERS)
    starts_phrase[_LITTLE_WORDS.among(keys)] = False
    for _ in range(credentials.PHRASE_WORDS - 1):
        starts_phrase = starts_phrase[1:] & starts_phrase[:-1]
    is_doubtful = has_part | lower.texts_at(starts[starts_phrase.nonzero()])
    yield from (n for n in _places(is_doubtful) if credentials.find_mentions(passages[n]))
    # In the others, a mention can only start at a word.
    firsts = _FIRST_WORDS.among(keys)
    has_word = lower.texts_at(starts[firsts[_MENTION_WORDS.among(keys[firsts])]])
    match = credentials.mention_pattern().match
    for n, start in lower.locate(starts[firsts], has_word & ~is_doubtful):
        if match(passages[n], start):
            yield n


def _places(mask: Mask) -> list[int]:
    return np.flatnonzero(mask).tolist()
