"""Commit messages to prose: the message itself, and the names in the diff below it."""

import re

from foreword.markup.mapped import MappedText, Span
from foreword.markup.plain import unquoted
from foreword.text.credentials import HASH_HEADING
from foreword.text.marks import BREAK_MARK, CODE_MARK

HEADING = HASH_HEADING

_DIFF_START = re.compile(r"^(?:\S{1,4} -+ >8 -+$|diff --(?:git|cc) )", re.MULTILINE)
# Git's template starts each line with the comment character, and names it in every language.
_TEMPLATE = re.compile(
    r"""^([^\w\s]{1,4})[ ](?: -+[ ]>8[ ]-+$ | (?<![-*+>][ ])(?:
          .*['"‘“«„「][ ]?\1[ ]?['"’”“»」]
        | Please[ ]enter[ ] | On[ ]branch[ ]\S+$ | This[ ]is[ ]a[ ]combination[ ]of[ ]\d ) )""",
    re.MULTILINE | re.VERBOSE,
)
_TRAILER = r"(?:(?!BREAKING)\w+(?:-\w+)+|Fixes|Closes|Resolves|Refs?|Link|Cc|Bug):(?: .*)?$"
_TRAILERS = re.compile(
    rf"(?:(?<=\n\n){_TRAILER}|^[\w-]+-[Bb]y:.*)(?:\n(?:[\w-]+:|[ \t]).*)*", re.MULTILINE
)
_CODE = re.compile(r"^```.*?(?:^```|\Z)|(?<!\w)`[^`\n]*`?", re.MULTILINE | re.DOTALL)
_DIFF_NOISE = r"^(?:{comment}.*|index .*|diff --\w+)"
_NAME = re.compile(r"(?<!\w)_*([^\W\d_]\w{2,}[^\W_])")
_IN_DIFF = "diff --git "
_IN_FENCE = "```\n"


def read(source: MappedText, state: str | None) -> tuple[MappedText, str]:
    """A state is the comment character once it is known, and a line later what is still open."""
    sign, _, opener = (state or "").partition("\n")
    source = source.replace([Span(0, 0, opener)])
    text = source.text
    diff = _DIFF_START.search(text)
    if not sign and (template := _TEMPLATE.search(text, 0, diff.end() if diff else len(text))):
        sign = template[1]
    # The template may be yet to come, and `#12` is more likely meant than a comment.
    comment = re.escape(sign) or r"#(?!\d)"
    message = source.select([Span(0, diff.start())]) if diff else source
    prose = message.sub(_TRAILERS, lambda _: BREAK_MARK)
    prose = prose.sub(re.compile(f"(?m)^{comment}.*"), lambda _: BREAK_MARK)
    prose = unquoted(prose.sub(_CODE, lambda _: CODE_MARK))
    if not diff:
        return prose, f"{sign}\n{_left_open(text, sign or '#')}"
    changes = re.sub(_DIFF_NOISE.format(comment=comment), "", text[diff.start() :], flags=re.M)
    # Each name counts once and apart from the others, for a diff holds no phrases.
    names = dict.fromkeys(_NAME.findall(changes))
    listed, end = f" {CODE_MARK} ".join([f" {BREAK_MARK}", *names]), len(prose.text)
    return prose.replace([Span(end, end, listed)]), f"{sign}\n{_IN_DIFF}"


def guess_state(text_before: str) -> str:
    return f"\n{_IN_DIFF}" if _DIFF_START.search(text_before) else ""


def _left_open(text: str, sign: str) -> str:
    if ("\n" + text).count("\n```") % 2:
        return _IN_FENCE
    if text.endswith("\n\n"):
        return "\n\n"
    return sign if text.rpartition("\n")[2].startswith(sign) else ""
