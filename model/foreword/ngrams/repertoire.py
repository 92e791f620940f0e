"""The models by language: those that were named, and downloaded ones, which load when met."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from platformdirs import user_cache_path

from foreword.errors import ForewordError
from foreword.files.stamp import Stamp, stamp
from foreword.languages import DOWNLOADABLE, ENGLISH, LANGUAGES, Language
from foreword.ngrams.everyday import EverydayWords
from foreword.ngrams.file import load_everyday_words
from foreword.ngrams.mixture import Mixture
from foreword.ngrams.model import NgramModel

_COMMON = 1e-4
_SHARE_OF_COMMON_WORDS = 0.75


class Repertoire:
    def __init__(self, named: Sequence[NgramModel], *, uses_downloads: bool) -> None:
        groups: dict[Language, list[NgramModel]] = {ENGLISH: []}
        spoken = [_languages_of(model) for model in named]
        for model, languages in zip(named, spoken, strict=True):
            groups.setdefault(languages[0] if len(languages) == 1 else ENGLISH, []).append(model)
        self.loaded = {language: Mixture(own, language) for language, own in groups.items() if own}
        """The first is used where the text does not tell."""
        self.waiting: dict[Language, EverydayWords] = {}
        """Downloaded, and not yet met."""
        self.problems: dict[Language, str] = {}
        self.version = 0
        """Goes up when a language comes or goes."""
        self._others = [other for other in DOWNLOADABLE if not any(other in s for s in spoken)]
        self._knows_what_it_lacks = all(spoken)
        self._uses_downloads = uses_downloads
        self._stamp: Stamp | None = None

    @property
    def missing(self) -> list[Language]:
        """A model that is too small to show its language may be in any, so then none is missed."""
        others = self._others if self._knows_what_it_lacks else []
        return [other for other in others if other not in self.loaded | self.waiting]

    @property
    def downloaded(self) -> list[Language]:
        """Those that no named model takes the place of."""
        return list(filter(is_downloaded, self._others)) if self._uses_downloads else []

    @cached_property
    def _folder(self) -> Path:
        return downloads_folder()

    def refresh(self) -> None:
        """Notice what has been downloaded or deleted."""
        if (now := stamp(self._folder)) == self._stamp:
            return
        self._stamp, self.waiting, self.problems = now, {}, {}
        self.version += 1
        for language in self.downloaded:
            if language not in self.loaded:
                try:
                    self.waiting[language] = load_everyday_words(download_path(language))
                except ForewordError as error:
                    self.problems[language] = str(error)

    def meet(self, language: Language) -> None:
        """Load one that is waiting."""
        del self.waiting[language]
        self.version += 1
        try:
            self.loaded[language] = Mixture(download_path(language), language)
        except ForewordError as error:
            self.problems[language] = str(error)


def downloads_folder() -> Path:
    return user_cache_path("foreword", appauthor=False) / "languages"


def download_path(language: Language) -> Path:
    return downloads_folder() / f"{language.code}.npz"


def is_downloaded(language: Language) -> bool:
    return os.path.lexists(download_path(language))


def _languages_of(model: NgramModel) -> list[Language]:
    """The one that it is tagged with, or else all whose commonest words are common in it."""
    if tagged := LANGUAGES.get(str(model.settings.get("language"))):
        return [tagged]

    def share(words: Sequence[str]) -> float:
        return sum(model.frequency(word) > _COMMON for word in words) / len(words)

    shares = {language: share(language.words("common")) for language in LANGUAGES.values()}
    return [language for language in shares if shares[language] > _SHARE_OF_COMMON_WORDS]
