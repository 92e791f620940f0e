"""Finds the places in a text that are about credentials. What stands there may not leave it.

A password can look like any name, and a recovery phrase like any words, so only the place tells.
The words that mark such a place are model-labelled.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from string import ascii_letters
from typing import AnyStr, NamedTuple

from foreword.text.sentences import BLANK_LINE

_CREDENTIALS = """
    passphrase passphrases passcode passcodes passkey passkeys passowrd pword pw pwd pwrd psw pswd
    psk credential credentials creds login logins logon mnemonic apikey pincode seedphrase codeword
    sshpass htpasswd wifi wlan ssid wpa hotspot bitlocker lockbox keysafe cvv cvc otp totp mfa puk
    iban ssn metamask trezor kennwort zugangsdaten contraseña contraseñas senha wachtwoord hasło
    lösenord salasana пароль пароли 🔑 🔐 🔒 kennwörter geheimzahl contrasena credenciales senhas
    credenciais credenziali identifiants wachtwoorden inloggegevens toegangscode haslo hasła hasłem
    lösenordet lösenorden salasanan salasanat salasanani пароля паролем
"""
# These have everyday senses too, so they count only as a label or after a qualifier.
_LABELS = """
    pass passes pin pins key keys token tokens secret secrets code codes seed auth authorization
    combination combo username user answer phrase words account accounts access alarm wireless
    router recovery backup wallet ledger p mdp clave chiave код ключ
"""
_QUALIFIERS = """
    recovery seed backup secret security api access private master licence license product auth
    bearer door gate alarm lock card bank wallet unlock entry verification activation
    encryption signing ssh gpg pgp memorable pass
"""
_OTHER_HINTS = """
    word question information maiden bearer fi passe log sign signin signon logged loggedin
    loggedon unlock unlocks opens protected encrypted
"""
_WORDS = f"{_CREDENTIALS} {_LABELS} {_OTHER_HINTS}".split()
HINTS = frozenset(word.encode() for word in _WORDS if word.isascii())
"""A mention holds one of these words or of HINTS_WITHIN, unless it labels a recovery phrase."""
_ASCII_HINTS_WITHIN = ("pasw", "passw", "pass:", "pw:", "2fa", "@", " / ")
HINTS_WITHIN = (*_ASCII_HINTS_WITHIN, *(word for word in _WORDS if not word.isascii()))
# `_MENTION` is slow, so it is tried only at a hint, at one of these words, and at a phrase's label.
FIRST_WORDS = HINTS.union(f"{_QUALIFIERS} my our wi mot mots".encode().split())
_PHRASE_LABELS = (":", "are")
_ONLY_LETTERS = bytes(c if chr(c) in ascii_letters else 32 for c in range(256))


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


# A recovery phrase has none of the little words that hold a sentence together.
LITTLE_WORDS = "the and for but not are was you has had his her its our with that have from were"
PHRASE_WORDS, LEAST_LETTERS, MOST_LETTERS = 12, 3, 8
_SEED_WORD = rf"(?!{_any_of(LITTLE_WORDS)}\b)(?-i:[a-z]{{{LEAST_LETTERS},{MOST_LETTERS}}})\b"
_LAST_ON_ITS_LINE = r"\S+[ \t]*(?:$|[.,(])"
_MENTION = rf"""
      pass?w(?:[oö]r[dt]|rd|d)(?:s|er)? | (?:pass|pw)(?=:)
    # An account, and what stands alone after it.
    | @[\w-]+\.[\w.]++(?=[\s/,:|–-]+[^\s@]+[ \t]*$) | [ ]/(?=[ ][^\s/]+[ \t]*$)
    # Any label before twelve bare words, which may be a recovery phrase.
    | (?::|\bare)(?=(?:,?\s++(?:-[ ]|\d\d?[.)]?[ ])?{_SEED_WORD}){{{PHRASE_WORDS}}})
    | (?<![^\W\d_]) (?:
        {_any_of(_CREDENTIALS)}
        (?![ ](?:page|form|screen|button|flow|bug|(?:is|was)[ ](?:down|slow|broken))\b)
      | wi\Wfi | 2fa | p/w | mots?[ ]de[ ]passe | maiden[ ]name | (?-i:PINs?|Bearer)
      | (?:(?:log|logged|sign)[ -]?(?:in|on)|unlocks?|opens|protected|encrypted)[ ](?:with|using|as)
      | {_any_of(_QUALIFIERS)}(?:[ _-]|\n[ >]*)
        (?:phrases?|words?|codes?|keys?|tokens?|pin|question|answer|combination|information)
      | (?:my|our)[ ](?:\w+[ ])?(?:pass|pin|key|token|secret) | pin[ ](?:number|code|is|was)
      | (?:pass|pin|key|token|secret|code|combination|combo)(?:[ ](?:for|to|of)(?:[ ]\w+){{1,3}})?
        (?=(?:[ ](?:is|was)|['’]s)[ ](?:now[ ])?(?:(?-i:[^a-z\s])|{_LAST_ON_ITS_LINE}))
      | {_any_of(_LABELS)}(?=["'*_`/~\]}}) \t]{{0,9}}(?:\([^)\n]{{0,30}}\)[ *]{{0,3}})?
                            (?:[:=|&\t→]|,[ ]\[|[-–—]>?[ ]))
      | (?:pass|pin|key|token|secret|account|wallet|ledger)s?(?=[*_}}\]\\ \t]{{0,9}}$|[,;]\S)
      | (?:pass|pin|key|token|secret|combo)(?=[ ]\w{{5,}}[ \t]*(?:$|\())
      ) (?![^\W\d_])
"""
HASH_HEADING = re.compile(r"(#{1,6}) [^\r\n]*")
"""The last group is the rank. A heading ends a section whose rank ends in its own: `#` in `##`."""
_GAP = r"\n(?:[ \t>]*+\r?\n)++|\r(?:[ \t>]*+\r)++"
_ITEM = re.compile(r"[ \t|]|(?:[-+•/]|\*+|\.+|[\d#]{1,3}[.)])[ \t]|\\(?:item|begin)|#table|.*\\\\")
_HOLDS_ITEM = re.compile(rf"^(?:{_ITEM.pattern})", re.MULTILINE)
_BARE_VALUE = re.compile(r"\S+\s*|[a-z\s,]+")
_ANNOUNCES = re.compile(r"(?:[:=]|\b(?:is|are|below|follows))[\W_]*\Z")
_ENDS_A_PARAGRAPH = re.compile(rf"(?:{BLANK_LINE}|\r\r)\Z")
_AT_THE_END = re.compile(r"[^\w.]*\Z|_*\s*\Z")
# Without a `#`, a title is underlined, names several credentials, or stands in front matter.
_TITLE = re.compile(
    r"""[^\r\n]{1,60}\r?\n[-=~]{3,}\s | ---\r?\n | =+[ ] | (?:.*\n){0,9}(?:\#\+title:|\\title\{)
      | [^\r\n:.]{0,40}(?:words|logins|credentials|keys|codes|pins|accounts|details)\b
        [^\r\n:.]{0,30}:?[*_]*\s*\Z""",
    re.IGNORECASE | re.VERBOSE,
)


class Reach(IntEnum):
    """Which block a mention also covers after its own."""

    NONE = 0
    VALUE = 1
    """A list, a table, or a word that stands alone."""
    ANY = 2


class Secrecy(NamedTuple):
    """How the text so far bears on what follows."""

    reach: Reach = Reach.NONE
    section: str | None = None
    """The rank of the open heading that names a credential. Any heading ends an empty one."""


def split_by_secrecy(
    text: str, state: Secrecy, headings: re.Pattern[str]
) -> tuple[list[tuple[str, bool]], Secrecy]:
    """The text in parts, each with whether it is confidential, and the state for the next text."""
    if state == Secrecy() and not find_mentions(text):
        return [(text, False)], state
    reach, section = state
    parts = []
    for block in _blocks(text, headings):
        heading = headings.match(block)
        mentions = find_mentions(block)
        if heading:
            reach, rank = Reach.NONE, heading[heading.lastindex or 0]
            if not section or section.endswith(rank):
                section = rank if find_mentions(heading[0]) else None
        elif mentions and _TITLE.match(block):
            section = section or ""
        is_value = reach and (_ITEM.match(block) or _BARE_VALUE.fullmatch(block))
        is_confidential = bool(mentions or is_value or reach is Reach.ANY or section is not None)
        parts.append((block, is_confidential))
        if not is_confidential:
            reach = Reach.NONE
        elif heading or _ANNOUNCES.search(block[-80:]) or _ends_in(block, mentions):
            reach = Reach.ANY
        else:
            reach = Reach.VALUE
    if reach and not _ENDS_A_PARAGRAPH.search(text[-80:]):
        reach = Reach.ANY  # The block goes on in the next text.
    return parts, Secrecy(reach, section)


def find_mentions(text: str) -> list[re.Match[str]]:
    """Where credentials are named, ascending and without overlap."""
    mentions: list[re.Match[str]] = []
    text = text.replace("\r", "\n")
    for start in sorted(_possible_starts(lower_in_place(text))):
        is_free = not mentions or start >= mentions[-1].end()
        if is_free and (mention := mention_pattern().match(text, start)):
            mentions.append(mention)
    return mentions


def lower_in_place(text: str) -> str:
    """In lower case, with each character where it was. Only İ would become two."""
    return text.replace("İ", "i").lower()


@cache
def mention_pattern() -> re.Pattern[str]:
    """Compiled at its first use, to keep the server's start quick."""
    return re.compile(_MENTION, re.IGNORECASE | re.MULTILINE | re.VERBOSE)


def _possible_starts(lower: str) -> list[int]:
    letters = b" %b " % lower.encode("ascii", "replace").translate(_ONLY_LETTERS)
    words = FIRST_WORDS.intersection(letters.split())
    parts = [*filter(lower.__contains__, _ASCII_HINTS_WITHIN if lower.isascii() else HINTS_WITHIN)]
    starts = _places(lower, [*parts, *_PHRASE_LABELS])
    if parts or not HINTS.isdisjoint(words):
        starts += _places(letters, [b" %b " % word for word in words])
    return starts


def _places(text: AnyStr, parts: list[AnyStr]) -> list[int]:
    places = []
    for part in parts:
        place = -1
        while (place := text.find(part, place + 1)) >= 0:
            places.append(place)
    return places


def _ends_in(text: str, mentions: list[re.Match[str]]) -> bool:
    return bool(mentions and _AT_THE_END.match(text, mentions[-1].end()))


def _blocks(text: str, headings: re.Pattern[str]) -> Iterator[str]:
    """Paragraphs, tables and whole lists, even where blank lines stand between the items."""
    start = previous = 0
    for gap in re.finditer(rf"{_GAP}|\n(?={headings.pattern})", text):
        is_in_list = _ITEM.match(text, gap.end()) and _HOLDS_ITEM.search(
            text, previous, gap.start()
        )
        if (not is_in_list or headings.match(text, gap.end())) and gap.end() < len(text):
            yield text[start : gap.end()]
            start = gap.end()
        previous = gap.end()
    yield text[start:]
