"""Each word of prose can be traced to its letters in the source, and back."""

import random

import pytest

from foreword import Markup
from foreword.text.tokens import find_words

WORDS = ["plain", "Café", "Łódź", "didn’t", "cafe\u0301", "語", "Ελλάδα", "𝒜lpha"]
# Each {} takes a word that is prose. Other letters need not be.
ANY_SHAPES = ["{} ", "{}, ", "{}. ", "{}\n", "{}\r\n", "{}\r", "{}\n\n", "{}\r\n\r\n", "😀 {} "]
OWN_SHAPES = {
    Markup.LATEX: ["\\emph{{{}}} ", "x\\footnote{{{}}} ", "$é$ {} ", "\\'e ``{}'' ", "%é\n{} "],
    Markup.TYPST: ["_{}_ ", "x#footnote[{}] ", "$é$ {} ", '#f("é", [{}]) ', "x\n= {}\n"],
    Markup.RST: ["*{}* ", "`{} <é>`_ ", "``é`` {} ", "x::\n\n  é\n\n{} "],
    Markup.ASCIIDOC: ["*{}* ", "x footnote:[{}] ", "`é` {} ", "x\n\n----\né\n----\n{} "],
    Markup.ORG: ["/{}/ ", "x[fn:: {}] ", "~é~ {} ", "[[é][{}]] ", "x\n* {}\n"],
}
SHAPES = [
    *["*{}* ", "**{}** ", "[{}](link) ", "<b> {} </b> ", "`code` {} ", "“{}” ", "\\* {} "],
    *["&amp; {} ", "&lt; {} ", "&#233; {} ", "caf&eacute; {} ", "&nbsp; {} ", "$5 {} "],
    *["\r\n- {} ", "\n> {} ", "\n# title\r\n{} ", "\n\n[^1]: {} ", "\n\n!!! note\n    {} "],
    *["\n\n```\r\né = 1\r\n```\r\n{} ", "so <!-- é --> {} ", "Zq7xKp29vTw4Lm8RbN3c {} "],
]


def random_source(rng, markup):
    """A text, and where its words of prose stand."""
    source, spans = rng.choice(["", "\ufeff"]), []
    for shape in rng.choices(ANY_SHAPES + OWN_SHAPES.get(markup, SHAPES), k=rng.randint(1, 30)):
        word, start = rng.choice(WORDS), len(source) + shape.format("‸").index("‸")
        spans.append((start, start + len(word)))
        source += shape.format(word)
    return source, spans


@pytest.mark.parametrize("markup", Markup)
@pytest.mark.parametrize("seed", range(4))
def test_words_map_to_the_same_letters(markup, seed):
    rng = random.Random(seed)
    for _ in range(40):
        source, spans = random_source(rng, markup)
        prose, _ = markup.read(source)
        for start, end in spans:
            places = [prose.from_source(offset) for offset in range(start, end)]
            assert None not in places, (source, start)
            assert prose.text[places[0] : places[-1] + 1] == source[start:end], source
        for start, end in find_words(prose.text):
            for offset in range(start, end):
                if (place := prose.to_source(offset)) is not None:
                    assert source[place] == prose.text[offset], source
                    assert prose.from_source(place) == offset, source


def test_what_is_not_kept_as_written_has_no_place():
    source = "\ufeffA caf&eacute;\r\nand `code`"
    prose, _ = Markup.MARKDOWN.read(source)
    assert prose.to_source(prose.text.index("é")) is None
    assert prose.to_source(prose.text.index("and")) == source.index("and")
    assert [prose.from_source(source.index(part)) for part in ("\ufeff", "&", "code")] == [None] * 3
