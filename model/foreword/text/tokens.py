"""The one tokenizer, for building and for predicting.

Prose is cut at white space into pieces, and a piece's tokens never depend on its neighbours.
Callers can therefore tokenize each distinct piece once, which is what makes both fast.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import chain

import regex

BOUNDARY = "<s>"
"""Stands where a sentence or paragraph ends and the next may start."""
UNKNOWN = "<unk>"
NUMBER = "<num>"
ADDRESS = "<url>"
CODE = "<code>"
HYPHEN = "-"
"""Joins the parts of a compound. A hyphen with a space beside it is a DASH."""
DASH = "—"
OPENING_QUOTE = "“"
CLOSING_QUOTE = "”"

BREAK_MARK = "\ufdd0"
CODE_MARK = "\ufdd1"
"""Markup readers write these noncharacters into prose for a BOUNDARY and for CODE."""
CURSOR_WORD = "qzxjcursor"
"""Stands in for the word being typed. If it comes through as a token, the cursor is in prose."""

MAX_WORD_LENGTH = 48

_ABBREVIATIONS = (
    "mr|mrs|ms|dr|prof|sr|jr|st|mt|ft|rev|hon|gen|gov|sen|rep|lt|col|sgt|capt|vs|cf|(?-i:al|ca|Fig)|approx"
    "|figs|eq|vol|pp|inc|ltd|corp|dept|ave|feb|apr|aug|sept|oct|nov|dec|bzw|vgl|mme|mlle"
)
_LETTERS = r"\p{L}[\p{L}\p{M}\p{Nd}\u200c\u200d]*"
_WORD = rf"{_LETTERS}(?:(?:'(?=\p{{L}})|_+)[\p{{L}}\p{{M}}\p{{Nd}}]+)*"
_TRAILING = r"""[.,;:!?…"')\]}>*_]"""
_TOKEN = regex.compile(
    rf"""
      (?P<address> <?(?: [a-z][a-z+.-]{{0,20}}:// | www\. | mailto: | [\w.+-]{{0,64}}@(?=\w) )
                   .*? (?={_TRAILING}{{0,8}}$) )
    | (?P<short> (?:\p{{L}}\.){{2,}}(?!\w) | (?i:{_ABBREVIATIONS}|ph\.d)\.(?![\w.])
                 | (?<![\w'-])(?!I)\p{{Lu}}\.$ )
    | (?P<number> [\p{{Sc}}\#]?\.?\p{{N}}(?:[\w%]|[.,:/](?=\p{{N}})|'(?=s))* )
    | (?P<code> {CODE_MARK}\w* | `+[^`]*`*
                | (?:~|\.{{0,2}})(?<!\w)/\w(?:[\w/-]|\.(?=\w))* | (?<![\w.])\.\w+
                | (?<![\w-])(?>[\w-]{{1,64}})(?:(?:\.|\\|=|::|/\w+/)[\w/-]+)+ )
    | (?P<word> {_WORD} )
    | (?P<ellipsis> \.{{2,}} )
    | (?P<end> (?:[.!?。।॥؟۔։]+["')\]*_]* | {BREAK_MARK}) )
    | (?P<hyphen> (?<=[\p{{L}}\p{{M}}\p{{N}}{CODE_MARK}])-(?=[\p{{L}}\p{{N}}]) )
    | (?P<dash> [-—]+ )
    | (?P<opening> (?<![^-—(\[{{"'*_/])["']+(?=[(\[*_]*[\w`{CODE_MARK}]) )
    | (?P<closing> ["']+ )
    | (?P<mark> [,;:()\[\]/&+=<>|] )
    """,
    regex.VERBOSE,
)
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
    | {"…": "...", "ﬁ": "fi", "ﬂ": "fl", "،": ","}
)
_PARAGRAPH_END = re.compile(
    r"\n(?:[ \t>]*\n|[-=~*_]{3,}[ \t]*\n|[ \t]*(?:[-*+•]|\d{1,3}[.)]|\#{1,6})(?=[ \t])|[ \t]*>+)"
)
_WHOLE_WORD = regex.compile(_WORD)
_FRAGMENT = regex.compile(r"(?r)\p{L}(?:[\p{L}\p{M}\p{Nd}_\u200c\u200d]|['’](?=\p{L}|\Z))*\Z")


def tokenize(prose: str) -> list[str]:
    """Words as written, normalized punctuation, placeholders and BOUNDARY, which may repeat."""
    return list(chain.from_iterable(map(_cached_piece, split_pieces(prose))))


def split_pieces(prose: str) -> list[str]:
    """Cut at white space. A blank line or a new list item becomes a BREAK_MARK piece."""
    if "\r" in prose:
        prose = prose.replace("\r\n", "\n").replace("\r", "\n")
    return _PARAGRAPH_END.sub(f" {BREAK_MARK} ", prose.replace("\u2029", "\n\n")).split()


def tokenize_piece(piece: str) -> tuple[str, ...]:
    if piece.isascii():
        if piece.isalpha() and len(piece) <= MAX_WORD_LENGTH:
            return (piece,)
    else:
        piece = unicodedata.normalize("NFC", piece.translate(_PLAIN_CHARACTERS))
    return tuple(_token(match) for match in _TOKEN.finditer(piece))


def is_word(token: str) -> bool:
    """Whether a token could be offered, unlike punctuation, placeholders and `e.g.`."""
    return token.isalpha() or _WHOLE_WORD.fullmatch(token) is not None


def fold(word: str) -> str:
    """The key under which all of a word's cases and apostrophes are counted."""
    if word.isascii():
        return word.lower()
    # Lower-casing İ adds a combining dot, and a final sigma may yet get letters after it.
    lower = word.replace("İ", "i").lower().replace("ς", "σ")
    return unicodedata.normalize("NFC", lower.replace("’", "'").replace("ʼ", "'"))


def trailing_fragment(text: str) -> str:
    """The start of a word that `text` ends in, exactly as typed: `don'` in `I 'don'`."""
    match = _FRAGMENT.search(text[-2 * MAX_WORD_LENGTH :])
    return match[0] if match else ""


def leading_word(text: str) -> str:
    """The word that `text` starts with, exactly as written."""
    match = _WHOLE_WORD.match(text.replace("’", "'"))
    return text[: match.end()] if match else ""


def _token(match: regex.Match[str]) -> str:
    if match.lastgroup == "word" and len(match[0]) > MAX_WORD_LENGTH:
        return CODE
    return _FIXED_TOKENS.get(match.lastgroup or "", match[0])


_cached_piece = lru_cache(maxsize=1 << 14)(tokenize_piece)
