"""The server, the builder and the evaluator read a file in the same markup."""

import subprocess
import sys

import pytest

from foreword import Markup
from foreword.build import build_model
from foreword.evaluation import prose_words, read_texts
from foreword.markup import PROSE_SUFFIXES, markup_of_language
from foreword_server.lsp.settings import NeovimSettings, VSCodeSettings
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
    ("name", "language", "code"),
    [
        ("a.qmd", "qmd", "~~~\n%s\n~~~"),
        ("a.Rmd", "rmd", "~~~\n%s\n~~~"),
        ("a.tex", "plaintex", "\\begin{verbatim}\n%s\n\\end{verbatim}"),
        ("a.typ", "typst", "$ %s $"),
        ("a.rst", "restructuredtext", "::\n\n  %s"),
        ("a.adoc", "asciidoc", "----\n%s\n----"),
        ("a.org", "plaintext", "#+begin_src\n%s\n#+end_src"),
        ("a.txt", "plaintext", "%s"),
    ],
)
async def test_all_find_the_same_words_in_a_file(tmp_path, name, language, code):
    content = f"We met Quillmere there.\n\n{code % 'We met Quillcode there.'}\n"
    names = {"Quillmere", "Quillcode"} if code == "%s" else {"Quillmere"}

    def names_among(words):
        return {word.title() for word in words} & {"Quillmere", "Quillcode"}

    (tmp_path / name).write_text(content)
    assert names_among(build_model([tmp_path]).vocabulary.tokens) == names
    [text] = read_texts([tmp_path])
    assert names_among(content[start:end] for start, end in prose_words(text)) == names
    async with editor(folder=tmp_path) as writer:
        assert names_among(await writer.eventually("Then Quill‸", names_among)) == names
        writer.open(f"{content}\nThen Quill‸", language, (tmp_path / name).as_uri())
        assert names_among(await writer.offered()) == names


def test_the_editors_turn_on_every_format():
    assert set(map(markup_of_language, NeovimSettings().filetypes)) == set(Markup)
    # VS Code has no language for mail, and calls it plain text.
    assert set(map(markup_of_language, VSCodeSettings().languages)) == set(Markup) - {Markup.MAIL}


def test_a_format_is_loaded_only_when_it_is_read():
    script = """if True:
        import sys, foreword_server.lsp.server
        from foreword import Markup
        for markup in Markup.MARKDOWN, Markup.TYPST:
            markup.read("Text")
            print(*(name in sys.modules for name in ("pygments", "foreword.markup.latex")))"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == ["False", "False", "True", "False"]


@pytest.mark.parametrize("claims", ["suffixes", "language_ids"])
def test_no_name_is_claimed_twice(claims):
    names = [name for markup in Markup for name in getattr(markup, claims)]
    assert len(names) == len(set(names))
