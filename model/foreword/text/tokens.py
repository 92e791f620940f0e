"""The one tokenizer, for building and for predicting.

Prose is cut at white space into pieces, and a piece's tokens never depend on its neighbours.
Callers can therefore tokenize each distinct piece once, which is what makes both fast.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

import regex

from foreword.text import sentences
from foreword.text.elision import split_elision
from foreword.text.marks import CODE_MARK, NOTE_MARK
from foreword.text.sentences import BOUNDARY as BOUNDARY
from foreword.text.sentences import OPENING_QUOTE as OPENING_QUOTE

UNKNOWN = "<unk>"
NUMBER = "<num>"
ADDRESS = "<url>"
CODE = "<code>"
HYPHEN = "-"
"""Joins the parts of a compound. A hyphen with a space beside it is a DASH."""
DASH = "—"
CLOSING_QUOTE = "”"

PAST_LATIN = "\u0370"
"""The letters from here on are those of other alphabets."""
MAX_WORD_LENGTH = 48

_LETTERS = r"\p{L}[\p{L}\p{M}\p{Nd}\u200c\u200d]*"
_WORD = rf"{_LETTERS}(?:(?:'(?=\p{{L}})|_+)[\p{{L}}\p{{M}}\p{{Nd}}]+)*"
# Names with a sign in them: R&D, C++, CI/CD, COVID-19, Vue.js.
_SIGNED_NAME = r"""
      \p{Lu}\p{L}{0,11}(?:&\p{L}{1,12})+ | \p{Lu}\p{L}{0,24}\+\+? | \p{Lu}\#
    | \p{Lu}{1,5}/\p{Lu}{1,5} | \p{Lu}{2,8}-\d{1,3}\p{Ll}?
    | \p{Lu}\w{1,24}\.(?:\p{Ll}{2,3}|\p{Lu}{2,3}) | \p{L}\w{1,24}\.js
"""
_TRAILING = r"""[.,;:!?…"')\]}>*_]"""
_TOKEN = regex.compile(
    rf"""
      (?P<address> <?(?: [a-z][a-z+.-]{{0,20}}:// | www\. | mailto: | [\w.+-]{{0,64}}@(?=\w) )
                   .*? (?={_TRAILING}{{0,8}}$) )
    | (?P<short> {sentences.NO_END} )
    | (?P<name> (?<![\w./-])(?:{_SIGNED_NAME})(?![\w/\\=]|[.:]+\w) )
    | (?P<number> [\p{{Sc}}\#]?\.?\p{{N}}(?:[\w%]|[.,:/](?=\p{{N}})|'(?=s))* )
    | (?P<code> {CODE_MARK}\w* | `+[^`]*`* | [A-Z]:\\(?:[\w\\-]|\.(?=\w))*
                | (?:~|\.{{0,2}})(?<!\w)/\w(?:[\w/-]|\.(?=\w))* | (?<![\w.])\.\w+
                | (?<![\w-])(?>[\w-]{{1,64}})(?:(?:\.|\\|=|::|/\w+/)[\w/-]+)+ )
    | (?P<word> {_WORD} )
    | (?P<ellipsis> \.{{2,}} )
    | (?P<end> {sentences.END} )
    | (?P<hyphen> (?<=[\p{{L}}\p{{M}}\p{{N}}{CODE_MARK}])-(?=[\p{{L}}\p{{N}}]) )
    | (?P<dash> [-—]+ )
    | (?P<opening> (?<![^-—(\[{{"'*_/])["']+(?=[(\[*_¿¡]*[\w`{CODE_MARK}]) )
    | (?P<closing> ["']+ )
    | (?P<mark> [,;:()\[\]/&+=<>|¿¡] )
    """,
    regex.VERBOSE,
)
_CLOSING_SIGNS = '.,;:!?)"”'
_FIXED_TOKENS = {
    "address": ADDRESS,
    "number": NUMBER,
    "code": CODE,
    "ellipsis": "…",
    "end": BOUNDARY,
    "hyphen": HYPHEN,
    "dash": DASH,
    "opening": OPENING_QUOTE,
    "closing": CLOSING_QUOTE,
}
_PLAIN_CHARACTERS = str.maketrans(
    dict.fromkeys("’‘ʼ‚‛´", "'")
    | dict.fromkeys("“”„‟«»‹›", '"')
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("–―−‒", "—")
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
    | {"…": "...", "ﬁ": "fi", "ﬂ": "fl", "،": ",", NOTE_MARK: CODE_MARK}
)
_PLAIN_IN_PLACE = {code: new for code, new in _PLAIN_CHARACTERS.items() if len(new) == 1}
_ACCENT = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "ß": "ss", "æ": "ae", "œ": "oe"}
_PIECE = regex.compile(r"\S+")
_WHOLE_WORD = regex.compile(_WORD)
_WHOLE_NAME = regex.compile(_SIGNED_NAME, regex.VERBOSE | regex.IGNORECASE)
_FRAGMENT = regex.compile(r"(?r)\p{L}(?:[\p{L}\p{M}\p{Nd}_\u200c\u200d]|['’](?=\p{L}|\Z))*\Z")


def tokenize(prose: str) -> list[str]:
    """Words as written, normalized punctuation, placeholders and BOUNDARY, which may repeat."""
    return _of_pieces(split_pieces(prose))


def split_pieces(prose: str) -> list[str]:
    """Cut at white space. A blank line or a new list item becomes a BREAK_MARK piece."""
    return sentences.mark_ends(prose).split()


def tokenize_piece(piece: str) -> tuple[str, ...]:
    word = piece.rstrip(_CLOSING_SIGNS)
    if word.isascii() and word.isalpha() and len(word) <= MAX_WORD_LENGTH:
        if not (signs := piece[len(word) :]):
            return (word,)
        # A short word may be an abbreviation, or start an address.
        if len(word) > 6 or signs[0] not in ".:":
            return (word, *_cached_piece(signs))
    if piece == "«":  # French sets it apart, so that its place does not show that it opens.
        return (OPENING_QUOTE,)
    return tuple(_tokens(_TOKEN.finditer(_normalize(piece))))


def tokens_around(prose: str, start: int, end: int) -> tuple[list[str], list[str]] | None:
    """The tokens before and after a span, or None unless the span is a word by itself."""
    *before, head = split_pieces(prose[:end])
    tail, *after = split_pieces(prose[start:])
    if not head.endswith(word := prose[start:end]):
        return None
    head = _normalize(head.removesuffix(word))
    matches = list(_TOKEN.finditer(head + _normalize(tail)))
    for n, match in enumerate(matches):
        if match.span("word") == (len(head), len(head) + len(word)):
            earlier, later = _tokens(matches[:n]), _tokens(matches[n + 1 :])
            return [*_of_pieces(before), *earlier], [*later, *_of_pieces(after)]
    return None


def find_words(prose: str) -> Iterator[tuple[int, int]]:
    """Where the words stand, and the names with a sign in them."""
    for piece in _PIECE.finditer(prose.translate(_PLAIN_IN_PLACE)):
        for match in _TOKEN.finditer(piece[0]):
            if match.lastgroup in ("word", "name") and len(match[0]) <= MAX_WORD_LENGTH:
                yield piece.start() + match.start(), piece.start() + match.end()


def is_word(token: str) -> bool:
    """Whether a token could be offered, unlike punctuation, placeholders and `e.g.`."""
    return token.isalpha() or _WHOLE_WORD.fullmatch(token) is not None


def is_signed_name(token: str) -> bool:
    """Whether a token is a name with a sign in it, such as `R&D` or `Vue.js`."""
    return not token.isalpha() and _WHOLE_NAME.fullmatch(token) is not None


def fold(word: str) -> str:
    """The key under which all of a word's cases and apostrophes are counted."""
    if word.isascii():
        return word.lower()
    # Lower-casing İ adds a combining dot, and a final sigma may yet get letters after it.
    lower = word.replace("İ", "i").lower().replace("ς", "σ")
    return unicodedata.normalize("NFC", lower.replace("’", "'").replace("ʼ", "'"))


def without_accents(token: str) -> str:
    if token.isascii():
        return token
    token = _ACCENT.sub("", unicodedata.normalize("NFD", token))
    for letter, plain in _PLAIN_LETTERS.items():
        token = token.replace(letter, plain)
    return token


def trailing_fragment(text: str) -> str:
    """The start of a word that `text` ends in, exactly as typed: `don'` in `I 'don'`."""
    match = _FRAGMENT.search(text[-2 * MAX_WORD_LENGTH :])
    return match[0] if match else ""


def leading_word(text: str) -> str:
    """The word that `text` starts with, exactly as written."""
    match = _WHOLE_WORD.match(text.replace("’", "'"))
    return text[: match.end()] if match else ""


def _of_pieces(pieces: list[str]) -> list[str]:
    return list(chain.from_iterable(map(_cached_piece, pieces)))


def _normalize(piece: str) -> str:
    if piece.isascii():
        return piece
    return unicodedata.normalize("NFC", piece.translate(_PLAIN_CHARACTERS))


def _tokens(matches: Iterable[regex.Match[str]]) -> Iterator[str]:
    for match in matches:
        if match.lastgroup != "word":
            yield _FIXED_TOKENS.get(match.lastgroup or "", match[0])
        elif len(match[0]) > MAX_WORD_LENGTH:
            yield CODE
        else:
            yield from split_elision(match[0])


_cached_piece = lru_cache(maxsize=1 << 14)(tokenize_piece)
