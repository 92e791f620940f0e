"""Text out of files as people really save them."""

from pathlib import Path

from foreword.errors import ForewordError

# UTF-16 counts only with a byte-order mark: a short Windows-1252 file can pass for it otherwise.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes(), path)
    except OSError as error:
        raise ForewordError(f"cannot read {path}: {error.strerror}") from error


def decode(data: bytes, source: Path | str) -> str:
    """The text without its byte-order mark. `source` names the data in the error."""
    # Imported late, because most runs of the server and of `suggest` read no text file.
    from charset_normalizer import from_bytes

    match = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise ForewordError(
            f"{source} is not text in UTF-8, Windows-1252 or UTF-16 with a BOM: save it as UTF-8"
        )
    return str(match)
