import random

import pytest

from foreword import Document, ForewordError, Markup
from foreword.document.columns import Columns
from foreword.document.cursor import word_at
from foreword.document.document import MAX_CHARACTERS
from random_edits import PIECES, pieces_of, position_of, random_edit, random_offset, random_text
from typing_aids import at_cursor

ONE_LINE = [piece for piece in PIECES if not {"\n", "\r"} & set(piece)]


def reading(document):
    document.read()
    return [(passage.text, passage.prose, passage.shared) for passage in document.passages]


@pytest.mark.parametrize("columns", Columns)
@pytest.mark.parametrize(
    "pieces", [PIECES, ONE_LINE, ["\r", "\n", "😀"]], ids=["mixed", "line", "breaks"]
)
@pytest.mark.parametrize("seed", range(3))
def test_edits_keep_the_text_its_positions_and_its_reading(seed, pieces, columns):
    rng = random.Random(seed)
    text = random_text(rng, 3000, pieces)
    document = Document(text, Markup.MARKDOWN, columns)
    for n in range(120):
        start, end, new = random_edit(rng, text, pieces)
        text = text[:start] + new + text[end:]
        if n % 10:
            document.replace(start, end, new)
        else:
            document.replace_all(text)
        assert document.text() == text
        offset = random_offset(rng, text)
        line, column = position_of(text, offset, columns.value)
        assert document.locate(line, column) == (offset, column)
        if rng.random() < 0.3:
            document.read_next()
        if n % 20 == 0:
            assert reading(document) == reading(Document(text, Markup.MARKDOWN))


@pytest.mark.parametrize("markup", Markup)
@pytest.mark.parametrize("seed", range(2))
def test_an_edited_document_is_read_like_a_fresh_one_in_every_format(seed, markup):
    rng, pieces = random.Random(seed), pieces_of(markup)
    document = Document(random_text(rng, 2000, pieces), markup)
    for n in range(60):
        document.replace(*random_edit(rng, document.text(), pieces))
        start = rng.randint(0, len(document))
        document.read(start, start + 3000)
        if n % 6 == 0:
            assert reading(document) == reading(Document(document.text(), markup))


@pytest.mark.parametrize(
    ("position", "found"),
    [((0, 3), (2, 2)), ((0, 99), (2, 2)), ((1, 1), (4, 0)), ((1, 99), (6, 3)), ((9, 0), (7, 0))],
)
def test_positions_past_an_end_or_inside_a_character_are_clamped(position, found):
    assert Document("ab\r\n😀c\n", columns=Columns.UTF16).locate(*position) == found


def test_an_edit_reads_only_the_passages_that_it_touches():
    paragraphs = (f"Paragraph {n} {'has some words. ' * 30}\n\n" for n in range(200))
    document = Document("".join(paragraphs), Markup.MARKDOWN)
    document.read()
    before = set(document.passages)
    document.replace(50_000, 50_000, "new words ")
    document.read()
    assert len(set(document.passages) - before) == 1


def test_text_past_the_limit_is_refused_and_nothing_changes():
    document = Document("kept")
    with pytest.raises(ForewordError, match="limit of 32,000,000 characters"):
        document.replace(0, 0, "x" * MAX_CHARACTERS)
    assert document.text() == "kept"


@pytest.mark.parametrize(
    ("marked", "word"),
    [("a long-te‸rm plan", "long-term"), ("'don‸’t'", "don’t"), ("the 3r‸d", ""), ("a ‸ b", "")],
)
def test_the_word_at_a_cursor(marked, word):
    document, offset = at_cursor(marked)
    assert word_at(document, offset, offset) == word
