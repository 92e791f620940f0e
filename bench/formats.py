"""Measure each format's reader against Markdown's, with pandoc as the judge of what is prose.

The folder's Markdown texts are converted to each format. Files in the other formats are judged as
they are. It needs `pandoc` on the PATH. The columns:

  saved1   Keys saved by the first suggestion, on words that both versions of a text hold
  gap      The same minus Markdown's figure for those words
  silent   Words of prose where no suggestion can come, in per cent, in the finished text
  noisy    Words of code, math and markup where one can
  *_typed  The same two with nothing after the cursor, so that every span is still open
  p99      The slowest 1% of keys in a document of 1 MB, as a multiple of Markdown's
"""

import argparse
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import product
from pathlib import Path
from time import thread_time
from typing import Any, NamedTuple

import numpy as np
from tabulate import tabulate

from foreword import Document, Markup, Predictor
from foreword.document.cursor import find_cursor, read_tokens
from foreword.evaluation.figures import Figures
from foreword.evaluation.models import PredictorEngine
from foreword.markup import markup_of

FORMATS = [Markup.LATEX, Markup.TYPST, Markup.RST, Markup.ASCIIDOC, Markup.ORG]
MARKDOWN = Markup.MARKDOWN

_WORD = re.compile(r"[^\W_]+(?:['’][^\W\d_]+)*")
# Pandoc takes these for prose, and they are neither prose nor markup.
_ADDRESS_OR_NUMBER = re.compile(r"\w[./@\\_=:]+\w|(?<!\w)[@#/.]\w|\d|[{}<>]")
# Addresses and labels repeat the words beside them, which would mislead the lining up.
_URL = re.compile(r"\w+://[^\s<>\[\]{}()\"]*|(?<=[<{#\[])\w+(?:-\w+)+(?=[>}\]])")
_UNKNOWN_TO_PANDOC = re.compile(r"\A(---|\+\+\+)\n.*?\n\1\n|\{\{[<%].*?[>%]\}\}", re.DOTALL)
# Pandoc turns a description on several lines into reStructuredText that it cannot read again.
_IMAGE_TEXT = re.compile(r"!\[[^\]]*\]")
_NOT_PROSE = {"Code", "CodeBlock", "Math", "RawInline", "RawBlock"}
_SIZE, _N_PLACES = 1_000_000, 40
_TYPED = "We should check the figures again before the next release of the package. "


class Judged(NamedTuple):
    """A text, and its words by pandoc's verdict."""

    text: str
    prose: list[re.Match[str]]
    other: list[re.Match[str]]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=20, help="score every Nth word")
    parser.add_argument("--only", choices=["saved1", "silent", "p99"])
    parser.add_argument("--mistakes", action="store_true", help="print where the judge disagrees")
    arguments = parser.parse_args()
    texts: dict[Markup, list[Judged]] = {markup: [] for markup in [MARKDOWN, *FORMATS]}
    for path in sorted(arguments.folder.rglob("*.*")):
        if (markup := markup_of(path)) is MARKDOWN:
            source = _UNKNOWN_TO_PANDOC.sub("", path.read_text("utf-8"))
            source = _IMAGE_TEXT.sub(lambda text: " ".join(text[0].split()), source)
            # Markdown passes through pandoc too, so that all have the same text, wrapped alike.
            for target, versions in texts.items():
                versions.append(judge(pandoc(source, _name(MARKDOWN), _name(target)), target))
        elif markup in texts:
            texts[markup].append(judge(path.read_text("utf-8"), markup))
    rows: dict[Markup, Figures] = {markup: {} for markup in texts if texts[markup]}
    if arguments.only in (None, "silent"):
        for markup, row in rows.items():
            row |= silences(texts[markup], markup, arguments.every, show=arguments.mistakes)
    if arguments.only in (None, "saved1") and MARKDOWN in rows:
        for markup, figures in keys_saved(texts, arguments.every):
            rows[markup] |= figures
    if arguments.only in (None, "p99") and MARKDOWN in rows:
        for markup, figures in slowest_keys(texts):
            rows[markup] |= figures
    table = [{"": markup.value, **row} for markup, row in rows.items()]
    print(tabulate(table, "keys", floatfmt=".2f", intfmt=","))


def pandoc(text: str, source: str, target: str) -> str:
    command = ["pandoc", "-f", source, "-t", target, "--wrap=preserve"]
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
    if done.returncode:
        print(f"pandoc cannot read a text in {source}: {done.stderr[:100]!r}", file=sys.stderr)
    return done.stdout


def judge(text: str, markup: Markup) -> Judged:
    """Pandoc tells no positions, so its words are lined up with the text's."""
    if not (tree := pandoc(text, _name(markup), "json")):
        return Judged(text, [], [])
    found = list(_words_in(json.loads(tree)["blocks"], "prose"))
    written = list(_WORD.finditer(_URL.sub(lambda url: " " * len(url[0]), text)))
    pairs = dict(_line_up([word[0] for word in written], [word for word, _ in found]))
    # A word that pandoc leaves out is markup, unless it may be one that found no partner.
    left = (found[m] for m in set(range(len(found))) - set(pairs.values()))
    unsure = {word: "neither" for word, kind in left if kind != "other"}
    kinds: dict[str, list[re.Match[str]]] = {"prose": [], "other": [], "neither": []}
    for n, word in enumerate(written):
        if word[0].isalpha() and len(word[0]) > 1:
            kinds[found[pairs[n]][1] if n in pairs else unsure.get(word[0], "other")].append(word)
    return Judged(text, kinds["prose"], kinds["other"])


def silences(texts: list[Judged], markup: Markup, every: int, *, show: bool) -> Figures:
    counts: Counter[str] = Counter()
    for text, prose, other in texts:
        document = Document(text, markup)
        document.read()
        for name, words in [("silent", prose[::every]), ("noisy", other[::every])]:
            counts[f"{name}_of"] += len(words)
            for word, mode in product(words, ["", "_typed"]):
                if _is_open(document, word, is_last=bool(mode)) == (name == "noisy"):
                    counts[name + mode] += 1
                    if show:
                        before, after = text[: word.start()][-50:], text[word.start() :][:30]
                        print(markup.value, name + mode, repr(f"{before}‸{after}"))
    return {
        name + mode: 100 * counts[name + mode] / max(counts[f"{name}_of"], 1)
        for mode, name in product(["", "_typed"], ["silent", "noisy"])
    } | {"prose": counts["silent_of"], "other": counts["noisy_of"]}


def keys_saved(texts: dict[Markup, list[Judged]], every: int) -> Iterator[tuple[Markup, Figures]]:
    engine = PredictorEngine(Predictor())
    saved: Counter[Markup] = Counter()
    n_keys = n_words = 0
    for versions in zip(*texts.values(), strict=False):
        spelt = [[word[0] for word in version.prose] for version in versions]
        places = [dict(_line_up(spelt[0], words)) for words in spelt]
        chosen = sorted(set.intersection(*map(set, places)))[::every]
        n_keys += sum(len(spelt[0][n]) + 1 for n in chosen)
        n_words += len(chosen)
        for markup, (text, prose, _), place in zip(texts, versions, places, strict=True):
            engine.open(markup)
            for n in sorted(place[n] for n in chosen):
                saved[markup] += _saved(engine, text, prose[n])
    for markup, keys in saved.items():
        gap = keys - saved[MARKDOWN]
        yield markup, {"saved1": 100 * keys / n_keys, "gap": 100 * gap / n_keys, "words": n_words}


def slowest_keys(texts: dict[Markup, list[Judged]]) -> Iterator[tuple[Markup, Figures]]:
    """The formats take turns to type a sentence. The times are the processor's."""
    writers = {}
    for markup, versions in texts.items():
        whole = "\n\n".join(version.text for version in versions)
        document = Document((whole * (_SIZE // len(whole) + 1))[:_SIZE], markup)
        predictor = Predictor()
        predictor.writer.open(document)
        predictor.catch_up()
        ends = [end.end() for end in re.finditer(r"[a-z]\. (?=[A-Z])", document.text())]
        writers[markup] = predictor, document, ends[:: len(ends) // _N_PLACES][:_N_PLACES]
    times: dict[Markup, list[float]] = {markup: [] for markup in texts}
    for turn, markup in product(reversed(range(_N_PLACES)), texts):
        predictor, document, places = writers[markup]
        # The move to a place is not a key.
        predictor.complete(document, places[turn])
        predictor.catch_up()
        for offset, key in enumerate(_TYPED, places[turn]):
            start = thread_time()
            document.replace(offset, offset, key)
            predictor.complete(document, offset + 1, automatic=True)
            times[markup].append(thread_time() - start)
    p99 = {markup: float(np.percentile(seconds, 99)) for markup, seconds in times.items()}
    for markup, seconds in p99.items():
        yield markup, {"p99_ms": 1000 * seconds, "p99": seconds / p99[MARKDOWN]}


def _name(markup: Markup) -> str:
    return "gfm+smart-raw_html-tex_math_gfm" if markup is MARKDOWN else markup.value


def _words_in(node: Any, kind: str) -> Iterator[tuple[str, str]]:
    """The words of pandoc's tree, each as prose, other or neither."""
    if isinstance(node, list):
        for child in node:
            yield from _words_in(child, kind)
    elif isinstance(node, dict) and node.get("t") in _NOT_PROSE:
        yield from ((word, "other") for word in _WORD.findall(_URL.sub(" ", node["c"][1])))
    elif isinstance(node, dict) and node.get("t") == "Str":
        kind = "neither" if _ADDRESS_OR_NUMBER.search(node["c"]) else kind
        yield from ((word, kind) for word in _WORD.findall(_URL.sub(" ", node["c"])))
    elif isinstance(node, dict):
        # An image's description is prose in some formats, and an attribute in others.
        yield from _words_in(node.get("c"), "neither" if node.get("t") == "Image" else kind)


def _line_up(ours: list[str], theirs: list[str]) -> Iterator[tuple[int, int]]:
    """The places of the same words. Later rounds find footnotes, which may have moved."""
    lists = [[word.replace("’", "'") for word in words] for words in (ours, theirs)]
    left = [list(range(len(words))) for words in lists]
    for least in (2, 3, 3):
        rest = [[words[n] for n in places] for words, places in zip(lists, left, strict=True)]
        blocks = SequenceMatcher(None, *rest, autojunk=least == 2).get_matching_blocks()
        pairs = [
            (left[0][a + n], left[1][b + n])
            for a, b, size in blocks
            if size >= least
            for n in range(size)
        ]
        yield from pairs
        left = [sorted(set(left[side]) - {pair[side] for pair in pairs}) for side in (0, 1)]


def _is_open(document: Document, word: re.Match[str], *, is_last: bool) -> bool:
    """Whether a suggestion can come after the word's first letter."""
    index, at = document.find(word.start())
    text = document.passages[index].text
    after = "" if is_last else text[at + len(word[0]) :]
    cursor = find_cursor(Document(text[: at + 1] + after, document.markup), at + 1)
    return bool(cursor and read_tokens(cursor, document.markup, document.state_at(index).markup))


def _saved(engine: PredictorEngine, text: str, word: re.Match[str]) -> int:
    start, end = word.span()
    for cursor in range(start, end - 1):
        if engine.suggest(text, start, cursor)[:1] == [word[0]]:
            return end - cursor - 1
    return 0


if __name__ == "__main__":
    main()
