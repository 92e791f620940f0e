"""The messages in a mailbox or a single mail's file, as the text that their sender wrote."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from collections.abc import Iterator
from email import message_from_bytes
from email.errors import MessageError
from email.header import decode_header
from email.message import Message
from io import TextIOWrapper
from itertools import chain, islice, pairwise
from pathlib import Path

import webencodings

from foreword.build.replies import own_text
from foreword.build.streams import unpacking
from foreword.errors import ForewordError
from foreword.files.decoding import decode

_MAX_MESSAGE_BYTES = 2_000_000
"""What follows is attachments."""
_SEPARATOR = re.compile(rb"From (?:\S.{0,300}\d:\d\d|\S{1,64}@|\s*$)")
_HEADER = re.compile(rb"[\w-]+:")
_ANSWERED = re.compile(r"\s*(?:\[[^\]]*\]\s*)*(?:re|fwd?|aw|wg|sv|tr|rv)\s?:", re.IGNORECASE)
_SOFT_BREAK = re.compile(r"(?<!^--) \n(?=[^\n>])", re.MULTILINE)


def read_mail(
    path: Path, stripe: tuple[int, int] = (0, 1), dropped: Counter[str] | None = None
) -> Iterator[str]:
    """Each message's subject, unless it is another's, and its own part of the body."""
    dropped = Counter() if dropped is None else dropped
    for data in islice(_messages(path), stripe[0], None, stripe[1]):
        try:
            message = message_from_bytes(data)
            bodies = [own_text(_text_of(part)) for part in _plain_parts(message)]
            subject = _subject_of(message)
        except (ForewordError, MessageError, RecursionError, ValueError):
            dropped["mail that is damaged"] += 1
            continue
        if bodies:
            yield "\n\n".join([subject, *bodies]).strip()
        else:
            dropped["mail with no plain text, such as that in HTML alone"] += 1


def _messages(path: Path) -> Iterator[bytes]:
    """The `mailbox` module would need a file that it can seek in, and holds attachments whole."""
    message, is_mailbox, follows_quote = bytearray(), False, False
    with unpacking(path) as stream:
        text = TextIOWrapper(stream, "latin-1")  # It knows every kind of line end.
        lines = iter(lambda: text.readline(_MAX_MESSAGE_BYTES).encode("latin-1"), b"")
        first = next(filter(bytes.strip, lines), b"").removeprefix(BOM_UTF8)
        if first.startswith((BOM_UTF16_BE, BOM_UTF16_LE)):
            raise ForewordError(f"{path} is in UTF-16, unlike mail: export it again")
        for line, following in pairwise(chain([first], lines, [b""])):
            if _SEPARATOR.match(line) and _HEADER.match(following) and (is_mailbox or not message):
                if message:
                    yield bytes(message)
                message, is_mailbox = bytearray(), True
            elif is_mailbox and line.startswith(b">From ") and not follows_quote:
                line = line[1:]
            if len(message) < _MAX_MESSAGE_BYTES:
                message += line
            follows_quote = line.startswith(b">")
    if message:
        yield bytes(message)


def _plain_parts(part: Message) -> Iterator[Message]:
    """Neither attachments nor forwarded mail."""
    if part.get_content_type() == "text/plain":
        if part.get_content_disposition() != "attachment" and not part.get_filename():
            yield part
    elif part.get_content_maintype() == "multipart" and part.is_multipart():
        for inner in part.get_payload():
            yield from _plain_parts(inner) if isinstance(inner, Message) else ()


def _text_of(part: Message) -> str:
    data = part.get_payload(decode=True)
    text = _decode(data if isinstance(data, bytes) else b"", part.get_content_charset())
    text = re.sub(r"\r+\n?", "\n", text)
    if str(part.get_param("format")).lower() == "flowed":  # RFC 3676
        text = re.sub(r"(?m)^ ", "", text)
        if str(part.get_param("delsp")).lower() == "yes":
            text = _SOFT_BREAK.sub("", text)
    return text


def _subject_of(message: Message) -> str:
    subject = "".join(
        piece if isinstance(piece, str) else _decode(piece, charset)
        for piece, charset in decode_header(message.get("Subject", ""))
    )
    return "" if _ANSWERED.match(subject) else " ".join(subject.split())


def _decode(data: bytes, charset: str | None) -> str:
    """Mail that claims ASCII or Latin-1 is often UTF-8, which the rule for files allows for."""
    encoding = webencodings.lookup(charset or "")
    if not encoding or encoding.name in ("utf-8", "windows-1252"):
        return decode(data, "mail")
    return str(webencodings.decode(data, encoding)[0])
