"""Reads a markup with a Pygments lexer, one passage at a time.

A format's module puts its rules before those of Pygments' own lexer. `Text` is prose in the states
that the lexer names, `becomes` puts a mark in the place of a match, and all else is dropped.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from pygments.lexer import ExtendedRegexLexer, LexerContext
from pygments.token import Text, Token

from foreword.markup.asides import with_asides_last
from foreword.markup.mapped import MappedText, Span
from foreword.text.marks import ASIDE_END_MARK, ASIDE_MARK, BREAK, CODE_MARK, NOTE_MARK
from foreword.text.sentences import BLANK_LINE

Rules = dict[str, list[Any]]
Lexemes = Iterator[tuple[int, Any, str]]

STAND_IN = Token.StandIn
"""Its value is not in the source, but takes the place of something there."""
_MAX_DEPTH = 32
_MAX_OPENER = 200
_INDENT = re.compile(r"[ \t]*")
_ENDS_A_SPAN = rf"{BLANK_LINE}|\n[ \t]*[-*+|] "


class Progress(LexerContext):
    opener = ""
    """The text that opens again what the passage's last match left open."""

    def leave_open(self, opener: str, inside: str) -> None:
        _, line_break, last_line = inside.rpartition("\n")
        indent = _INDENT.findall(last_line)[0] if line_break else ""
        self.opener = (opener + line_break + indent)[:_MAX_OPENER]


Action = Callable[[Any, re.Match[str], Progress], Lexemes]


def becomes(stand_in: str) -> Action:
    """A match with an `open` group but no `close` goes on in the next passage, if it gets there."""

    def action(_: Any, match: re.Match[str], progress: Progress) -> Lexemes:
        yield match.start(), STAND_IN, stand_in
        progress.pos = match.end()
        if progress.pos == progress.end:
            groups = match.groupdict()
            if groups.get("open") and groups.get("close") is None:
                progress.leave_open(groups["open"], match.string[match.end("open") :])

    return action


def escaped(_: Any, match: re.Match[str], progress: Progress) -> Lexemes:
    """Keeps only the last character of a match."""
    yield match.end() - 1, Text, match[0][-1]
    progress.pos = match.end()


NOTHING, SPACE, EDGE = becomes(""), becomes(" "), becomes(BREAK)
CODE, NOTE = becomes(CODE_MARK), becomes(NOTE_MARK)
ASIDE, ASIDE_END = becomes(ASIDE_MARK), becomes(ASIDE_END_MARK)
TO_ROOT = "#pop:9999"


def block(opener: str, closer: str) -> str:
    """The pattern of what runs to its closer, however far that is."""
    return rf"(?P<open>{opener})[\s\S]*?(?:(?P<close>{closer})|\Z)"


def span(opener: str, closer: str) -> str:
    """The same within a paragraph or an item."""
    return block(opener, f"{closer}|(?={_ENDS_A_SPAN})")


def line(opener: str) -> str:
    return rf"(?P<open>{opener}).*"


class ProseLexer(ExtendedRegexLexer):
    prose_states: ClassVar[set[str]] = {"root"}

    def read(self, source: MappedText, state: str | None) -> tuple[MappedText, str]:
        """A state is the lexer's stack, and on the next line the opener of an unfinished match."""
        stack, _, opener = (state or "").partition("\n")
        if opener:
            source = source.replace([Span(0, 0, opener)])
        progress = Progress(source.text, 0, ["root", *filter(None, stack.split(","))])
        prose = with_asides_last(source.select(self._spans(progress)))
        stack = ",".join(progress.stack[1:_MAX_DEPTH])
        return prose, f"{stack}\n{progress.opener}" if progress.opener else stack

    def _spans(self, progress: Progress) -> list[Span]:
        spans = [Span(0, 0, "")]
        for start, token, value in self.get_tokens_unprocessed(context=progress):
            if token is STAND_IN:
                if value and value != spans[-1].stands_for:
                    spans.append(Span(start, start, value))
            elif token is Text and progress.stack[-1] in self.prose_states:
                spans.append(Span(start, start + len(value)))
        return spans
