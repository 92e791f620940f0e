"""The registry of markups. Each has an entry here, and a module of the same name that reads it."""

import re
from enum import Enum
from functools import cached_property
from importlib import import_module
from pathlib import PurePath
from typing import Protocol, Self

from foreword.markup.mapped import MappedText, Span
from foreword.text.marks import CODE_MARK
from foreword.text.secrets import find_secrets

_LINE_END = re.compile(r"\r\n?")
_PAIRED_SIGN = re.compile(r'[()\[\]{}"]')


class Reader(Protocol):
    """A document is read one part at a time. A state says what the parts before left open."""

    HEADING: re.Pattern[str]
    """What starts a section, in the form of `credentials.HASH_HEADING`."""

    def read(self, source: MappedText, state: str | None) -> tuple[MappedText, str]:
        """A part's prose, and the state for the next. The first part has no state."""

    def guess_state(self, text_before: str) -> str:
        """A quick guess, for the moments until a long document has been read."""


class Markup(Enum):
    PLAIN = "plain", ".txt .text", "plaintext text txt plain norg vimwiki"
    MARKDOWN = (
        "markdown",
        ".md .markdown .mdown .mkd .mdx .qmd .rmd",
        "markdown mdx quarto qmd rmd pandoc",
    )
    LATEX = "latex", ".tex .ltx", "latex tex plaintex", "&#_%$"
    TYPST = "typst", ".typ", "typst", "#$@"
    RST = "rst", ".rst", "rst restructuredtext"
    ASCIIDOC = "asciidoc", ".adoc .asciidoc", "asciidoc"
    ORG = "org", ".org", "org"
    MAIL = "mail", ".eml", "mail"
    COMMIT = "commit", "", "git-commit gitcommit scminput"

    suffixes: list[str]
    language_ids: list[str]
    """What editors call it."""
    reserved: frozenset[str]
    """The signs that would break the document if a word brought them in."""

    def __new__(
        cls, name: str, suffixes: str = "", language_ids: str = "", reserved: str = ""
    ) -> Self:
        markup = object.__new__(cls)
        markup._value_ = name
        markup.suffixes, markup.language_ids = suffixes.split(), language_ids.split()
        markup.reserved = frozenset(reserved)
        return markup

    @cached_property
    def reader(self) -> Reader:
        """Loaded when the first document of its kind is read."""
        reader: Reader = import_module(f"{__name__}.{self.value}")
        return reader

    def read(self, text: str, state: str | None = None) -> tuple[MappedText, str]:
        """As a reader does, but from text as it was saved, and without secrets."""
        source = MappedText(text)
        if text.startswith("\ufeff"):
            source = source.select([Span(1, len(text))])
        if "\r" in text:
            source = source.sub(_LINE_END, lambda _: "\n")
        # A secret may seem to run over the end of its string or group, which must still close.
        source = source.replace(
            Span(*span, CODE_MARK + "".join(_PAIRED_SIGN.findall(source.text, *span)))
            for span in find_secrets(source.text)
        )
        return self.reader.read(source, state)


PROSE_SUFFIXES = {suffix: markup for markup in Markup for suffix in markup.suffixes}
_PROSE_WITHOUT_READER = {".norg", ".wiki"}
_LANGUAGE_IDS = {name: markup for markup in Markup for name in markup.language_ids}


def markup_of(path: PurePath) -> Markup | None:
    """How to read a file, or None if its name does not promise prose."""
    return PROSE_SUFFIXES.get(path.suffix.lower())


def is_prose_name(path: PurePath) -> bool:
    return markup_of(path) is not None or path.suffix.lower() in _PROSE_WITHOUT_READER


def markup_of_language(language_id: str) -> Markup | None:
    """The same by an editor's name for it. Neovim's can be dotted, as in `markdown.mdx`."""
    return _LANGUAGE_IDS.get(language_id.partition(".")[0].lower())
