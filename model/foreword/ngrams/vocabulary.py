"""A model's tokens. A token's id is its place in sorted order, so a prefix is a range of ids."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Vocabulary:
    tokens: list[str]
    """Folded, distinct and sorted. BOUNDARY and UNKNOWN are always among them."""
    forms: list[str]
    """Each token's usual form in mid-sentence, or "" where that is the token itself."""
    offered: NDArray[np.bool_]
    """False for what serves as context only: punctuation, placeholders and blocked words."""
    capital_share: NDArray[np.float32]
    """The share of each token's mid-sentence uses that start with a capital."""

    def __len__(self) -> int:
        return len(self.tokens)

    def find(self, token: str) -> int | None:
        place = bisect_left(self.tokens, token)
        return place if place < len(self.tokens) and self.tokens[place] == token else None

    def form(self, token_id: int) -> str:
        return self.forms[token_id] or self.tokens[token_id]


def prefix_range(tokens: Sequence[str], prefix: str) -> tuple[int, int]:
    """Where the sorted `tokens` that start with `prefix` begin and end."""
    start = bisect_left(tokens, prefix)
    return start, bisect_left(tokens, prefix + "\U0010ffff", start)
