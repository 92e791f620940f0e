"""The texts to measure on, and which of their words count."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from foreword.build.corpus import read_as_written
from foreword.build.formats import markup_in
from foreword.build.sources import expand_patterns, find_files
from foreword.document.document import MAX_CHARACTERS, Document
from foreword.document.passage import Passage
from foreword.errors import ForewordError
from foreword.markup import Markup
from foreword.text.tokens import find_words, fold, is_word, tokenize

Span = tuple[int, int]


class Text(NamedTuple):
    """One document, exactly as its author typed it."""

    content: str
    markup: Markup = Markup.PLAIN


def read_texts(paths: Sequence[Path]) -> list[Text]:
    """The documents in files and folders, in any format that a build reads."""
    return [text for file in find_files(paths) for text in _read(file)]


def read_groups(paths: Sequence[Path]) -> dict[str, list[Text]]:
    """The documents by genre. Each named folder is one, and so is each folder directly in it."""
    groups: dict[str, list[Text]] = {}
    paths = list(expand_patterns(paths))
    for path in paths:
        for file in find_files([path]):
            inside = file.relative_to(path).parts
            folder = path / inside[0] if len(inside) > 1 else file.parent
            name = folder.name if len(paths) == 1 and folder != path else str(folder)
            groups.setdefault(name, []).extend(_read(file))
    return groups


def prose_words(text: Text) -> Iterator[Span]:
    """Where the words of prose stand: no code, addresses, numbers or markup."""
    base = 0
    for passage in _passages(text):
        prose, _ = text.markup.read(passage.text, passage.entry and passage.entry.markup)
        words = ((prose.to_source(a), prose.text[a:b]) for a, b in find_words(prose.text))
        # A reader moves footnotes to the end.
        for start, word in sorted((start, word) for start, word in words if start is not None):
            if passage.text.startswith(word, start) and is_word(fold(word)):
                yield base + start, base + start + len(word)
        base += len(passage.text)


def words_by_line(text: Text) -> Iterator[list[Span]]:
    line: list[Span] = []
    for span in prose_words(text):
        if line and "\n" in text.content[line[-1][1] : span[0]]:
            yield line
            line = []
        line.append(span)
    if line:
        yield line


def is_written(suggestion: str, text: str, start: int) -> bool:
    """Whether the author wrote it there, and did not go on with its last word."""
    reach = start + len(suggestion)
    goes_on = suggestion[-1:].isalnum() and text[reach : reach + 1].isalnum()
    return text.startswith(suggestion, start) and not goes_on


def prose_tokens(text: Text) -> list[str]:
    """The folded tokens that a build would count in the text."""
    prose = "".join(passage.prose or "" for passage in _passages(text))
    return [fold(token) for token in tokenize(prose)]


def _read(file: Path) -> list[Text]:
    texts = [Text(content, markup_in(file)) for content in read_as_written(file)]
    if any(len(text.content) > MAX_CHARACTERS for text in texts):
        raise ForewordError(f"{file} has a document of more than {MAX_CHARACTERS:,} characters")
    return texts


def _passages(text: Text) -> list[Passage]:
    document = Document(text.content, text.markup)
    document.read()
    return document.passages
