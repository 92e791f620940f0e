"""What a writer could use instead, as engines for the simulated typist.

Each is given the case of the letters already typed, as a good front end would.
"""

import ctypes
import os
import re
from bisect import bisect_left
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from foreword import Markup

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_SENTENCE_START = re.compile(r"(\A|[.!?]\s|\n\n)\s*\Z")


class Words:
    """A stand-in for an editor's own completion: the document's words, nearest first."""

    def open(self, markup: Markup) -> None:
        self._seen: dict[str, str] = {}
        self._read = 0

    def suggest(self, text: str, start: int, cursor: int) -> list[str]:
        for word in _WORD.findall(text, self._read, start):
            self._seen.pop(word.lower(), None)
            self._seen[word.lower()] = word
        self._read, typed = start, text[start:cursor]
        prefix = typed.lower()
        nearest = [word for key, word in reversed(self._seen.items()) if key.startswith(prefix)]
        return _recased(nearest, typed)

    def close(self) -> None:
        pass


class Dictionary(Words):
    """The same, then English words by frequency. Needs the `wordfreq` package."""

    def __init__(self) -> None:
        from wordfreq import top_n_list

        self._rank = {word: rank for rank, word in enumerate(top_n_list("en", 100_000))}
        self._sorted = sorted(self._rank)
        self._best: dict[str, list[str]] = {}

    def suggest(self, text: str, start: int, cursor: int) -> list[str]:
        typed = text[start:cursor]
        if (key := typed.lower()) not in self._best:
            first, last = (bisect_left(self._sorted, edge) for edge in (key, key + "\uffff"))
            self._best[key] = sorted(self._sorted[first:last], key=self._rank.__getitem__)[:6]
        return _recased(super().suggest(text, start, cursor) + self._best[key], typed)


class Presage:
    """The real Presage library, with learning on. Needs Debian's `libpresage1v5`."""

    def __init__(self) -> None:
        self._library = ctypes.CDLL("libpresage.so.1")
        self._past, self._future = ctypes.create_string_buffer(4096), ctypes.create_string_buffer(1)
        stream = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)
        self._streams = past, future = [
            stream(lambda _, buffer=buffer: ctypes.addressof(buffer))
            for buffer in (self._past, self._future)
        ]
        self._handle = ctypes.c_void_p()
        # Presage keeps what it learns under HOME, which has to be empty and not the user's.
        self._home = TemporaryDirectory()
        Path(self._home.name, ".presage").mkdir()
        self._environment = patch.dict(os.environ, HOME=self._home.name)
        self._environment.start()
        self._library.presage_new(past, None, future, None, ctypes.byref(self._handle))
        # By default a word shown once at any rank is withheld, so it could never climb to first.
        self._library.presage_config_set(
            self._handle, b"Presage.Selector.REPEAT_SUGGESTIONS", b"yes"
        )

    def open(self, markup: Markup) -> None:
        pass

    def suggest(self, text: str, start: int, cursor: int) -> list[str]:
        past = text[max(0, cursor - 1000) : cursor]
        self._past.value = past.replace("’", "'").encode("ascii", "replace")
        result = ctypes.POINTER(ctypes.c_char_p)()
        if self._library.presage_predict(self._handle, ctypes.byref(result)):
            return []
        words: list[str] = []
        while word := result[len(words)]:
            words.append(word.decode("ascii", "replace"))
        self._library.presage_free_string_array(result)
        typed = text[start:cursor]
        if not typed and _SENTENCE_START.search(text[max(0, start - 8) : start]):
            return [word.capitalize() for word in words]
        return _recased(["I" if word == "i" else word for word in words], typed)

    def close(self) -> None:
        self._library.presage_free(self._handle)
        self._environment.stop()
        self._home.cleanup()


def _recased(words: list[str], typed: str) -> list[str]:
    return list(dict.fromkeys(typed + w[len(typed) :] for w in words if len(w) > len(typed)))
