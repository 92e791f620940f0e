"""Text out of files as people really save them.

A byte-order mark decides the encoding. Otherwise whatever is valid UTF-8 is UTF-8, and any other
byte is Windows-1252. Nothing is guessed, so one stray byte cannot garble the rest of a file.
"""

import codecs
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import webencodings

from foreword.errors import ForewordError

# A quotation is taken whole, because `ß“` and `é »` in Windows-1252 happen to be valid UTF-8.
_NOT_UTF8 = re.compile(rb"[\x84\x93\xab][^\n\xc3\xe2]{0,2000}?[\x93\x94\xbb]|.", re.DOTALL)


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes(), path)
    except OSError as error:
        raise ForewordError(f"cannot read {path}: {error.strerror}") from error


def decode(data: bytes, source: Path | str) -> str:
    """The text without its byte-order mark. `source` names the data in the error."""
    return "".join(decode_stream([data], source))


def decode_piece(data: bytes) -> str:
    """The same for bytes from the middle of a text, which are never refused."""
    return data.decode("utf-8", "as-windows-1252")


def decode_stream(blocks: Iterable[bytes], source: Path | str) -> Iterator[str]:
    """As `decode`, for bytes that come in blocks, which may be cut anywhere."""
    for text in webencodings.iter_decode(blocks, "utf-8", "as-windows-1252")[0]:
        if "\0" in text:
            raise ForewordError(
                f"{source} is not text in UTF-8, Windows-1252 or UTF-16 with a BOM: "
                "save it as UTF-8"
            )
        yield text


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    if error.encoding == "utf-8" and (run := _NOT_UTF8.match(error.object, error.start)):
        return run[0].decode("cp1252", "replace"), run.end()
    return "\ufffd", error.end


codecs.register_error("as-windows-1252", _as_windows_1252)
