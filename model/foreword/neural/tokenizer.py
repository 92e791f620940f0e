"""Text and words as the network's tokens."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import tokenizers
from numpy.typing import NDArray

from foreword.neural.messages import DEPTH, END, Key
from foreword.neural.store import TOKENIZER

Tokens = NDArray[np.int32]

# A part of a character's bytes decodes to U+FFFD.
_JOINING = re.compile(r"'?[^\W_]|’\Z|\ufffd")


class Tokenizer:
    def __init__(self, folder: Path) -> None:
        tokenizers.set_max_threads(1)
        self._compiled = tokenizers.Tokenizer.from_file(folder / TOKENIZER).compile()
        self.word = lru_cache(maxsize=1 << 14)(self._word)

    def context(self, text: str) -> Tokens:
        """The tokens that precede a word which follows `text`. A last space belongs to the word."""
        text = text.replace("\r\n", "\n")
        # How white space splits depends on what follows it, so a one-token word stands in.
        tokens = self._encode(text + "a")[:-1] if text[-1:].isspace() else self._encode(text)
        return np.array(tokens, np.int32)

    def following(self, forms: Sequence[str]) -> Key:
        """The tokens of words and marks that come after a word."""
        return sum((self.word(form, form[0].isalpha()) for form in forms), ())

    def spellings(self, words: Sequence[str]) -> Tokens:
        """Shape (2, DEPTH, 2, words): without and with a space; in lower case and with capitals."""
        table = np.empty((2, DEPTH, 2, len(words)), np.int32)
        lower = [word.lower() for word in words]
        capital = [word.capitalize() if word.islower() else word for word in words]
        padding = (END,) * DEPTH
        for spaced in (False, True):
            for case, forms in enumerate((lower, capital)):
                padded = ((self._word(form, spaced) + padding)[:DEPTH] for form in forms)
                table[int(spaced), :, case] = np.fromiter(padded, (np.int32, DEPTH), len(forms)).T
        return table

    def joining_tokens(self) -> NDArray[np.intp]:
        """Those that would make a word longer, and not end it."""
        pieces = (
            self._compiled.decode([token]) for token in range(self._compiled.get_vocab_size())
        )
        return np.flatnonzero([_JOINING.match(piece) is not None for piece in pieces])

    def _word(self, word: str, spaced: bool) -> Key:
        return tuple(self._encode(" " + word if spaced else word or " "))

    def _encode(self, text: str) -> list[int]:
        # An editor can send half of a surrogate pair, which the library refuses.
        text = text.encode(errors="replace").decode()
        # A writer who types "<|endoftext|>" means those characters.
        return self._compiled.encode(text, add_special_tokens=False, encode_special_tokens=True).ids
