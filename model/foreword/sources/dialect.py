"""Follows a document's spelling: British or American, `ё` or `е`, `ß` or `ss`."""

import numpy as np

from foreword.ngrams.mixture import Mixture
from foreword.sources import weights
from foreword.sources.source import Scores
from foreword.writer.lexicon import Ids


class Dialects:
    def __init__(self, models: Mixture) -> None:
        vocabulary = models.vocabulary
        ids = list(map(vocabulary.find, _pairs(models)))
        pairs = [pair for pair in zip(ids[::2], ids[1::2], strict=True) if None not in pair]
        self._plain, self._marked = np.array(pairs, np.intp).reshape(-1, 2).T.copy()
        # Until the text shows otherwise, `ё` and `ß` are written.
        self._first_vote = int(any("spellings" in model.settings for model in models.models))
        # The last place stands for every new word.
        self._votes = np.zeros(len(vocabulary) + 1, np.int8)
        self._votes[self._marked] = 4
        # Many British writers use -ize too, so it is weak evidence.
        self._votes[self._plain] = [-1 if "iz" in vocabulary.tokens[i] else -4 for i in self._plain]

    def follow(self, written: Ids, scores: Scores) -> None:
        """Move each pair's score, in place, to the spelling that the `written` words prefer."""
        voters = set(written[self._votes.take(written, mode="clip") != 0].tolist())
        if vote := sum(map(self._votes.item, voters), self._first_vote):
            own, other = (self._marked, self._plain)[:: 1 if vote > 0 else -1]
            moved = scores[other]
            scores[own] += moved
            scores[other] = moved * np.float32(weights.OTHER_SPELLING)


def _pairs(models: Mixture) -> list[str]:
    """One after the other. English has a file of them, and a downloaded model brings its own."""
    path = models.language.folder / "spellings.txt"
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    lines += [str(model.settings.get("spellings", "")) for model in models.models]
    return [word for line in lines if not line.startswith("#") for word in line.split()]
