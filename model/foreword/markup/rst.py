"""reStructuredText to prose, with the directives and roles of Sphinx.

Pygments' own rules know a title, an item or a role only once it is finished, so these stand alone.
"""

import re
from typing import Any, ClassVar

from pygments.lexer import include
from pygments.token import Text

from foreword.markup.lexing import (
    CODE,
    EDGE,
    NOTE,
    NOTHING,
    SPACE,
    STAND_IN,
    Lexemes,
    Progress,
    ProseLexer,
    Rules,
    escaped,
    line,
    span,
)
from foreword.text.marks import BREAK
from foreword.text.sentences import BLANK_LINE

_ADORNMENT = r"""[-=~^"'`#*+:._]"""
# A title with a line over it has another rank than one that is only underlined.
HEADING = re.compile(
    rf"(?:{_ADORNMENT}{{2,}}({_ADORNMENT}\r?\n)"
    rf"|(?<!{_ADORNMENT}\n)(?<!{_ADORNMENT}\r\n)(?=\w))"
    rf"[^\r\n]+\r?\n(?(1)|({_ADORNMENT})){_ADORNMENT}{{2}}"
)

_MARKER = r"(?:[-*+•]|(?:\d{1,3}|[a-z#]|[ivx]+)\.|\(?(?:\d{1,3}|[a-zA-Z#]|[ivx]+)\))(?: +|$)"
_MARGIN = re.compile(rf"[ \t]*(?:{_MARKER})*")
_FILLED_LINE = re.compile(r"\n([ \t]*)\S")
_ADMONITIONS = (
    "note|warning|tip|hint|important|caution|attention|danger|error|seealso|todo|admonition|topic"
    "|sidebar|rubric|centered|(?:list-)?table|dropdown"
)
_HOLD_NO_PROSE = (
    r"(?!epigraph)[\w:-]*(?:code|literal|math|plot|graph|python|jupyter"
    r"|toctree|include|console|prompt)[\w-]*"
    r"|(?:doc)?test\w*|raw|image|csv-table|auto(?:summary|module)|productionlist|index|meta"
    r"|mermaid|uml|tikz|role|bibliography"
)
_TABLE_RULE = r"[=-]{2,}(?: +[=-]{2,})*|\+[-=+:]{3,}"
_OPTION = r"\n[ \t]+:[\w-]+(?::(?: .*)?)?$"
_ROLE = r":[\w.+-]+(?::[\w.+-]+)*:"
_OPENS = r"""(?<![^\s\-:/'"<(\[{*—–“‘])"""


def _indented_block(_: Any, match: re.Match[str], progress: Progress) -> Lexemes:
    """Passes over the lines that are indented further than the text of the match's line."""
    text = progress.text
    margin = _MARGIN.match(text, text.rfind("\n", 0, match.start()) + 1)
    assert margin, "the pattern matches an empty text"
    depth = len(margin[0].expandtabs())
    lines = _FILLED_LINE.finditer(text, match.end())
    progress.pos = next((n.start() for n in lines if len(n[1].expandtabs()) <= depth), len(text))
    yield match.start(), STAND_IN, BREAK
    if progress.pos == progress.end:
        progress.leave_open(" " * depth + ".. -", text[match.end() :])


class _RstLexer(ProseLexer):
    prose_states: ClassVar = {"root", "link", "argument", "term"}
    tokens: ClassVar[Rules] = {
        "root": [
            (r"(?<=[^\n])(?:[^\\\n\[*`:|_.>]|\.(?!\.))+", Text),
            (BLANK_LINE, EDGE),
            (r"\n", SPACE),
            (rf"^[ \t]*(?:({_ADORNMENT})\1{{2,}}|{_TABLE_RULE})[ \t]*$", EDGE),
            (rf"^[ \t]*(?:{_MARKER})+", EDGE),
            (r"(?<![^\s])(?=\.\.(?: |$))(?<![\w,] )", NOTHING, "directive"),
            # A field's name, a doctest, a target, a literal block, a table's cell and a term.
            (r"^[ \t]*:[^:`\n]+:(?= |$)", EDGE),
            (span(r"(?<![^\s])>>> ", r"(?!)"), EDGE),
            (line("^__ "), EDGE),
            (r"(?<=\S):(?=:[ \t]*$)", Text),
            (r"(?:(?<=:):|::)[ \t]*$", _indented_block),
            (r"(?<![^\s])\|(?!\S)", EDGE),
            (r"^( *+)(?=[\w*`].*\n\1 +\S)(?!.*::$)", NOTHING, "term"),
            include("inline"),
        ],
        "term": [(r"(?=\n)", EDGE, "#pop"), (r"[\w ]*[^\W_]", Text), include("inline")],
        "argument": [
            (rf"(?:{_OPTION})+", EDGE, "#pop"),
            (r"(?=\n)", NOTHING, "#pop"),
            include("root"),
        ],
        "directive": [
            (rf"\.\. +(?:{_HOLD_NO_PROSE})::", _indented_block, "#pop"),
            (rf"\.\. +(?:{_ADMONITIONS})::", EDGE, ("#pop", "argument")),
            (r"\.\. +(?:version\w+|deprecated):: *\S*|\.\. +\[[^\]\s]+\]", EDGE, "#pop"),
            (rf"\.\. +[\w:.+-]+::.*(?:{_OPTION})*", EDGE, "#pop"),
            # A comment, a link's target or a substitution.
            (r"\.\.(?=\n\n)", EDGE, "#pop"),
            (r"\.\.(?: \|[^|]+\|)?", _indented_block, "#pop"),
        ],
        "inline": [
            (r"\\\s", NOTHING),
            (r"\\.", escaped),
            (span(rf"{_OPENS}``", "``+"), CODE),
            (rf"{_OPENS}:(?:emphasis|strong|dfn|abbr):`", NOTHING, "link"),
            (span(r":(?:foot)?cite(?::ps?)?:`", "`"), NOTE),
            (span(rf"{_ROLE}`", "`"), CODE),
            (rf"{_OPENS}`(?=[^`<][^`]*(?:\s<|`_))", NOTHING, "link"),
            # Words in backticks that are still open are the text of a link.
            (rf"{_OPENS}`(?=[\w“][^\s`]*+\s+\w[^`]*?(?:\n\n|\Z))", NOTHING, "link"),
            (span(rf"{_OPENS}`(?=\S)", rf"`(?:{_ROLE}|__?)?"), CODE),
            # A footnote's mark, a citation and a substitution.
            (r"\[(?:[#*]|\d)[\w-]*(?:\]_|(?![\w\]-]))", NOTHING),
            (r"\[[\w.-]+\]_", NOTE),
            (rf"{_OPENS}\|\w(?:[^|\n]*\w\||[\w-]*\|?)_?_?", CODE),
            (r"\*+|`_*|(?<=[^\W_])__?(?!\w)", NOTHING),
            (r"[^\\]", Text),
        ],
        "link": [
            (r"\s*<[^`]*`?_?_?|`_?_?", NOTHING, "#pop"),
            (BLANK_LINE, EDGE, "#pop"),
            (r"\n", SPACE),
            (r"[^`<\s]+|.", Text),
        ],
    }


read = _RstLexer().read


def guess_state(text_before: str) -> str:
    return ""
