"""A simulated typist, who retypes documents key by key and accepts every right suggestion.

A word costs its letters and one separator, which is never saved. Accepting costs one key. A
suggestion is right only if it leaves exactly what the author wrote, case included.
"""

from collections.abc import Iterable
from itertools import count
from typing import Protocol

from foreword.evaluation.figures import Figures, Tally
from foreword.evaluation.texts import Span, Text, is_written, prose_words, words_by_line
from foreword.markup import Markup

N_SHOWN = 5


class Engine(Protocol):
    """Whatever completes words. It may read `text` up to `cursor`, which only ever moves on."""

    def open(self, markup: Markup) -> None:
        """Leave the last document for a new, empty one."""

    def suggest(self, text: str, start: int, cursor: int) -> list[str]:
        """What each suggestion would leave from the word's `start` on, best first."""


class GhostEngine(Engine, Protocol):
    def ghost(self, text: str, start: int, cursor: int) -> str:
        """What the ghost text would leave from the word's `start` on, or "" if there is none."""


def retype_with_list(engine: Engine, texts: Iterable[Text], every: int = 1) -> Figures:
    """top1, top3, saved1, saved5, hazard and times. It scores every Nth word."""
    tally, numbers = Tally(), count()
    for text in texts:
        engine.open(text.markup)
        for span in prose_words(text):
            if next(numbers) % every == 0:
                pick_from_list(engine, text.content, span, tally)
    return tally.figures(
        top1=("top1", "words"),
        top3=("top3", "words"),
        saved1=("saved1", "keys"),
        saved5=("saved5", "keys"),
        hazard=("hazard", "words"),
    )


def retype_with_ghost(engine: GhostEngine, texts: Iterable[Text], every: int = 1) -> Figures:
    """saved, precision, phrases and times. It scores every Nth line, so phrases stay whole."""
    tally, numbers = Tally(), count()
    for text in texts:
        engine.open(text.markup)
        for line in words_by_line(text):
            if next(numbers) % every == 0:
                _follow_ghosts(engine, text.content, line, tally)
    return tally.figures(
        saved=("saved", "keys"), precision=("right", "shown"), phrases=("phrases", "right")
    )


def left_by(new: str, replaced_from: int, text: str, start: int) -> str:
    """What stands from a word's `start` on once `new` replaces the text from `replaced_from`."""
    if replaced_from >= start:
        return text[start:replaced_from] + new
    reach_back = text[replaced_from:start]
    return new.removeprefix(reach_back) if new.startswith(reach_back) else ""


def pick_from_list(engine: Engine, text: str, span: Span, tally: Tally) -> None:
    start, end = span
    word = text[start:end]
    saved: dict[str, int] = {}
    # With one letter left, accepting would cost as much as typing it.
    for cursor in range(start, max(end - 1, start + 1)):
        offered = tally.timed(engine.suggest, text, start, cursor)[:N_SHOWN]
        # A right hyphenated compound counts for its first part.
        hits = [
            s == word or (s.startswith(f"{word}-") and is_written(s, text, start)) for s in offered
        ]
        if cursor == start:
            tally.counts.update(top1=int(any(hits[:1])), top3=int(any(hits[:3])))
        if any(hits):
            saved.setdefault("saved5", end - cursor - 1)
        if any(hits[:1]):
            saved["saved1"] = end - cursor - 1
            break
    hazard = int(bool(engine.suggest(text, start, end)))
    tally.counts.update(saved, words=1, keys=len(word) + 1, hazard=hazard)


def _follow_ghosts(engine: GhostEngine, text: str, words: list[Span], tally: Tally) -> None:
    done = 0
    for start, end in words:
        shown = set()
        for cursor in range(start, end) if start >= done else ():
            ghost = tally.timed(engine.ghost, text, start, cursor)
            shown.add(ghost)
            reach = start + len(ghost)
            if reach >= max(end, cursor + 2) and is_written(ghost, text, start):
                done = reach
                tally.counts.update(right=1, saved=reach - cursor - 1, phrases=int(" " in ghost))
                break
        tally.counts.update(words=1, keys=end - start + 1, shown=len(shown - {""}))
