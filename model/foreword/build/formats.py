"""What a file holds, by its name and by how it starts."""

import re
from pathlib import Path

from foreword.build.streams import unpacked_name, unpacking
from foreword.errors import ForewordError
from foreword.files.decoding import decode
from foreword.markup import Markup, markup_of

ARPA = "an ARPA model"
ARPA_HEADER = re.compile(r"\s{0,99}\\data\\\s+ngram\s+1\s*=")

_START_BYTES = 1 << 14
_CODE = "source code or data"
_SUBTITLES = "a subtitle file"
_CALENDAR = "a calendar or address book"
_SUFFIXES = {
    ARPA: "arpa",
    "HTML": "html htm xhtml mht mhtml",
    "XML": "xml svg rss atom enex tmx",
    "JSON (JSON Lines end in .jsonl)": "json ipynb",
    "a table": "csv tsv xls xlsx ods parquet",
    "Outlook's own kind of mail": "msg pst ost olm",
    _SUBTITLES: "vtt srt sbv ass ssa ttml lrc",
    _CALENDAR: "ics ical ifb vcs vcf vcard",
    "PDF": "pdf",
    "RTF": "rtf",
    "a LaTeX package or bibliography": "sty cls bib",
    "a word processor's file or e-book": "doc docx odt pages ppt pptx odp epub mobi",
    "an archive": "zip tar tgz 7z rar zst",
    "a model's or numpy's file": "npz npy",
    # Not pl, cs or ml, which also mark Polish, Czech and Malayalam corpora. The content tells.
    _CODE: "py pyi js mjs jsx ts tsx vue c h cc cpp hpp java kt scala go rs swift rb php lua r jl "
    "hs pm sh bash zsh ps1 bat sql css scss yaml yml toml ini cfg conf env diff patch",
}
_BY_SUFFIX = {f".{suffix}": name for name, known in _SUFFIXES.items() for suffix in known.split()}
# No prose starts like this, whatever its file is called.
_SIGNATURES = {
    ARPA: ARPA_HEADER,
    "HTML": re.compile(r"\s*<(?:!doctype html|html)\b", re.IGNORECASE),
    "XML": re.compile(r"<\?xml "),
    "PDF": re.compile(r"%PDF-\d"),
    "RTF": re.compile(r"\{\\rtf"),
    _SUBTITLES: re.compile(r"WEBVTT\s[^\0]{0,999}-->|\s*\d+\s+[\d:]{8},\d{3} --> "),
    _CALENDAR: re.compile(r"BEGIN:V(?:CALENDAR|CARD)\s"),
}
_MAIL_SUFFIXES = (".mbox", ".mbx", ".eml")
_MAILBOX_START = re.compile(r"From (?:\S+ +\w{3} \w{3} +\d+ \d\d:\d\d.*)?\r?\n[\w-]+: ")
_MESSAGE_START = re.compile(r"(?:[\w-]+:.*\n|[ \t].*\n)+?(?i:message-id|mime-version): ")
_ELEMENT = (
    "(?:a|article|b|blockquote|body|br|center|div|em|font|h[1-6]|head|i|img|li|link|main|meta|nav"
    "|ol|p|script|section|span|strong|style|table|td|th|title|tr|ul)"
)
_HTML_START = re.compile(rf"\s*<(?:!doctype html|html\b|!--|{_ELEMENT}[\s>])", re.IGNORECASE)
# A bare `<div>` is not among these, because prose about HTML is full of them.
_HTML_MARK = re.compile(rf"</{_ELEMENT}>|<{_ELEMENT}\s+[\w-]+=|<br ?/?>|&nbsp;", re.IGNORECASE)
_CHARACTERS_PER_MARK = 100
_CODE_START = re.compile(r'#!/|\s*(?:\[\s*)?\{\s*"')
_CODE_LINE = re.compile(r"[;{}]\s*$|\w = \S|\w\((?!s\))|</(?!s>)\w+>|\\\w+\{")


def is_corpus_name(path: Path) -> bool:
    """Whether the name promises prose, mail or JSON Lines, compressed or not."""
    return is_json_lines(path) or _is_mail_name(path) or markup_of(unpacked_name(path)) is not None


def is_mail(path: Path) -> bool:
    """Thunderbird's mailboxes and a Maildir's messages have no suffix."""
    if _is_mail_name(path):
        return True
    start = start_of(path) if path.is_file() else ""
    is_message = not is_corpus_name(path) and _MESSAGE_START.match(start)
    return bool(is_message or _MAILBOX_START.match(start))


def is_json_lines(path: Path) -> bool:
    return unpacked_name(path).suffix.lower() in (".jsonl", ".ndjson")


def markup_in(path: Path) -> Markup:
    return markup_of(unpacked_name(path)) or Markup.PLAIN


def is_html(text: str) -> bool:
    """Whether a text starts as HTML or is thick with it, unlike prose that quotes a tag or two."""
    if "<" not in text and "&" not in text:
        return False
    least = 1 if _HTML_START.match(text) else max(3, len(text) // _CHARACTERS_PER_MARK)
    return len(_HTML_MARK.findall(text)) >= least


def other_format(path: Path) -> str | None:
    """What the file is, in words for a message, unless it can be read as prose."""
    is_promised = is_corpus_name(path)
    if not is_promised and (name := _BY_SUFFIX.get(unpacked_name(path).suffix.lower())):
        return name
    if is_mail(path):
        return None
    # What is read from a pipe would be lost to the build.
    start = start_of(path) if path.is_file() else ""
    signed = next((name for name, pattern in _SIGNATURES.items() if pattern.match(start)), None)
    if signed:
        return signed
    # The format allows any text before its header, but a note may quote one.
    has_header = "\\data\\" in start and ARPA_HEADER.search(start)
    if has_header and (not is_promised or _is_mostly_scores(start)):
        return ARPA
    if not is_json_lines(path) and markup_in(path) is Markup.PLAIN and is_html(start):
        return "HTML"
    return _CODE if not is_promised and _looks_like_code(start) else None


def start_of(path: Path) -> str:
    """The first few pages of a file's text, or nothing if it is not text."""
    with unpacking(path) as stream:
        start = stream.read(_START_BYTES)
    try:
        return decode(start, path)
    except ForewordError:
        return ""


def _is_mail_name(path: Path) -> bool:
    """Apple Mail exports a folder with a file `mbox` in it."""
    name = unpacked_name(path)
    return name.suffix.lower() in _MAIL_SUFFIXES or name.name == "mbox"


def _is_mostly_scores(text: str) -> bool:
    return 2 * text.count("\n-") > text.count("\n")


def _looks_like_code(text: str) -> bool:
    # A paragraph on one line may well hold a formula.
    code = sum(
        len(line) for line in text.split("\n") if len(line) < 200 and _CODE_LINE.search(line)
    )
    return bool(_CODE_START.match(text)) or code > 0.4 * len(text)
