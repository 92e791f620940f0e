"""Keeps passwords, keys and tokens out of everything that is learned."""

import re

from foreword.text.tokens import CODE_MARK

_LABELS = ("pass", "pwd", "secret", "token", "key", "pin", "bearer", "credential")
_LABELLED = re.compile(
    r"""((?: pass(?:word|wd|phrase|code)? | pwd | secret | token | credentials? | \bpin
           | (?:api|access|private|license|licence)[ _-]?key | _key
         )["'*_]{0,3}[ \t]*[:=][ \t*"']*
        | pass(?:word|phrase|code)\ (?:is|was):?\ ["'*]* | \bbearer\ )
        ([^\s`"'|]+)(?=(.?.?))""",
    re.VERBOSE | re.IGNORECASE,
)
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]+-----[\w\s+/=:,]*")
_RUN = re.compile(r"(?<![\w+/-])(?=[\w+/-]{8})(?=[\w+/-]*?(?:\d|[a-z][A-Z]))[\w+/-]+", re.ASCII)
_PARTS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_SEPARATORS = re.compile(r"[_+/-]")
_KEY_ID = re.compile(r"[A-Z\d]{16}")


def hide_secrets(text: str) -> str:
    """Put a CODE_MARK in the place of anything that looks like a secret."""
    lower = text.lower()
    if any(label in lower for label in _LABELS):
        text = _LABELLED.sub(_hide_value, _PRIVATE_KEY.sub(CODE_MARK, text))
    return _RUN.sub(_hide_random, text)


def _hide_value(match: re.Match[str]) -> str:
    label, value, following = match.groups()
    # In `The secret: start early` the label is followed by a sentence, not by a value.
    is_word = value.rstrip(",").isalpha() and value[1:].islower()
    is_sentence = is_word and following[:1] == " " and following[1:].isalpha()
    is_verb = label.lower().rstrip().endswith((" is", " was", "bearer"))
    if is_sentence or (is_verb and value.rstrip(".,;!?").isalpha() and value.islower()):
        return match[0]
    return label + CODE_MARK


def _hide_random(match: re.Match[str]) -> str:
    return CODE_MARK if any(map(_is_random, _SEPARATORS.split(match[0]))) else match[0]


def _is_random(run: str) -> bool:
    """Names are made of a few long parts (`parseHeader2`), secrets of many short ones."""
    if len(run) < 8:
        return False
    n_parts = len(_PARTS.findall(run))
    return (n_parts >= 4 and len(run) < 3 * n_parts) or _KEY_ID.match(run) is not None
