"""The tokens around a cursor, in the order in which recency counts them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from foreword.text.tokens import fold
from foreword.writer.lexicon import Ids, Lexicon

MAX_TOKENS = 16_000


@dataclass(frozen=True, eq=False)
class NearbyText:
    """Farthest first, ending at the cursor. What follows the cursor counts as a little earlier."""

    lexicon: Lexicon
    ids: Ids
    has_capital: NDArray[np.bool_]
    n_preceding: int
    """So many of the last tokens run straight up to the cursor."""
    _forms: NDArray[np.int32]
    _drafted: tuple[str, ...] = ()

    @classmethod
    def of(cls, forms: NDArray[np.int32], n_preceding: int, lexicon: Lexicon) -> Self:
        forms = forms[-MAX_TOKENS:]
        ids, has_capital = lexicon.word_of.take(forms), lexicon.forms.has_capital.take(forms)
        return cls(lexicon, ids, has_capital, n_preceding, forms)

    def form(self, place: int) -> str:
        """A token as it was written."""
        if place < len(self._forms):
            return self.lexicon.forms.written[self._forms.item(place)]
        return self._drafted[place - len(self._forms)]

    def latest(self, most: int) -> tuple[str, ...]:
        """The last tokens before the cursor, as written."""
        n_tokens = min(most, self.n_preceding)
        written = map(self.lexicon.forms.written.__getitem__, self._forms[-n_tokens:].tolist())
        return (*written, *self._drafted)[-n_tokens:]

    def followed_by(self, tokens: Sequence[str]) -> Self:
        """As if the tokens had been written, though the lexicon learns nothing of them."""
        found = [self.lexicon.find(fold(token)) for token in tokens]
        ids = [self.lexicon.unknown if word_id is None else word_id for word_id in found]
        return replace(
            self,
            ids=np.append(self.ids, ids),
            has_capital=np.append(self.has_capital, [token != token.lower() for token in tokens]),
            n_preceding=self.n_preceding + len(tokens),
            _drafted=(*self._drafted, *tokens),
        )
