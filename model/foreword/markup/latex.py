"""LaTeX to prose. A file with no preamble is all body."""

import re
from typing import Any, ClassVar

from pygments.lexer import default, include, inherit
from pygments.lexers.markup import TexLexer
from pygments.token import Text

from foreword.markup.lexing import (
    ASIDE,
    ASIDE_END,
    CODE,
    EDGE,
    NOTE,
    NOTHING,
    SPACE,
    STAND_IN,
    TO_ROOT,
    Lexemes,
    Progress,
    ProseLexer,
    Rules,
    becomes,
    block,
    escaped,
    span,
)
from foreword.text.sentences import BLANK_LINE

HEADING = re.compile(r"[ \t]*\\(part|chapter|(?:sub)*section)\b[^\r\n]*")


def _commands(names: str) -> str:
    return rf"\\(?:{'|'.join(names.split())})(?![a-zA-Z@])\*?"


def _environments(names: str) -> str:
    return rf" ?\{{(?P<name>(?:{'|'.join(names.split())})\*?)\}}"


_FORMULA = _environments("""
    (?:display|d)?math (?:sub)?equations? (?:fl|x|xx)?align(?:at|ed)? gather multline
    (?:IEEE)?eqnarray mathpar empheq \\w?matrix array cases split
""")
_LISTING_OR_DRAWING = _environments("""
    \\w*[vV]erbatim\\w* \\w*listing minted \\w*code alltt comment filecontents algorithm\\w*
    \\w*picture tikz\\w* circuitikz axis forest asy prooftree thebibliography CCSXML
    Highlighting S(?:in|out)put python pycon\\w* sage\\w+ lean coq
""")
_HEADINGS = """
    part chapter (?:sub)*section (?:sub)?paragraph (?:sub)?caption (?:frame)?(?:sub)?title
    abstract epigraph opening closing
"""
_ASIDES = "footnote(?:text)? (?:end|side|margin)note marginpar thanks todo"
_STYLES = """
    emph text(?:bf|it|sc|sl|sf|rm|up|md|normal) underline uline hl sout [mf]box alert
    Make(?:Upper|Lower)case centerline
"""
# Their first argument is a colour, an address or a size, and the next is prose.
_STYLES_WITH_A_KEY = "textcolor colorbox href hyperlink hypertarget foreignlanguage parbox"
_SWITCHES = """
    (?:no)?indent centering ragged\\w+ em bf it sc sl sf rm \\w\\w(?:series|shape|family) normalfont
    tiny small (?:script|footnote|normal)size [lL]arge LARGE [hH]uge protect relax xspace [hv]fill
    (?:small|med|big)skip (?:no)?(?:line|page)break footnotemark qedhere pause phantomsection
"""
_SETTINGS = """
    label \\w*index\\w* glossary nocite [hv]space [hv]?phantom color input include\\w* subfile
    usepackage RequirePackage use\\w+ set\\w+ addto\\w+ \\w+setup \\w+style \\w+set bibliography
    addbibresource bibitem addcontentsline mark(?:both|right) \\w*rule [hc]line
"""
_DEFINITIONS = "(?:re)?new[a-z]+ providecommand (?:Declare|New|Renew)\\w+ [egx]?def let"
_REFERENCES = """
    [a-zA-Z]*ref(?:range)? [cC]ite(?:t|author|year|title) [tT]extcites? texttt ensuremath
    [gG]ls\\w* [aA]c[slfp]{0,2} SI si qty num
"""
_SPACED = r"(?: (?=\{))?"
_OPTIONS = r"(?:\[[^\[\]\n]*\]|<[^<>\n]*>)*"
# Unicode's combining marks.
_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)


def _accented(_: Any, match: re.Match[str], progress: Progress) -> Lexemes:
    yield match.start(), STAND_IN, match["letter"] + _ACCENTS[match[0][1]]
    progress.pos = match.end()


class _LatexLexer(ProseLexer, TexLexer):
    prose_states: ClassVar = {"root", "group", "heading", "aside", "label", "quotation"}
    tokens: ClassVar[Rules] = {
        "root": [
            (r"(?:[^\\$%&_^{}\]~`'\n]|'(?!'))+", Text),
            (BLANK_LINE, EDGE, TO_ROOT),
            (r"[\n~]|\\(?:[ ,;:\n]|q?quad\b)", SPACE),
            # A name such as `R\&D` would be offered without its backslash.
            (r"(?<=[^\W\d])\\[&#_]", CODE),
            (r"\\[%&$#_]", escaped),
            (r"(?=\\)", NOTHING, "command"),
            (r"\{", NOTHING, "group"),
            (r"\]", Text),
            (r"``", becomes("“")),
            (r"''", becomes("”")),
            (r"`", becomes("‘")),
            (r"&", EDGE),
            (r"\$\$", CODE, "displaymath"),
            (r"\$", CODE, "inlinemath"),
            inherit,
        ],
        "general": [(r"(?P<open>%).*(?P<close>\n(?![ \t]*\n)[ \t]*)?", NOTHING), inherit],
        "command": [
            # Math, line breaks and accents.
            (r"\\\[", CODE, ("#pop", "displaymath")),
            (r"\\\(", CODE, ("#pop", "inlinemath")),
            (rf"\\\\\*?{_OPTIONS}|{_commands('par newline tabularnewline')}", EDGE, "#pop"),
            (
                r"""\\(?:[`'^~=."]|[urHvck](?=\{))(\{)?\\?(?P<letter>[a-zA-Z])(?(1)\})""",
                _accented,
                "#pop",
            ),
            (r"\\[^a-zA-Z]", NOTHING, "#pop"),
            # What stands within a sentence.
            (_commands(_STYLES + _SWITCHES) + _OPTIONS, NOTHING, "#pop"),
            (r"\\hyperref\[[^\]\n]*\]", NOTHING, "#pop"),
            (_commands(_STYLES_WITH_A_KEY) + rf"{_OPTIONS}\{{[^{{}}\n]*\}}?", NOTHING, "#pop"),
            (_commands(_REFERENCES) + _SPACED, CODE, ("#pop", "arguments")),
            (_commands(r"(?!no)\w*[cC]ite\w*") + _SPACED, NOTE, ("#pop", "arguments")),
            # What starts a block.
            (r"\\item(?:<[^<>\n]*>)? ?\[", EDGE, ("#pop", "label")),
            (r"\\item\b(?:<[^<>\n]*>)?", EDGE, "#pop"),
            (rf"\\begin{_FORMULA}", CODE, ("#pop", "displaymath")),
            (block(rf"\\begin{_LISTING_OR_DRAWING}", r"\\end ?\{(?P=name)\}"), EDGE, "#pop"),
            (rf"\\begin\{{(?:frame|\w*block)\}}{_OPTIONS}\{{", EDGE, ("#pop", "heading")),
            (r"\\begin\b ?", EDGE, ("#pop", "arguments")),
            (r"\\end ?\{[^{}\n]*\}?", EDGE, "#pop"),
            (
                rf"(?:{_commands(_HEADINGS)}|\\captionof\{{\w+\}}){_OPTIONS} ?\{{",
                EDGE,
                ("#pop", "heading"),
            ),
            (r"\\multi(?:column|row)(?:\{[^{}\n]*\}){2}\{", EDGE, ("#pop", "heading")),
            (_commands("maketitle tableofcontents newpage clear\\w*page appendix"), EDGE, "#pop"),
            # Notes, quotations and signs.
            (rf"{_commands(_ASIDES)}{_OPTIONS}\{{", ASIDE, ("#pop", "aside")),
            (_commands("enquote say") + r"\{", becomes("“"), ("#pop", "quotation")),
            (r"\\texorpdfstring\{", NOTHING, ("#pop", "arguments", "group")),
            (_commands("l?dots textellipsis"), becomes("…"), "#pop"),
            (_commands("textquotesingle") + " ?", becomes("'"), "#pop"),
            (_commands("texte[mn]dash"), becomes("—"), "#pop"),
            # What holds no prose.
            (
                _commands(_DEFINITIONS) + r"(?:[ =]?\\[a-zA-Z@]+|#\d)*",
                NOTHING,
                ("#pop", "definition"),
            ),
            (_commands(_SETTINGS) + _SPACED, NOTHING, ("#pop", "arguments")),
            (span(r"\\(?:url|path|nolinkurl)\{", r"\}"), CODE, "#pop"),
            (
                _commands("[vV]erb lstinline mintinline\\{\\w+\\}")
                + rf"{_OPTIONS}(?:\{{[^}}\n]*\}}?|(\S).*?(?:\1|$))",
                CODE,
                "#pop",
            ),
            (
                block(r"\\document(?:class|style)\b", r"^[^%\n]*?\\begin ?\{document\}"),
                EDGE,
                "#pop",
            ),
            (span(r"\\tikz\b", ";"), CODE, "#pop"),
            (block(r"\\iffalse\b", r"\\(?:fi|else)\b"), NOTHING, "#pop"),
            (block(r"\\makeatletter\b", r"\\makeatother\b"), NOTHING, "#pop"),
            # Of a command that is not known, an argument is prose if it starts with two words.
            # Otherwise it stands for a word, unless it has its line to itself.
            (rf"\\[a-zA-Z]+\*?{_OPTIONS}(?=\{{[^\W\d_][\w'’-]*[,:]?\s+[^\W\d_])", NOTHING, "#pop"),
            (r"^\\[a-zA-Z@]+(?=(?:\{[^{}\n]*\})*[ \t%]*\n)", NOTHING, ("#pop", "arguments")),
            (r"\\[a-zA-Z@]*\*?", CODE, ("#pop", "arguments")),
        ],
        "group": [(r"\}", NOTHING, "#pop"), include("root")],
        "heading": [(r"\}", EDGE, "#pop"), include("root")],
        "aside": [(r"\}", ASIDE_END, "#pop"), include("root")],
        "quotation": [(r"\}", becomes("”"), "#pop"), include("root")],
        "label": [(r"\]", EDGE, "#pop"), include("root")],
        "arguments": [(r"\{", NOTHING, "key"), (r"\[", NOTHING, "option"), default("#pop")],
        "key": [
            (r"[^\\{}\]%\n]+|\\.|\]", NOTHING),
            (r"\{", NOTHING, "key"),
            (r"\}", NOTHING, "#pop"),
            include("until a blank line"),
            include("general"),
        ],
        "definition": [(r"\s?\{", NOTHING, "macro"), include("arguments")],
        "macro": [(r"\{", NOTHING, "#push"), include("until a section"), include("key")],
        "option": [(r"\]", NOTHING, "#pop"), include("key")],
        # What is left open silences no more than this.
        "until a blank line": [(BLANK_LINE, EDGE, TO_ROOT), (r"\n", NOTHING)],
        "until a section": [(r"^(?=\\(?:sub)*section)", EDGE, TO_ROOT), (r"\n", NOTHING)],
        "math": [(r"[^\\$%.\n]+|\.", NOTHING), inherit],
        "inlinemath": [include("until a blank line"), inherit],
        "displaymath": [
            (rf"\.\s*(?:\\label\{{[^}}]*\}}\s*)?(?:\\\]|\$\$|\\end{_FORMULA})", EDGE, "#pop"),
            (rf"\\end{_FORMULA}", NOTHING, "#pop"),
            (rf"\\begin{_FORMULA}", NOTHING, "#push"),
            include("until a section"),
            inherit,
        ],
    }


read = _LatexLexer().read


def guess_state(text_before: str) -> str:
    return ""
