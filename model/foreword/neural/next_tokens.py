"""The neural model's answer, and how words map onto it."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from foreword.neural.messages import Key

if TYPE_CHECKING:
    from foreword.neural.tokenizer import Tokenizer


@dataclass(frozen=True, eq=False)
class NextTokens:
    tokens: Key
    """Those of the text."""
    log_probabilities: NDArray[np.float32]
    """Per neural token, in natural logarithms."""
    after_space: bool
    """Whether the text ends in a space, which is then part of the next word's first token."""
    is_final: bool
    """False just after a jump, when only the last few words have been read."""
    spellings: NDArray[np.int32]
    """[DEPTH, 2, words] Each vocabulary word's tokens here, in lower case and with capitals."""
    _tokenizer: "Tokenizer"

    def spelling(self, word: str) -> Key:
        """A word's tokens here."""
        return self._tokenizer.word(word, self.after_space)

    def chance_of_mark(self, mark: str) -> float:
        """That it comes next, in the place of any space that ends the text."""
        return math.exp(self.log_probabilities[self._tokenizer.following([mark])[0]])
