"""Streaming the documents of a corpus's files."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple

from foreword.build.formats import is_html, is_json_lines, is_mail, markup_in
from foreword.build.mailboxes import read_mail
from foreword.build.sieve import shared_blocks, shared_texts
from foreword.build.streams import read_blocks
from foreword.document.passage import MAX_LENGTH
from foreword.document.sharing import shared_prose
from foreword.errors import ForewordError
from foreword.markup import Markup
from foreword.text.marks import BREAK_MARK, WITHHELD_MARK

WITHHELD = f" {WITHHELD_MARK} "
"""What `shared_prose` leaves of a paragraph about credentials."""

_PART_LENGTH = 1 << 15
_MAX_PART_LENGTH = 1 << 22
# Enough for a recovery phrase with a word on each line.
_LINES_UNDER_A_LABEL = 30


class Excerpt(NamedTuple):
    prose: str
    continues: bool = False
    """Whether this is a later part of a long file. Parts let one book be split for testing."""


def read_documents(
    path: Path,
    lines: bool | None = None,
    stripe: tuple[int, int] = (0, 1),
    public: bool = False,
    dropped: Counter[str] | None = None,
) -> Iterator[Excerpt]:
    """What a model may learn of a file. Stripes (0, n) to (n - 1, n) share that out among them.

    `dropped` tallies the documents that are left out, by reason.
    """
    if is_mail(path):
        yield from map(Excerpt, shared_texts(read_mail(path, stripe, dropped), public))
        return
    first, blocks = _peek(path)
    markup = markup_in(path)
    if is_json_lines(path):
        texts = _without_html(_json_texts(blocks, path, stripe), dropped)
        yield from map(Excerpt, shared_texts(texts, public))
    elif not _has_document_lines(first, markup, lines):
        # Any passage can bear on all later ones, so each stripe reads them all.
        parts = _parts(shared_blocks(blocks, markup, public))
        yield from islice(parts, stripe[0], None, stripe[1])
    elif lines is None and len(first) < _PART_LENGTH:
        # This may just as well be a note, whose lines belong together.
        prose = _shared("".join(blocks), public)
        texts = islice(prose.split("\n"), stripe[0], None, stripe[1])
        yield from map(Excerpt, _without_html(texts, dropped))
    else:
        yield from map(Excerpt, _without_html(_shared_lines(blocks, stripe, public), dropped))


def read_as_written(path: Path) -> Iterable[str]:
    """A file's whole documents, with their markup and their secrets."""
    if is_mail(path):
        return read_mail(path)
    first, blocks = _peek(path)
    if is_json_lines(path):
        return _without_html(_json_texts(blocks, path))
    text = "".join(blocks)
    has_lines = _has_document_lines(first, markup_in(path), None)
    return _without_html(text.split("\n")) if has_lines else [text]


def _without_html(texts: Iterable[str], dropped: Counter[str] | None = None) -> Iterator[str]:
    for text in texts:
        if not is_html(text):
            yield text
        elif dropped is not None:
            dropped["documents in HTML"] += 1


def _peek(path: Path) -> tuple[str, Iterator[str]]:
    """The first block, and all of them."""
    blocks = read_blocks(path)
    first = next(blocks)
    return first, chain([first], blocks)


def _has_document_lines(start: str, markup: Markup, lines: bool | None) -> bool:
    return markup is Markup.PLAIN and (_looks_like_lines(start) if lines is None else lines)


def _looks_like_lines(text: str) -> bool:
    """Many lines, none blank, of ragged lengths: posts or sentences, and not wrapped prose."""
    lengths = [len(line.strip()) for line in text[:_PART_LENGTH].strip().split("\n")[:-1]]
    if len(lengths) < 20 or min(lengths) == 0:
        return False
    deciles = quantiles(lengths, n=10)
    return deciles[8] > 1.5 * deciles[4]


def _shared(text: str, public: bool) -> str:
    return "".join(shared_prose([text], Markup.PLAIN, public=public))


def _shared_lines(blocks: Iterable[str], stripe: tuple[int, int], public: bool) -> Iterator[str]:
    before: list[str] = []
    for index, block in enumerate(blocks):
        lines = [line for line in block.split("\n") if line.strip()]
        if index % stripe[1] == stripe[0]:
            yield from islice(_line_by_line(before + lines, public), len(before), None)
        before = (before + lines[-_LINES_UNDER_A_LABEL:])[-_LINES_UNDER_A_LABEL:]


def _line_by_line(lines: list[str], public: bool) -> Iterator[str]:
    """Each line is a document, but one such as `Password:` still covers the lines under it."""
    labels: list[tuple[int, str]] = []
    for number, (line, prose) in enumerate(zip(lines, shared_texts(lines, public), strict=True)):
        if prose.endswith(WITHHELD):
            labels = [*labels[-_LINES_UNDER_A_LABEL:], (number, line[-MAX_LENGTH:])]
        elif labels:
            labels = [
                (at, label)
                for at, label in labels
                if number - at <= _LINES_UNDER_A_LABEL and _covers(label, line)
            ]
            prose = WITHHELD if labels else prose
        yield prose


def _covers(label: str, line: str) -> bool:
    return _shared(f"{label}\n\n{line}", public=False).endswith(WITHHELD)


def _json_texts(
    blocks: Iterable[str], path: Path, stripe: tuple[int, int] = (0, 1)
) -> Iterator[str]:
    first_line = 1
    for index, block in enumerate(blocks):
        if index % stripe[1] == stripe[0]:
            for number, line in enumerate(block.split("\n"), first_line):
                if line and not line.isspace():
                    yield _json_text(line, path, number)
        first_line += block.count("\n")


def _json_text(line: str, path: Path, number: int) -> str:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", error)
        raise ForewordError(f"{path}, line {number}: not valid JSON ({cause})") from error
    if not isinstance(record, dict) or not isinstance(text := record.get("text"), str):
        raise ForewordError(f'{path}, line {number}: expected an object with a "text" string')
    return text


def _parts(passages: Iterable[str]) -> Iterator[Excerpt]:
    part, continues = "", False
    for prose in passages:
        part += prose.replace(f" {BREAK_MARK} ", "\n\n")
        if len(part) >= (_PART_LENGTH if part.endswith("\n\n") else _MAX_PART_LENGTH):
            yield Excerpt(part, continues)
            part, continues = "", True
    yield Excerpt(part, continues)
