"""Org to prose."""

import re
from typing import ClassVar

from pygments.lexer import include, inherit
from pygments.lexers.markup import OrgLexer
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
    line,
    span,
)
from foreword.text.sentences import BLANK_LINE

HEADING = re.compile(r"(\*+) [^\r\n]*")

_KEYWORD = "TODO|DONE|NEXT|WAIT(?:ING)?|HOLD|STARTED|CANCELL?ED|COMMENT"
_MARKER = r"(?:[-+*]|\d+[.)])(?: +|$)(?:\[@\d+\] *)?(?:\[[ X-]\] *)?"
# Nothing runs on past a heading.
_OR_HEADING = r"|^(?=\*+ )"
_OPENS = r"""(?<![^\s\-({\['"“‘—–*/_+|])"""
_CLOSES = r"""(?![^\s\-.,;:!?'"”’—–)}\[\]*/_+|\\])"""
_INLINE_CALL = r"(?:src|call)_\w|cite[tp]?:\S"


class _OrgLexer(ProseLexer, OrgLexer):
    prose_states: ClassVar = {"root", "heading", "aside", "brackets"}
    tokens: ClassVar[Rules] = {
        "root": [
            (rf"(?<=[^\n])(?:(?!\b(?:{_INLINE_CALL}))[^\n*/_+=~$@:|<\\{{\[\]])+", Text),
            (BLANK_LINE, EDGE, TO_ROOT),
            (r"\n", SPACE),
            (rf"^\*+ +(?:(?:{_KEYWORD})\b *)?(?:\[#\w?\]? *)?", EDGE, "heading"),
            (r"(?i)^[ \t]*#\+(?:(?:sub)?title|caption|description):", EDGE, "heading"),
            (
                block(
                    r"^[ \t]*#\+(?i:begin_(?P<name>src|example|export|comment))\b",
                    rf"^[ \t]*#\+(?i:end_(?P=name)).*{_OR_HEADING}",
                ),
                EDGE,
            ),
            (
                block(
                    r"^[ \t]*:(?!END:)(?:[A-Z_-]+|properties|logbook|results):[ \t]*$",
                    rf"^[ \t]*:(?i:end):{_OR_HEADING}",
                ),
                EDGE,
            ),
            # Comments, keywords, fixed-width lines, rules, and a template such as `<s` before Tab.
            (line(r"^[ \t]*(?:#(?![^\s+])|:(?:END:|(?!\S))|\|-|-{5}|CLOCK:|<\w+$)"), EDGE),
            (rf"^[ \t]*{_MARKER}|^\[fn:[\w-]+\]|\||(?<= )::(?!\S)", EDGE),
            (
                span(
                    rf"{_OPENS}(?P<mark>[=~])(?=[^\s\d>]|\S+?(?P=mark))",
                    rf"(?<=\S)(?P=mark)(?:{_CLOSES}|s\b)",
                ),
                CODE,
            ),
            # Links, notes, calls and dates.
            (r"(?<=\w)://[^\s\]>]*", Text),
            (r"\[\[[^\]\n]*\]\[|\]\]", NOTHING),
            (span(r"\[\[", r"\]\]"), CODE),
            (r"\[fn:[\w-]*:", ASIDE, "aside"),
            (r"\[fn:[\w-]*\]?|\[\d*(?:%|/\d*)\]", NOTHING),
            (span(r"\[cite[/:]", r"\]"), NOTE),
            (r"cite[tp]?:[\w&:,;-]+", NOTE),
            (r"(?:src|call)_[\w-]+(?:\[[^\]\n]*\]?)?(?:\{[^}\n]*\}?|\([^)\n]*\)?)?", CODE),
            (r"[<\[]\d{4}-\d\d-[^>\]\n]*[>\]]?", CODE),
            # LaTeX, macros, snippets and targets.
            (block(r"\\begin\{(?P<name>[\w*]+)\}", rf"\\end\{{(?P=name)\}}{_OR_HEADING}"), CODE),
            (block(r"\\\[|^[ \t]*\$\$", rf"\\\]|\$\${_OR_HEADING}"), CODE),
            (span(r"\\\(|\$\$(?=\w)|\{\{\{", r"\\\)|\$\$|\}\}\}"), CODE),
            (span(r"(?<![\w$])\$(?=[^\s\d.,;$]|\d[^\s$]*\$)(?![A-Z_]{2})", r"\$"), CODE),
            (r"\\[a-zA-Z]+(?:\{[^}\n]*\}?)*", CODE),
            (span(r"@@\w+:|<<<?(?=\w)", "@@|>>+"), NOTHING),
            # Emphasis.
            (rf"{_OPENS}(?:[*_]|\+(?!\d)|/(?![\w.-]+/\w))(?=\S)", NOTHING),
            (rf"(?<=[^\s+])[*/_+]{_CLOSES}(?!\+)", NOTHING),
            (r"[*/_+=~<]|(?![ \t]|SCHEDULED:|DEADLINE:|CLOSED:)[^\\]", Text),
            inherit,
        ],
        "heading": [(r"(?<= ):[\w@#%:]+[ \t]*$|(?=\n)", EDGE, "#pop"), include("root")],
        "aside": [(r"\]", ASIDE_END, "#pop"), include("brackets")],
        "brackets": [
            (r"\]", NOTHING, "#pop"),
            (r"\[\[[^\]\n]*\]\[", NOTHING, ("brackets", "brackets")),
            include("root"),
        ],
    }


read = _OrgLexer().read


def guess_state(text_before: str) -> str:
    return ""
