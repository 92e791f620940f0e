"""What is particular to a language. Each is one folder of data: see docs/languages.md."""

from configparser import ConfigParser
from dataclasses import dataclass, field
from pathlib import Path

from foreword.errors import ForewordError

FOLDER = Path(__file__).parent


@dataclass(frozen=True, eq=False)
class Language:
    folder: Path
    _entries: dict[str, tuple[str, ...]] = field(repr=False)

    @property
    def code(self) -> str:
        return self.folder.name

    @property
    def name(self) -> str:
        return self.words("name")[0]

    def words(self, key: str) -> tuple[str, ...]:
        """An entry of the folder's language.ini, or nothing if this language needs none."""
        return self._entries.get(key, ())


def _read(path: Path) -> Language:
    parser = ConfigParser(interpolation=None, delimiters=["="], comment_prefixes=["#"])
    parser.read(path, "utf-8")
    return Language(path.parent, {k: tuple(v.split()) for k, v in parser.items("language")})


LANGUAGES = {path.parent.name: _read(path) for path in sorted(FOLDER.glob("*/language.ini"))}
ENGLISH = LANGUAGES["en"]
DOWNLOADABLE = [language for language in LANGUAGES.values() if language is not ENGLISH]


def language_of(code: str) -> Language:
    if code not in LANGUAGES:
        raise ForewordError(f"there is no language {code!r}: choose from {', '.join(LANGUAGES)}")
    return LANGUAGES[code]


def of_all_languages(key: str) -> frozenset[str]:
    """For the tokenizer, which does not know what language it reads."""
    return frozenset(word for language in LANGUAGES.values() for word in language.words(key))
