"""A simulated writer who has ghost text alone, and types spaces and punctuation too.

It looks after every key. One key takes the whole ghost text, and another its next word with
whatever stands before that. Hard-wrapped lines are joined first.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import count, pairwise

from foreword.evaluation.figures import Figures, Tally
from foreword.evaluation.texts import Span, Text, is_written, words_by_line
from foreword.evaluation.typist import GhostEngine

_HARD_WRAP = re.compile(r"(?<=[a-z,])\n(?=[a-z])")
_PLAIN_GAP = re.compile(r"[,.;:!?]? |-")
_PIECE = re.compile(r"\W*\w+(?:['’]\w+)*|\W+$")


def retype_freely(engine: GhostEngine, texts: Iterable[Text], every: int = 1) -> Figures:
    """saved, precision, wrong, gain and times. It scores every Nth line."""
    tally, numbers = Tally(), count()
    for text in texts:
        joined = text._replace(content=_HARD_WRAP.sub(" ", text.content))
        engine.open(joined.markup)
        for line in words_by_line(joined):
            if next(numbers) % every == 0:
                _follow(engine, joined.content, line, tally)
    figures = tally.figures(
        saved=("saved", "keys"), precision=("right", "shown"), wrong=("wrong", "words")
    )
    return figures | {"gain": tally.counts["gained"] / max(tally.counts["accepts"], 1)}


def _follow(engine: GhostEngine, text: str, words: list[Span], tally: Tally) -> None:
    done = 0
    shown: dict[tuple[int, str], bool] = {}
    for start, cursor in _keys(text, words):
        tally.counts.update(keys=1, saved=int(cursor < done))
        if cursor < done:
            continue
        ghost, typed = tally.timed(engine.ghost, text, start, cursor), text[start:cursor]
        ghost = ghost.removeprefix(typed).rstrip() if ghost.startswith(typed) else ""
        ends = [piece.end() for piece in _PIECE.finditer(ghost)]
        saving = [end for end in ends if end > 1 and is_written(ghost[:end], text, cursor)]
        for end in ends:
            word = _PIECE.findall(typed + ghost[:end])[-1].strip()
            shown.setdefault((cursor + end, word), end in saving)
        if taken := next((end for end in ends[-1:] + ends[:1] if end in saving), 0):
            done = cursor + taken
            tally.counts.update(accepts=1, gained=taken)
    n_right = sum(shown.values())
    tally.counts.update(
        words=len(words), shown=len(shown), right=n_right, wrong=len(shown) - n_right
    )


def _keys(text: str, words: list[Span]) -> Iterator[tuple[int, int]]:
    """For each key of prose: where the word that it continues or follows starts, and the cursor."""
    for (start, end), (following, _) in pairwise([*words, (words[-1][1], 0)]):
        yield from ((start, cursor) for cursor in range(start, min(end + 1, len(text))))
        if _PLAIN_GAP.fullmatch(text, end, following):
            yield from ((cursor, cursor) for cursor in range(end + 1, following))
