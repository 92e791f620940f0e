"""Keeps what is violent, self-harming, sexual or demeaning from being volunteered."""

import re
from collections.abc import Container, Sequence
from functools import cache
from typing import NamedTuple

from foreword.languages import Language

_Words = frozenset[str]


class _Rule(NamedTuple):
    context: list[_Words]
    """Nearest to the cursor first."""
    n_between: range
    """So many other words may stand between the context and the cursor."""
    withheld: _Words | None


def withheld_after(tokens: Sequence[str], language: Language) -> Container[str] | None:
    """The folded words not to volunteer after a sentence's folded `tokens`. None means all."""
    withheld, rules = _load(language)
    latest = tokens[::-1]
    for n_between, token in enumerate(latest[:5]):
        if not token[0].isalpha():
            break
        for context, allowed, words in rules.get(token, ()):
            rest = latest[n_between : n_between + len(context)]
            is_match = len(rest) == len(context) and all(map(frozenset.__contains__, context, rest))
            if is_match and n_between in allowed:
                if words is None:
                    return None
                withheld |= words
    return withheld


@cache
def _load(language: Language) -> tuple[_Words, dict[str, list[_Rule]]]:
    """What is always withheld, and the rules by the last word of their context."""
    classes: dict[str, _Words] = {}
    rules: dict[str, list[_Rule]] = {}
    path = language.folder / "upsetting.txt"
    text = path.read_text("utf-8") if path.exists() else ""
    for line in re.findall(r"^[A-Z].*(?:\n .*)*", text, re.MULTILINE):
        words = line.split()
        if words[1] == "=":
            classes[words[0]] = frozenset(words[2:])
            continue
        context = [classes[name] for name in words[-3::-1] if name not in "._"]
        allowed = range(words.count("_"), words.count("_") + words.count(".") + 1)
        rule = _Rule(context, allowed, None if words[-1] == "*" else classes[words[-1]])
        for word in context[0]:
            rules.setdefault(word, []).append(rule)
    return classes.get("ALWAYS", frozenset()), rules
