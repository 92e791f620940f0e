"""The units in which editors count columns."""

from enum import Enum


class Columns(Enum):
    UTF8 = "utf-8"
    UTF16 = "utf-16"
    UTF32 = "utf-32"

    def width(self, text: str) -> int:
        if text.isascii():
            return len(text)
        codec, unit = _CODECS[self]
        return len(text.encode(codec, "replace")) // unit

    def characters(self, text: str, width: int) -> int:
        """How many whole characters of `text` fit into `width` columns."""
        if text.isascii():
            return min(width, len(text))
        codec, unit = _CODECS[self]
        return len(text.encode(codec, "replace")[: width * unit].decode(codec, "ignore"))


_CODECS = {
    Columns.UTF8: ("utf-8", 1),
    Columns.UTF16: ("utf-16-le", 2),
    Columns.UTF32: ("utf-32-le", 4),
}
