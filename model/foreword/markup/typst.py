"""Typst to prose: its markup, and the content blocks in its code."""

import re
from typing import ClassVar

from pygments.lexer import default, include, inherit
from pygments.lexers.typst import TypstLexer
from pygments.token import Text

from foreword.markup.lexing import (
    ASIDE,
    ASIDE_END,
    CODE,
    EDGE,
    NOTE,
    NOTHING,
    SPACE,
    TO_ROOT,
    ProseLexer,
    Rules,
    block,
    escaped,
    line,
    span,
)
from foreword.text.sentences import BLANK_LINE

HEADING = re.compile(r"(=+) [^\r\n]*")

_NAME = r"[^\W\d](?:[\w-]*\w)?"
_LABEL = r"\w(?:[\w:.-]*\w)?"
_STYLES = "emph|strong|link|text|underline|overline|strike|highlight|smallcaps|upper|lower|box"
_ARGUMENTS = r"\((?:[^()\n]|\([^()\n]*\))*+\)"


class _TypstLexer(ProseLexer, TypstLexer):
    prose_states: ClassVar = {"root", "heading", "content", "phrase", "aside"}
    tokens: ClassVar[Rules] = {
        "markup": [
            (r"^[ \t]*=+(?: |$)", EDGE, "heading"),
            (r"^[ \t]*(?:[-+/]|\d+\.)(?: |$)", EDGE),
            (r"(?:[^\\$#@<`*_~/\[\]\n]|(?<=[^\W_])[*_](?=[^\W_]))+", Text),
            (BLANK_LINE, EDGE),
            (r"[\n~]|\\(?!\S)", SPACE),
            (r"[*_]|\\u\{\w*\}?|\\[`<]", NOTHING),
            (r"\\.", escaped),
            (r"(?:(?<=http:)|(?<=https:))//[^\s\[\]]*", Text),
            include("comment"),
            (block(r"(?P<fence>```+)", "(?P=fence)"), EDGE),
            (span("`", "`"), CODE),
            (r"\$(?=\s)", CODE, "math"),
            (r"\$", CODE, "inline math"),
            # A reference can start a sentence, whereas a citation after a full stop ends one.
            (rf"(?<!\w)@(?=(?:fig|tab|tbl|sec|eq|thm|\w+:)){_LABEL}", CODE),
            (rf"@{_LABEL}(?:\[[^\]\n]*\]?)?", NOTE),
            (rf"<{_LABEL}>?", NOTHING),
            # A call's content is part of the sentence, unless the call starts its line.
            (rf"#link{_ARGUMENTS}(?!\[)", CODE),
            (rf"#(?:{_STYLES})(?=[(\[])", NOTHING, "inline call"),
            (rf"#footnote(?:{_ARGUMENTS})?\[", ASIDE, "aside"),
            (r"#cite(?=\()", NOTE, "call"),
            (
                r"#(?:let|set|show|import|include|if|for|while|context)(?![\w-])",
                EDGE,
                "inline_code",
            ),
            (rf"^[ \t]*#{_NAME}(?=[(\[])|#(?:quote|super|sub)(?=\[)", EDGE, "call"),
            (rf"#{_NAME}(?=(?:{_ARGUMENTS})?\[)", NOTHING, "inline call"),
            (rf"#{_NAME}|#(?=[({{\"])", CODE, "call"),
            (r"#?\[", NOTHING, "phrase"),
            (r"[^\]#]", Text),
        ],
        "heading": [(r"(?=[\n\]])", EDGE, "#pop"), include("markup")],
        "content": [(r"\]", EDGE, "#pop"), include("markup")],
        "phrase": [(r"\]", NOTHING, "#pop"), include("markup")],
        "aside": [(r"\]", ASIDE_END, "#pop"), include("markup")],
        "comment": [(line("//"), NOTHING), (block(r"/\*", r"\*/"), NOTHING)],
        "call": [
            (r"\(|(?<=#)\{", NOTHING, "code"),
            (r"\[", EDGE, "content"),
            (rf"\.{_NAME}|(?<=#)\"[^\"\n]*\"?", NOTHING),
            (r";", NOTHING, "#pop"),
            default("#pop"),
        ],
        "inline call": [(r"\[", NOTHING, "phrase"), include("call")],
        "anywhere in code": [
            # What is left open silences no more than its section.
            (r"(?:\A|(?<=\n\n))(?==+ [A-Z])", EDGE, TO_ROOT),
            (span('"', r'(?<!\\)(?:\\\\)*"'), NOTHING),
            include("comment"),
        ],
        "code": [
            include("anywhere in code"),
            (r"[^\n\"`$/()\[\]{}]+", NOTHING),
            (r"\[", EDGE, "content"),
            (block(r"(?P<fence>```+|`)", "(?P=fence)"), NOTHING),
            (r"\$", NOTHING, "math"),
            inherit,
        ],
        "inline_code": [
            (r"[^\n\"`$/()\[\]{};]+", NOTHING),
            (r";|(?=\])", NOTHING, "#pop"),
            inherit,
        ],
        "math": [
            (r"\.\s+\$", EDGE, "#pop"),
            include("anywhere in code"),
            (r"[^\n\"$/\\.]+|\\.", NOTHING),
            inherit,
        ],
        "inline math": [(BLANK_LINE, EDGE, "#pop"), include("math")],
    }


read = _TypstLexer().read  # type: ignore[no-untyped-call]


def guess_state(text_before: str) -> str:
    return "\n```\n" if text_before.count("```") % 2 else ""
