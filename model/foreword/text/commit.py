"""Commit messages to prose: the message itself, and the names in the diff below it."""

import re

from foreword.text.tokens import BREAK_MARK, CODE_MARK, CURSOR_WORD

_DIFF_START = re.compile(r"^(?:\S -+ >8 -+$|diff --(?:git|cc) )", re.MULTILINE)
_COMMENT = re.compile(r"^#.*", re.MULTILINE)
_CODE = re.compile(r"^```.*?(?:^```|\Z)|(?<!\w)`[^`\n]*`?", re.MULTILINE | re.DOTALL)
_DIFF_NOISE = re.compile(r"^(?:#.*|index .*|diff --\w+)", re.MULTILINE)
_NAME = re.compile(r"(?<!\w)_*([^\W\d_]\w{2,}[^\W_])")
_IN_DIFF = "diff --git "
_IN_COMMENT = "#"
_IN_FENCE = "```\n"


def read_commit(text: str, state: str | None) -> tuple[str, str]:
    """The prose of one part of a commit message, and the state in which the next part starts."""
    text = (state or "") + text
    diff = _DIFF_START.search(text)
    message = text[: diff.start()] if diff else text
    prose = _CODE.sub(CODE_MARK, _COMMENT.sub(BREAK_MARK, message))
    if not diff and ("\n" + message).count("\n```") % 2:
        return prose, _IN_FENCE
    if not diff:
        return prose, _IN_COMMENT if text.rpartition("\n")[2].startswith("#") else ""
    found = _NAME.findall(_DIFF_NOISE.sub("", text[diff.start() :]))
    names = dict.fromkeys(name for name in found if CURSOR_WORD not in name)
    # Each name counts once and apart from the others, for a diff holds no phrases.
    return f" {CODE_MARK} ".join([f"{prose} {BREAK_MARK}", *names]), _IN_DIFF


def guess_commit_state(text_before: str) -> str:
    return _IN_DIFF if _DIFF_START.search(text_before) else ""
