"""Numbers for tokens as they were written. All languages share them, so text is kept once."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from foreword.ngrams.vocabulary import Vocabulary
from foreword.text.tokens import BOUNDARY, HYPHEN, UNKNOWN, fold

FormIds = NDArray[np.int32]

MAX_FORMS = 500_000
"""Past this, new words count as unknown, and the models' words keep only their plain forms."""
_FIRST = (BOUNDARY, HYPHEN, UNKNOWN)
BOUNDARY_FORM, HYPHEN_FORM, UNKNOWN_FORM = range(len(_FIRST))


class Forms:
    def __init__(self, vocabularies: Sequence[Vocabulary]) -> None:
        self.capacity = MAX_FORMS + 2 * sum(map(len, vocabularies))
        self.written: list[str] = []
        self.has_capital = np.zeros(self.capacity, np.bool_)
        self._vocabularies = vocabularies
        self._ids: dict[str, int] = {}
        self._followers: list[Callable[[int, str], None]] = []
        self.encode(_FIRST)

    def follow(self, follower: Callable[[int, str], None]) -> None:
        """It is told each form's id and folded token."""
        self._followers.append(follower)
        for form_id, form in enumerate(self.written):
            follower(form_id, fold(form))

    def encode(self, tokens: Sequence[str]) -> FormIds:
        """With no BOUNDARY straight after another."""
        try:
            forms = np.fromiter(map(self._ids.__getitem__, tokens), np.int32, len(tokens))
        except KeyError:
            forms = np.fromiter(map(self._id, tokens), np.int32, len(tokens))
        keep = forms != BOUNDARY_FORM
        keep[1:] |= keep[:-1].copy()
        keep[:1] = True
        return forms.compress(keep)

    def _id(self, form: str) -> int:
        if (form_id := self._ids.get(form)) is not None:
            return form_id
        token = fold(form)
        if len(self.written) >= MAX_FORMS:
            if all(vocabulary.find(token) is None for vocabulary in self._vocabularies):
                return self._ids.get(token, UNKNOWN_FORM)
            form = token.capitalize() if form[0].isupper() else token
            if form in self._ids:
                return self._ids[form]
        form_id = self._ids[form] = len(self.written)
        self.written.append(form)
        self.has_capital[form_id] = form != form.lower()
        for follower in self._followers:
            follower(form_id, token)
        return form_id
