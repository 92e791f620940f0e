"""Markdown to prose.

The blocks of its dialects are rewritten as CommonMark, whose parser sorts out blocks and closed
spans. A small scanner then removes what a parser leaves as text: HTML, templates, citations,
attributes, tags, and spans that the writer has not closed yet.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pyromark import Markdown, Options

from foreword.markup.asides import with_asides_last
from foreword.markup.dialects import as_commonmark
from foreword.markup.mapped import MappedText, Span
from foreword.text.credentials import HASH_HEADING
from foreword.text.marks import ASIDE_END_MARK, ASIDE_MARK, BREAK, BREAK_MARK, CODE_MARK, NOTE_MARK

HEADING = HASH_HEADING

_BREAK_SPAN = Span(0, 0, BREAK)
_PARSER = Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_MATH
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_GFM
)
_TRANSPARENT = {"Emphasis", "Strong", "Strikethrough", "Link"}
_FRONT_MATTER_START = re.compile(r"(---|\+\+\+)[ \t]*\n(?![ \t]*\n)")
_FRONT_MATTER_END = re.compile(r"^(?:---|\+\+\+|\.\.\.)[ \t]*$", re.MULTILINE)
_FRONT_MATTER_LINE = re.compile(r"""[\w.-]+[ \t]*(?:[:=]|$)|[-+#\[ \t."']|$""", re.MULTILINE)
_MAX_STATE = 1000
_IN_FRONT_MATTER = "---\n"
_BLOCK_MARKER = re.compile(rb"[ \t]*(?:```+|~~~+|(?:[-*+]|\d+[.)])(?: {1,4}(?! )|\t)?)")
# Such a link names a source of the sentence before it, and starts no new one.
_NOTE_LINK = re.compile(
    rb"(?<=[.!?])\[|(?<=[.!?] )\[(?:\W*\d+\W*|sources?|ref\w*|link|via)\]", re.IGNORECASE
)
_INLINE_NOTE = re.compile(rf"\^\[(?:[^\[\]{BREAK_MARK}]|\[[^\[\]]*\])*+(\])?")
_VERBATIM = "pre|script|style|textarea|code(?:-?block)?|kbd|samp"
_NOT_PROSE = re.compile(
    rf"""(?=(?-i:[{BREAK_MARK}<$`\\\[\]{{|#^:=%+]))(?:
      {BREAK_MARK}\s*(?P<block> <!--(?!.*?-->) | \$\$(?!.*?\$\$)
                              | %%(?!.*?%%) | \{{/\*(?!.*?\*/)
                              | <(?P<open>{_VERBATIM})(?![\w-])(?!.*?</(?P=open)>) ).*
    | (?P<hidden> <!--(?:.*?-->|[^{BREAK_MARK}]*) | \[\^[^\]\s]*\]? | \[\[[^\]|\n]*\|
                | %%(?:.*?%%|\w[^{BREAK_MARK}]*) | \{{/\*.*?\*/\}}?
                | (?<={BREAK_MARK}[ ])\[[^\s\d\]]\](?=[ ]) | (?<=\s)\^[a-z\d][\w-]*+(?!\^)
                | (?<![\w:]):[a-z][\w+-]*(?::|(?![\w.]))
                | \{{[ ]?(?:[.\#:]|[\w-]+=)[^}}\n]*\}}?
                # Highlights and review marks. What a review deletes is no part of the sentence.
                | (?<![\w=])==(?=[^\s=]) | (?<=[^\s=])==(?![\w=]) | \{{(?:\+\+|==) | \+\+\}}
                | \{{(?:--[^{{}}]*--\}}|~*[^{{}}~]*~>) | \{{(?:--|~~)
                | </?(?:a|b|i|u|em|strong|span|mark|sub|sup)\b[^<>{BREAK_MARK}]*>
                | \]\[[^\]\n]*\]? | \]\([^){BREAK_MARK}]*\)? )
    | (?P<aside> \{{>> ) | (?P<aside_end> <<\}} )
    | (?P<code> (?<={BREAK_MARK}[ ])<(?P<outer>{_VERBATIM})(?![\w-]).*?</(?P=outer)>
              | <(?P<tag>{_VERBATIM})(?![\w-])(?:[^{BREAK_MARK}]*?</(?P=tag)>|[^{BREAK_MARK}]*)
              | (?<={BREAK_MARK}[ ])\$\$.*?\$\$
              | \$\$(?:[^{BREAK_MARK}]*?\$\$|(?![\s$.,)])[^{BREAK_MARK}]*)
              | (?<!\w)(?P<ticks>`++)(?:[^{BREAK_MARK}]*?(?P=ticks)|[^{BREAK_MARK}]*)
              | (?<![.!?])(?<![.!?][ ])\[\[[^\]|\n]*+(?!\|) | (?<!\w)\+\+\w[\w+-]*\+\+
              | \{{\{{[<%]\s*(?P<shortcode>highlight|code)\b.*?/\s*(?P=shortcode)\s*[>%]\}}\}}
              | (?<![\w$])\$(?![-\s\d.,)/~$]|(?-i:[A-Z_]{{2,}}\b))[^\n{BREAK_MARK}]*
              | \\\((?:.*?\\\)|[^{BREAK_MARK}]*)
              | \\\[(?![a-z]{{3,}}[\s'’])(?:.*?\\\]|[^{BREAK_MARK}]*)
              | \\begin\{{(?:.*?\\end\{{[\w*]*\}}?|[^{BREAK_MARK}]*) | \\[a-z]+
              | \{{[{{%][^}}{BREAK_MARK}]*\}}*
              | \{{(?!\s)(?:[^{{}}{BREAK_MARK}]|\{{[^{{}}{BREAK_MARK}]*\}})*+\}}? )
    | (?P<note> \[\[[^\]|\n]*+(?!\|) | (?<![^\s(])\#[^\W\d][\w/-]*
              | \[-?@[^\]{BREAK_MARK}]*\]? | \[\d[\d,;–\s-]{{0,40}}\]
              | (?<=[.!?])\[[^\[\]{BREAK_MARK}]{{1,200}}\](?![(\[][^\d]) )
    | (?P<edge> </?[a-z][^<>{BREAK_MARK}]*> | (?:</|(?<!\w)<)[a-z][^<>{BREAK_MARK}]* | \| )
    | (?P<apostrophe> ` ) | [\[\]] )
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_REPLACEMENTS = {
    "block": BREAK,
    "code": CODE_MARK,
    "note": NOTE_MARK,
    "edge": BREAK,
    "apostrophe": "'",
    "aside": ASIDE_MARK,
    "aside_end": ASIDE_END_MARK,
}


def read(source: MappedText, state: str | None) -> tuple[MappedText, str]:
    """A state is the Markdown that reopens whatever is still open, such as a fence or an item."""
    text, start = source.text, 0
    if state is None and (opening := _FRONT_MATTER_START.match(text)):
        start, state = opening.end(), _IN_FRONT_MATTER
    if state == _IN_FRONT_MATTER and not _FRONT_MATTER_LINE.match(text, start):
        state = ""  # The dashes were a rule after all.
    if state == _IN_FRONT_MATTER:
        if not (closing := _FRONT_MATTER_END.search(text, start)):
            return source.select([]), _IN_FRONT_MATTER
        start, state = closing.end(), ""
    source = as_commonmark(source.replace([Span(0, start, "\n\n" + (state or ""))]))
    encoded = source.text.encode(errors="replace")
    events = list(_PARSER.events_with_range(encoded.decode()))
    unclosed = ""

    def replace(match: re.Match[str]) -> str:
        nonlocal unclosed
        if match["block"]:
            unclosed = match["block"] + "\n"
        return _REPLACEMENTS.get(match.lastgroup or "", "")

    prose = source.select(list(_spans(events, encoded)))
    prose = prose.replace(_inline_notes(prose.text)).sub(_NOT_PROSE, replace)
    return with_asides_last(prose), unclosed or _reopen(events, encoded)


def guess_state(text_before: str) -> str:
    fences = text_before.count("\n```") + text_before.startswith("```")
    return "```\n" if fences % 2 else ""


def _spans(events: Iterable[tuple[Any, Any]], source: bytes) -> Iterator[Span]:
    def located(text: str, start: int) -> Span:
        """The parser counts bytes. An entity is not in the source as it is in the text."""
        if not source.startswith(text.encode(), start):
            return Span(0, 0, text)
        start = start if is_ascii else len(source[:start].decode())
        return Span(start, start + len(text))

    is_ascii, in_code = source.isascii(), False
    for event, place in events:
        kind, value = _unwrap(event)
        start = place["start"]
        if kind == "Text":
            if not in_code:
                yield located(*_as_written(value, source, start))
        elif kind in ("Start", "End"):
            if (tag := _unwrap(value)[0]) not in _TRANSPARENT:
                in_code = tag == "CodeBlock" and kind == "Start"
                yield _BREAK_SPAN
            elif tag == "Link" and _NOTE_LINK.match(source, start):
                yield Span(0, 0, ASIDE_MARK if kind == "Start" else ASIDE_END_MARK)
        elif kind in ("Html", "InlineHtml"):
            yield located(value, start)
        elif kind == "InlineMath" and _is_price(value, source, place["end"]):
            yield located(f"${value}$", start)
        elif kind in ("Code", "InlineMath", "DisplayMath"):
            yield Span(0, 0, CODE_MARK)
        else:
            yield Span(0, 0, "\n") if kind in ("SoftBreak", "HardBreak") else _BREAK_SPAN


def _inline_notes(text: str) -> Iterator[Span]:
    for note in _INLINE_NOTE.finditer(text):
        yield Span(note.start(), note.start() + 2, ASIDE_MARK)
        if note[1]:
            yield Span(*note.span(1), ASIDE_END_MARK)


def _as_written(text: str, source: bytes, start: int) -> tuple[str, int]:
    """Escaped, a sign opens no span, while an escaped bracket opens or closes LaTeX's math."""
    is_escaped = source[start - 1 : start] == b"\\"
    if text[:1] in "`$<|" and (is_escaped or source[start] == ord("&")):
        return text[1:], start + 1
    return (f"\\{text}", start - 1) if is_escaped and text[:1] in "()[]" else (text, start)


def _is_price(math: str, source: bytes, end: int) -> bool:
    """Whether the closing `$` starts a second price, as in `$5 now ($9 later)`."""
    return math[:1].isdigit() and " " in math and source[end : end + 1].isdigit()


def _reopen(events: Iterable[tuple[Any, Any]], source: bytes) -> str:
    heads: dict[int, bytes] = {}
    indent = 0
    for event, span in events:
        if span["end"] < len(source) or "Start" not in event:
            continue
        tag, detail = _unwrap(event["Start"])
        is_fence = tag == "CodeBlock" and detail != "Indented"
        if (is_fence or tag == "Item") and (marker := _BLOCK_MARKER.match(source, span["start"])):
            line = source.rfind(b"\n", 0, marker.end()) + 1
            # An empty heading holds an item open without adding text to it.
            heads[line] = source[line : marker.end()] + (b"\n" if is_fence else b"#\n")
            indent = indent if is_fence else marker.end() - line
    if len(state := b"".join(heads.values()).decode()) > _MAX_STATE:
        return ""
    return state if source.endswith(b"\n") else state + " " * indent


def _unwrap(item: Any) -> tuple[str, Any]:
    """The parser gives a bare name, or a dictionary of one name and its details."""
    return (item, None) if isinstance(item, str) else next(iter(item.items()))
