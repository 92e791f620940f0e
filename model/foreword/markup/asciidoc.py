"""AsciiDoc to prose. Pygments has no lexer for it, so these rules stand alone."""

import re
from typing import ClassVar

from pygments.lexer import include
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
    becomes,
    block,
    line,
    span,
)
from foreword.text.sentences import BLANK_LINE

HEADING = re.compile(r"(=+|#+) [^\r\n]*")

_MARKER = r"(?:-|\*+|\.+|\d+\.|[a-z]\.|<[\d.]+>) +(?:\[[ x*]\] +)?"
_FENCE = r"-{4,}|\.{4,}|\+{4,}|/{4,}|```"
# Only its length tells the line under an old-style title from the start of a listing.
_UNDERLINED = "|".join(rf".{{{n}}}\n[-~^+]{{{n}}}$" for n in range(2, 80))
# Only a footnote may touch the word before it.
_FOOTNOTE = r"footnote:[\w-]*\["
_MACRO = r"\b(?=\w++:)(?!\w+footnote:)[a-z][a-z0-9]+:[^\s\[`]*\["
_OPEN_MACRO = r"\b(?:xref|link|image):"
_NO_TEXT = rf"""{_FOOTNOTE}|{_MACRO}|{_OPEN_MACRO}|["']`|\(\(|\b[adehlms]\|"""
_CODE_STYLE = r"^\[(?:source|listing|literal|,|stem|\w+math).*\n"
_TO_BLANK_LINE = r"(?=\n[ \t]*\n|\n\+\n)"


class _AsciidocLexer(ProseLexer):
    prose_states: ClassVar = {
        "root",
        "heading",
        "link",
        "aside",
        "reference",
        "underlined",
        "signs",
    }
    tokens: ClassVar[Rules] = {
        "root": [
            (rf"(?<=[^\n])(?:(?!{_NO_TEXT})[^\n*_#`+:|<>\\{{\[\]])+", Text),
            (rf"{BLANK_LINE}(?:[ \t]*\n)*", EDGE, TO_ROOT),
            (r"\n|(?<= )\+$", SPACE),
            # Titles.
            (r"^(?:[=#]{1,6} +|\.(?=[^\s.]))", EDGE, "heading"),
            (rf"^(?=\w.*\n[-~^+]{{2}})(?={_UNDERLINED})", NOTHING, "underlined"),
            # Listings, with or without delimiters.
            (block(rf"^(?P<fence>{_FENCE})(?=[ \t]*$|(?<=`))", r"\n(?P=fence)[ \t]*$"), EDGE),
            (block(rf"{_CODE_STYLE}--$", r"\n--$"), EDGE),
            (block(rf"{_CODE_STYLE}(?![.\[]|{_FENCE})|^\[.*\]\n ", _TO_BLANK_LINE), EDGE),
            # Other delimiters, attributes, comments, block macros, items and a table's cells.
            (r"^(?:={2,}|\*{4,}|_{4,}|--|[|,:!]={3,}|\+|'{3,}|<<<)[ \t]*$", EDGE),
            (r"^\[(?:[^\]\n]*+|.*\][ \t]*)$", EDGE),
            (line("^//"), NOTHING),
            (line(r"^(?::!?\w[\w-]*!?(?::|$)|[a-z]\w*::(?=\S))"), EDGE),
            (rf"^[ \t]*{_MARKER}|^(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): ", EDGE),
            (block(r"(?:\A|(?<=\n\n))[ \t]+(?=[^\s|])", _TO_BLANK_LINE), EDGE),
            (r"(?:(?<!\S)[\d.+*<^>]*[adehlms]?)?\||:{2,4}(?!\S)", EDGE),
            # Curly quotes, code and passthroughs.
            (r"""["']`(?=[^\s`])(?<![^\W_]..)""", becomes("“")),
            (r"`'(?=\w)", becomes("'")),
            (r"""`["'](?![^\W_])""", becomes("”")),
            (span(r"``(?=\S)", "``|''"), CODE),
            (span(r"(?<!\w)`(?=\S)", r"`"), CODE),
            (r"\+\+(?=(?:[^\w\s+]|_)+\+\+)", NOTHING, "signs"),
            (r"(?<!C)\+\+[^\s+][^\n+]*\+\+", CODE),
            (span(r"(?<![\w+])(?P<mark>\+{1,3})(?=[^\s\d+])", r"(?P=mark)"), CODE),
            # Macros, references and anchors.
            (_FOOTNOTE, ASIDE, "aside"),
            (r"(?:https?|link|mailto|xref):[^\s\[]*\[(?!\^?\])", NOTHING, "link"),
            (span(r"cite\w*:\[", r"\]"), NOTE),
            (span(r"(?:indexterm|anchor):[^\s\[]*\[", r"\]"), NOTHING),
            (span(_MACRO, r"(?<!\\)\]"), CODE),
            (rf"{_OPEN_MACRO}\S+|\{{[\w-]++(?!\}}\S*\[)\}}?", CODE),
            (r"\{[\w-]+\}[^\s\[]*\[", NOTHING, "link"),
            (r"<<[^\s,>]+, *", NOTHING, "reference"),
            (span(r"<<(?=\S)", ">>"), CODE),
            (span(r"\[\[|\(\(\(", r"\]\]+|\)\)\)+"), NOTHING),
            # Roles and emphasis.
            (r"\[[.#\w][\w.#-]*\](?=[#*_`])|\[[.#][\w.#-]*|\\(?=\W)", NOTHING),
            (r"\*+|__+|(?<!\w)[_#]+(?=[^\s\d])|(?<=\S)(?<!\b[A-Z])[_#]+(?!\w)", NOTHING),
            (r".", Text),
        ],
        "heading": [(r"(?=\n)", EDGE, "#pop"), include("root")],
        "underlined": [(r"\n.*", EDGE, "#pop"), (r".+", Text)],
        "signs": [(r"\+\+", NOTHING, "#pop"), (r"[^+]+", Text)],
        "link": [(r"\^?\]", NOTHING, "#pop"), include("root")],
        "aside": [(r"\]", ASIDE_END, "#pop"), include("root")],
        "reference": [(r">>", NOTHING, "#pop"), include("root")],
    }


read = _AsciidocLexer().read


def guess_state(text_before: str) -> str:
    return "\n----\n" if text_before.count("\n----\n") % 2 else ""
