"""Reading a model in the ARPA text format, as KenLM and SRILM write it."""

import math
import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from foreword.build.arpa_export import SENTENCE_END, Section
from foreword.build.grams import Ids, number_rows
from foreword.build.packing import join_parts, make_part
from foreword.build.settings import BuildSettings
from foreword.build.streams import read_blocks
from foreword.build.word_lists import read_word_lists
from foreword.errors import ForewordError
from foreword.ngrams.file import MAX_NGRAMS, MAX_VOCABULARY, MAX_WEIGHT
from foreword.ngrams.model import MAX_ORDER, Level, NgramModel
from foreword.ngrams.vocabulary import Vocabulary
from foreword.text.tokens import BOUNDARY, UNKNOWN, fold, is_word

_COUNT = re.compile(r"ngram\s+(\d)\s*=\s*(\d{1,12})")
# As in KenLM, any other white space is part of a word.
_SPACES = " \t\r"
_FIELD = re.compile(f"[^{_SPACES}]+")
_UNLISTED_SCORE = 1e-10
_MAX_LOG_WEIGHT = math.log10(MAX_WEIGHT) - 0.01


def import_arpa(path: Path, settings: BuildSettings) -> NgramModel:
    """Of the settings, only `bits`, `blocked` and `language` apply.

    Where words differ only in case, the likeliest stands for them, and the others are left out.
    """
    words, sections = _parse(path)
    scores = sections[0].scores
    best: dict[str, int] = {}
    for place in np.argsort(scores, kind="stable").tolist():
        best[fold(words[place])] = place
    # Foreword has one token for both ends of a sentence: <s> in contexts, </s> as a successor.
    start, end = best.pop(BOUNDARY, -1), best.pop(SENTENCE_END, -1)
    tokens = sorted({*best, BOUNDARY, UNKNOWN})
    places = np.array([end if token == BOUNDARY else best.get(token, -1) for token in tokens])
    successor_ids = np.full(len(words) + 1, -1, np.int32)
    successor_ids[places] = np.arange(len(tokens))
    context_ids = successor_ids.copy()
    context_ids[end] = -1
    context_ids[start] = tokens.index(BOUNDARY)

    lists = read_word_lists(settings)
    shown = [
        words[place] if is_word(token) else token
        for token, place in zip(tokens, places, strict=True)
    ]
    vocabulary = Vocabulary(
        tokens,
        ["" if form == token else form for token, form in zip(tokens, shown, strict=True)],
        np.array([is_word(token) and not lists.blocks(token) for token in tokens]),
        np.array([form[0].isupper() for form in shown], np.float32),
    )
    bits = settings.bits or 16
    levels = _levels(sections, context_ids, successor_ids, bits)
    unigram = np.append(scores, _UNLISTED_SCORE)[places].astype(np.float32)
    facts = {"order": len(sections), "smoothing": "imported", "bits": bits, "probabilities": True}
    if folded := len(words) - len(best) - (start >= 0) - (end >= 0):
        facts["dropped"] = {"words that differ from a likelier one only in case": folded}
    return NgramModel(vocabulary, unigram, levels, settings.tag | facts)


def _levels(
    sections: Sequence[Section], context_ids: Ids, successor_ids: Ids, bits: int
) -> list[Level]:
    # A context is anything with a successor or a weight; its tokens are listed nearest first.
    histories, usable = [], []
    for lower, section in pairwise(sections):
        history = context_ids[np.vstack([section.words[:, :-1], lower.words])[:, ::-1]]
        wanted = np.append(successor_ids[section.words[:, -1]] >= 0, lower.weights != 1)
        usable.append(wanted & (history >= 0).all(axis=1))
        histories.append(history[usable[-1]])

    levels: list[Level] = []
    nodes: list[Ids] = [np.zeros(len(history), np.int64) for history in histories]
    for n, (lower, section) in enumerate(pairwise(sections)):
        # The longer contexts' nearest tokens need a place in this order too.
        parents = np.concatenate(nodes[n:])
        tokens = np.concatenate([history[:, n] for history in histories[n:]])
        numbers, firsts = number_rows([parents, tokens])
        nodes[n:] = np.split(numbers, np.cumsum([len(node) for node in nodes[n:-1]], dtype=int))
        is_gram, has_weight = np.split(usable[n], [len(section.words)])
        contexts, weighted = np.split(nodes[n], [is_gram.sum()])
        weights = np.ones(len(firsts))
        weights[weighted] = lower.weights[has_weight]
        successors = successor_ids[section.words[is_gram, -1]]
        _, grams = number_rows([contexts, successors])
        part = make_part(
            len(levels[-1].context_tokens) if levels else 1,
            parents[firsts],
            tokens[firsts],
            weights,
            contexts[grams],
            successors[grams],
            section.scores[is_gram][grams],
        )
        levels.append(join_parts([part], n + 2, bits, nested=False))
    return levels


def _parse(path: Path) -> tuple[list[str], list[Section]]:
    lines = _Lines(path)
    if not any(line == "\\data\\" for line in lines):
        raise ForewordError(f"{path} is not an ARPA model: it has no \\data\\ line")
    sizes: list[int] = []
    while (match := _COUNT.fullmatch(line := lines.next())) and int(match[1]) == len(sizes) + 1:
        sizes.append(int(match[2]))
    if not sizes or not sizes[0]:
        raise lines.error("expected the number of unigrams, as in `ngram 1=100`")
    if len(sizes) > MAX_ORDER or sizes[0] > MAX_VOCABULARY - 2 or sum(sizes) > MAX_NGRAMS:
        raise ForewordError(
            f"{path} is too large: the limits are order {MAX_ORDER}, "
            f"{MAX_VOCABULARY:,} words and {MAX_NGRAMS:,} n-grams"
        )
    places: dict[str, int] = {}
    sections = []
    for order, size in enumerate(sizes, 1):
        if line != f"\\{order}-grams:":
            raise lines.error(f"expected \\{order}-grams:")
        sections.append(_parse_section(lines, order, size, places))
        line = lines.next()
    if line != "\\end\\":
        raise lines.error("expected \\end\\")
    return list(places), sections


def _parse_section(lines: "_Lines", order: int, size: int, places: dict[str, int]) -> Section:
    # The arrays grow with what is read, so a false count allocates nothing.
    words, numbers = array("i"), array("d")
    for row in range(size):
        score, *fields = _FIELD.findall(lines.next())
        try:
            weight = float(fields.pop()) if len(fields) == order + 1 else 0.0
            numbers.extend((float(score), weight))
            if len(fields) != order or not (numbers[-2] <= 0 and weight <= _MAX_LOG_WEIGHT):
                raise ValueError
            if order == 1 and places.setdefault(fields[0], row) != row:
                raise lines.error(f"{fields[0][:40]!r} is listed twice")
            words.extend([places[word] for word in fields])
        except ValueError:
            raise lines.error(
                f"expected one of {size:,} {order}-grams: a log probability, "
                "the words, and perhaps a log weight"
            ) from None
        except KeyError as error:
            raise lines.error(f"{error.args[0][:40]!r} is not among the unigrams") from None
    scores, weights = 10 ** np.array(numbers).reshape(-1, 2).T
    return Section(np.array(words).reshape(-1, order), scores, weights)


class _Lines:
    """A file's lines that are not blank, and where reading has got to."""

    def __init__(self, path: Path) -> None:
        self.path, self.number = path, 0
        self._lines = self._read()

    def __iter__(self) -> Iterator[str]:
        return self._lines

    def next(self) -> str:
        line = next(self._lines, None)
        if line is None:
            raise ForewordError(f"{self.path} is truncated: it ends before \\end\\")
        return line

    def error(self, message: str) -> ForewordError:
        return ForewordError(f"{self.path}, line {self.number}: {message}")

    def _read(self) -> Iterator[str]:
        for block in read_blocks(self.path, cr_ends_lines=False):
            for line in block.removesuffix("\n").split("\n"):
                self.number += 1
                if line := line.strip(_SPACES):
                    yield line
