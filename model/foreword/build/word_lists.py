"""The reference and blocked-word lists that a build is given."""

import fnmatch
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from foreword.build.settings import BuildSettings
from foreword.errors import ForewordError
from foreword.files.decoding import read_text
from foreword.files.lists import list_entries
from foreword.languages import ENGLISH, Language, language_of
from foreword.ngrams.file import BUNDLED_MODEL
from foreword.text.tokens import fold, is_word

_SEPARATOR = re.compile(r"[\s,;]")


@dataclass(frozen=True)
class WordLists:
    reference: dict[str, str]
    """From each token to its listed form, the lower-case one where there are several."""
    struck: frozenset[str]
    """Tokens that a reference list marks as no words, by a minus sign before them."""
    blocked: frozenset[str]
    blocked_pattern: re.Pattern[str]

    def blocks(self, token: str) -> bool:
        stem = token.removesuffix("'s")
        return (
            token in self.blocked or stem in self.blocked or bool(self.blocked_pattern.match(stem))
        )


def read_word_lists(settings: BuildSettings) -> WordLists:
    words = _read_entries(settings.reference)
    struck = frozenset(fold(word[1:]) for word in words if word.startswith("-"))
    reference = {fold(word): word for word in sorted(filter(is_word, words))}
    own = [_blocked_list(language_of(settings.language))] if settings.language else []
    blocked = frozenset(map(fold, _read_entries([*own, *settings.blocked])))
    patterns = [fnmatch.translate(entry) for entry in blocked if set(entry) & set("*?[")]
    for token in struck:
        reference.pop(token, None)
    return WordLists(reference, struck, blocked, re.compile("|".join(patterns) or "(?!)"))


def _blocked_list(language: Language) -> Path:
    return (BUNDLED_MODEL.parent if language is ENGLISH else language.folder) / "blocked.txt"


def _read_entries(paths: Sequence[Path]) -> list[str]:
    entries = []
    for path in paths:
        own = [entry for _, entry in list_entries(read_text(path))]
        if several := next(filter(_SEPARATOR.search, own), None):
            raise ForewordError(f"{path} must hold one word a line, unlike {several[:40]!r}")
        if not own:
            raise ForewordError(f"the word list {path} is empty")
        entries += own
    return entries
