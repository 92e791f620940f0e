"""The kinds of document, and how each is turned into prose one part at a time."""

from enum import Enum
from pathlib import PurePath

from foreword.text.commit import guess_commit_state, read_commit
from foreword.text.markdown import guess_markdown_state, read_markdown
from foreword.text.secrets import hide_secrets


class Markup(Enum):
    PLAIN = "plain"
    MARKDOWN = "markdown"
    COMMIT = "commit"

    def read(self, text: str, state: str | None) -> tuple[str, str]:
        """A part's prose, without secrets, and the state for the next. The first has no state."""
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        text = hide_secrets(text.removeprefix("\ufeff"))
        if self is Markup.MARKDOWN:
            return read_markdown(text, state)
        if self is Markup.COMMIT:
            return read_commit(text, state)
        return text, ""

    def guess_state(self, text_before: str) -> str:
        """A quick guess at the state after `text_before`."""
        if self is Markup.MARKDOWN:
            return guess_markdown_state(text_before)
        return guess_commit_state(text_before) if self is Markup.COMMIT else ""


PROSE_SUFFIXES = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".qmd", ".rmd"), Markup.MARKDOWN),
    **dict.fromkeys((".txt", ".text", ".rst", ".adoc", ".org"), Markup.PLAIN),
}


def markup_of(path: PurePath) -> Markup | None:
    """How to read a file, or None if its name does not promise prose."""
    return PROSE_SUFFIXES.get(path.suffix.lower())
