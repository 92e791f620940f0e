"""The blocks of MkDocs, Obsidian, MDX, Quarto, Hugo and Jekyll, rewritten as CommonMark.

A line inside a fence may be rewritten too, which does no harm: it is code either way.
"""

import re

from foreword.markup.mapped import MappedText, Span

_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_COMPONENT = r"(?!(?i:code(?:block)?|pre|script|style|textarea)\b)[A-Z][\w.]*+"
_ATTRIBUTES = rf"""(?:[^<>{{}}"`/]|"[^"\n]*+"|{_BRACES})*+"""
_HOLDS_CODE = r"(?:highlight|codeblock|mermaid|katex|comment)\b"
_LINE_START = re.compile(
    rf"""\n[ \t>]*+(?=[\[!?=:/<\#{{ie])(?:
      (?P<definition> \[\^[^\]\n]+\]:[ ]? | :[ ]+(?=\w) )
    | (?P<admonition> (?:!!!|\?\?\?\+?)[ ][\w-]+(?:[ ]inline)?(?:[ ]end)?[ ]?"? | ===[!+]?[ ]" )
    | (?P<title> (?:(?<=>)|(?<=>[ ]))\[!\w[^\]\n]*\]?[-+]?
               | (?::{{3,}}|/{{3,}})[ \t]*(?:\{{[^}}\n]*\}}?|[\w.-]+(?:[ ]\|)?)?
               | (?:</{_COMPONENT}|<{_COMPONENT}{_ATTRIBUTES}/)>[ \t]*$ )
    | (?P<component> <{_COMPONENT}{_ATTRIBUTES}>[ \t]*$ )
    | (?P<number> \#\.(?=[ ]) )
    | (?P<code_end> \{{(?:\{{[<%]\s?/\s?|%-?\s?end){_HOLDS_CODE}.* )
    | (?P<code> \{{(?:\{{[<%]|%-?)\s?{_HOLDS_CODE}[^}}\n]*\}}*[ \t]*$ )
    | (?P<shortcode> \{{(?:\{{[<%]|%)(?![ /]*code)[^}}\n]*[>%]\}}+[ \t]*$ )
    | (?P<script> (?<=[\n\#]\n)
        (?: import[ ](?:[{{*'"A-Z]|\w+(?:,|[ ]from[ ]['"]|$))
          | export[ ](?:const|default|function|let|var|async|class|[{{*]|\w+$) )
        .*(?:\n(?![ \t]*(?:$|```|~~~)).*|\n\n[ }}].*)* ) )
    """,
    re.VERBOSE | re.MULTILINE,
)
# A list item holds indented prose, and a heading keeps a title apart from the next line.
_COMMONMARK = {
    "definition": "- ",
    "admonition": "-   # ",
    "title": "# ",
    "component": "- #",
    "number": "1.",
    "code": "~~~~~~~~ code",
    "code_end": "~~~~~~~~",
    "shortcode": "#",
    "script": "#",
}


def as_commonmark(source: MappedText) -> MappedText:
    """`source` starts with a blank line."""
    kinds = ((line, line.lastgroup or "") for line in _LINE_START.finditer(source.text))
    return source.replace(Span(*line.span(kind), _COMMONMARK[kind]) for line, kind in kinds)
