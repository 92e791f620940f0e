"""A simulated writer who puts single words back into finished documents, with the list's first row.

Each is retyped between two spaces, and again straight before the next word.
"""

from collections.abc import Iterable
from itertools import count

from foreword.document.document import Document
from foreword.evaluation.figures import Figures, Tally
from foreword.evaluation.texts import Text, prose_words
from foreword.predictor import Predictor


def revise(predictor: Predictor, texts: Iterable[Text], every: int = 1) -> Figures:
    """top1, between, before, noise and times. It scores every Nth word that another follows."""
    tally, numbers = Tally(), count()
    for text in texts:
        with predictor.opened(Document(*text)) as document:
            for start, end in prose_words(text):
                gap, following = text.content[end : end + 1], text.content[end + 1 : end + 2]
                if gap == " " and following.isalpha() and next(numbers) % every == 0:
                    _put_back(predictor, document, start, end, tally)
    return tally.figures(
        top1=("top1", "words"),
        between=("between", "keys"),
        before=("before", "keys"),
        noise=("noise", "words"),
    )


def _put_back(predictor: Predictor, document: Document, start: int, end: int, tally: Tally) -> None:
    def first_row(cursor: int) -> str:
        _, rows = tally.timed(predictor.complete, document, cursor, 1, True)
        return rows[0].word if rows else ""

    is_noisy = any(map(first_row, (start, (start + end) // 2)))
    tally.counts.update(words=1, keys=end - start + 1, noise=int(is_noisy))
    for way, reach in (("between", end), ("before", end + 1)):
        wanted, cursor = document.text(start, reach), start
        document.replace(start, reach, "")
        # With one letter left, accepting would cost as much as typing it.
        while cursor < max(reach - 1, start + 1):
            if first_row(cursor) == wanted:
                tally.counts.update({way: reach - cursor - 1, "top1": cursor == start})
                break
            document.replace(cursor, cursor, wanted[cursor - start])
            cursor += 1
        document.replace(start, cursor, wanted)
