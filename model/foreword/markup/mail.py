"""A mail, or the draft of one, to prose: its subject and the plain text of its body."""

import json
import quopri
import re
from collections.abc import Iterator
from contextlib import suppress
from email.errors import MessageError
from email.header import decode_header, make_header
from email.parser import HeaderParser
from email.utils import getaddresses
from typing import NamedTuple

from foreword.files.decoding import decode_piece
from foreword.markup.mapped import MappedText, Span
from foreword.markup.plain import unquoted
from foreword.text.credentials import HASH_HEADING
from foreword.text.marks import ANY_WORD, BREAK, CODE_MARK

HEADING = HASH_HEADING

_KNOWN = (
    r"(?i:from|to|b?cc|subject|date|sent|received|return-path|delivered-to|(?:in-)?reply-to"
    r"|references|message-id|mime-version|(?:content|x|dkim|arc)-[\w-]+):"
)
_HEADER_LINES = r"(?:[\w-]+:.*\n?|[ \t]++\S.*\n?)*"
_FIRST_HEADERS = re.compile(rf"(?:From \S+ .*\d:\d\d.*\n|(?={_KNOWN})){_HEADER_LINES}")
# Those of a MIME part, and those of a forwarded mail, which has at least two.
# A part's boundary looks like a secret, and may have been taken for one.
_LATER_HEADERS = re.compile(
    rf"^(?=--\S*[\w{CODE_MARK}]|{CODE_MARK})\S++\n(?P<part>(?=(?i:content-)){_HEADER_LINES}|(?<=--\n))"
    rf"|^(?:[ \t>]*+{_KNOWN}.*(?:\n|\Z)){{2,}}{_HEADER_LINES}",
    re.MULTILINE,
)
_SUBJECT = re.compile(
    r"^[ \t>]*+subject:(?:[ \t]*+(?:(?:re|fwd?|aw|wg):|\[[^\]\n]*\]?))*+"
    r"(?![ \t]*+=\?)(.*(?:\n[ \t].*)*)",
    re.IGNORECASE | re.MULTILINE,
)
_ATTRIBUTION = re.compile(r"^On .{0,60}\d(?: ?[AP]M)?(?: [-+]\d{4})?,? (\D.{0,99}?)\swrote:$", re.M)
_GREETING = re.compile(
    rf"^(?:hi|hello|hey|dear|good (?:morning|afternoon|evening)),? (?={ANY_WORD}\b)", re.I | re.M
)
_FAREWELL = re.compile(
    r"^(?:--|(?:\w+ ){0,3}(?:regards|thanks|you|best|cheers|wishes|sincerely|yours|love|care)"
    rf"[,.!]?) ?\n\n?(?={ANY_WORD}\b)",
    re.IGNORECASE | re.MULTILINE,
)
_QUOTED_PRINTABLE = re.compile(r"=\n|(?:=[\dA-F]{2})+")
_NAME = re.compile(r"\b[^\W\d_][\w'’-]{1,40}+(?!\.)")


class _Envelope(NamedTuple):
    """What the headers so far have said."""

    sender: str = ""
    recipient: str = ""
    is_text: bool = True
    encoding: str = ""
    open_header: str = ""
    """Opens the headers again, if the passage ended among them."""


def read(source: MappedText, state: str | None) -> tuple[MappedText, str]:
    envelope = _Envelope(*json.loads(state or "[]"))
    source = source.replace([Span(0, 0, envelope.open_header)])
    text, spans, done = source.text, list[Span](), 0
    first = _FIRST_HEADERS.match(text) if state is None or envelope.open_header else None
    envelope = envelope._replace(open_header="")
    later = _LATER_HEADERS.finditer(text, first.end() if first else 0)
    for headers in [first, *later] if first else later:
        spans += [*_body(text, done, headers.start(), envelope), Span(0, 0, BREAK)]
        if subject := _SUBJECT.search(text, *headers.span()):
            spans += [Span(*subject.span(1)), Span(0, 0, BREAK)]
        if headers is first:
            envelope = _after(headers[0], envelope)
        elif headers["part"] is not None:
            envelope = _after(headers["part"], _Envelope(envelope.sender, envelope.recipient))
        if (done := headers.end()) == len(text):
            envelope = envelope._replace(open_header="X-More:" + "\n" * text.endswith("\n"))
    prose = unquoted(source.select([*spans, *_body(text, done, len(text), envelope)]))
    if not envelope.recipient and (quoted := _ATTRIBUTION.search(text)):
        envelope = envelope._replace(recipient=_first_name(quoted[1]))
    return _with_names(prose, envelope), json.dumps(envelope)


def guess_state(text_before: str) -> str:
    return ""


def _body(text: str, start: int, end: int, envelope: _Envelope) -> Iterator[Span]:
    if not envelope.is_text or envelope.encoding == "base64":
        return
    if envelope.encoding == "quoted-printable":
        for escape in _QUOTED_PRINTABLE.finditer(text, start, end):
            decoded = decode_piece(quopri.decodestring(escape[0].encode()))
            yield from (Span(start, escape.start()), Span(0, 0, decoded))
            start = escape.end()
    yield Span(start, end)


def _after(block: str, envelope: _Envelope) -> _Envelope:
    headers = HeaderParser().parsestr(block.encode(errors="replace").decode())
    return _Envelope(
        envelope.sender or _first_name(headers.get("From", "")),
        envelope.recipient or _first_name(headers.get("To", "")),
        envelope.is_text and headers.get_content_type() == "text/plain",
        headers.get("Content-Transfer-Encoding", envelope.encoding).strip().lower()[:20],
    )


def _first_name(header: str) -> str:
    """Of the first address: `Ann` in `Dr. Ann Lee <…>`, `"Lee, Ann" <…>` and `ann.lee@…`."""
    name, address = next(iter(getaddresses([header[:200]])), ("", ""))
    with suppress(MessageError, LookupError, ValueError):
        name = str(make_header(decode_header(name)))
    if not name and "." in (mailbox := address.partition("@")[0]):
        name = mailbox.partition(".")[0].title()
    first = _NAME.search(name.rpartition(",")[2] or (address if "@" not in address else ""))
    return first[0] if first else ""


def _with_names(prose: MappedText, envelope: _Envelope) -> MappedText:
    """Says a greeting or farewell at the cursor with its name first, as if that were a habit.

    Only a cursor's reading has ANY_WORD there, so nothing of it is learned.
    """
    for pattern, name in [(_GREETING, envelope.recipient), (_FAREWELL, envelope.sender)]:
        if name and (found := pattern.search(prose.text)):
            habit = f"{BREAK}{found[0]}{name}{BREAK}" * 3
            prose = prose.replace([Span(found.start(), found.start(), habit)])
    return prose
