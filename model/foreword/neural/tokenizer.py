"""Text and words as the network's tokens."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import tokenizers
from numpy.typing import NDArray

from foreword.neural.store import TOKENIZER

Tokens = NDArray[np.int32]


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

    def first_tokens(self, words: Sequence[str]) -> Tokens:
        """Shape (2, 3, words): without and with a space; lower case, capitalized and as given."""
        table = np.empty((2, 3, len(words)), np.int32)
        for spaced in (False, True):
            lower, capital, usual = table[int(spaced)]
            for i, word in enumerate(words):
                forms = word.lower(), word[:1].upper() + word[1:]
                lower[i], capital[i] = firsts = [self._word(form, spaced)[0] for form in forms]
                usual[i] = (
                    firsts[forms.index(word)] if word in forms else self._word(word, spaced)[0]
                )
        return table

    def _word(self, word: str, spaced: bool) -> Sequence[int]:
        return self._encode(" " + word if spaced else word or " ")

    def _encode(self, text: str) -> list[int]:
        # An editor can send half of a surrogate pair, which the library refuses.
        text = text.encode(errors="replace").decode()
        # A writer who types "<|endoftext|>" means those characters.
        return self._compiled.encode(text, add_special_tokens=False, encode_special_tokens=True).ids
