"""The server, the builder and the evaluator read a file in the same markup."""

import pytest

from foreword import Markup
from foreword.build import build_model
from foreword.evaluation import prose_words, read_texts
from foreword.markup import PROSE_SUFFIXES
from lsp_client import editor

TEXT = "We met Quillmere there.\n\n~~~\nWe met Quillcode there.\n~~~\n"


@pytest.mark.parametrize(("suffix", "markup"), PROSE_SUFFIXES.items())
def test_the_builder_and_the_evaluator_follow_the_registry(tmp_path, suffix, markup):
    (tmp_path / f"a{suffix}").write_text(TEXT)
    tokens = build_model([tmp_path]).vocabulary.tokens
    assert "quillmere" in tokens
    assert ("quillcode" in tokens) == ("Quillcode" in markup.read(TEXT)[0].text)
    assert [text.markup for text in read_texts([tmp_path])] == [markup]


@pytest.mark.parametrize(
    ("name", "language", "names"),
    [
        ("a.qmd", "quarto", {"Quillmere"}),
        ("a.Rmd", "rmd", {"Quillmere"}),
        ("a.qmd", "qmd", {"Quillmere"}),
        ("a.mdx", "plaintext", {"Quillmere"}),
        ("a.txt", "plaintext", {"Quillmere", "Quillcode"}),
    ],
)
async def test_all_find_the_same_words_in_a_file(tmp_path, name, language, names):
    def names_among(words):
        return {word.title() for word in words} & {"Quillmere", "Quillcode"}

    (tmp_path / name).write_text(TEXT)
    assert names_among(build_model([tmp_path]).vocabulary.tokens) == names
    [text] = read_texts([tmp_path])
    assert names_among(TEXT[start:end] for start, end in prose_words(text)) == names
    async with editor(folder=tmp_path) as writer:
        assert names_among(await writer.eventually("Then Quill‸", names_among)) == names
        writer.open(f"{TEXT}\nThen Quill‸", language, (tmp_path / name).as_uri())
        assert names_among(await writer.offered()) == names


@pytest.mark.parametrize("claims", ["suffixes", "language_ids"])
def test_no_name_is_claimed_twice(claims):
    names = [name for markup in Markup for name in getattr(markup, claims)]
    assert len(names) == len(set(names))
