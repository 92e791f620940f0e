"""Figures, their mean and their table."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean, geometric_mean
from time import perf_counter
from typing import TypeVar

import numpy as np
from tabulate import tabulate

from foreword.errors import ForewordError

Figures = dict[str, float | None]
"""By name. Shares are in per cent, and None means that a figure does not apply."""

_LAST_COLUMNS = ("p50_ms", "p99_ms", "words")

_Answer = TypeVar("_Answer")


class Tally:
    """What a simulated writer counts, and how long its answers took."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._waits: list[float] = []

    def timed(self, ask: Callable[..., _Answer], *question: object) -> _Answer:
        asked = perf_counter()
        answer = ask(*question)
        self._waits.append(perf_counter() - asked)
        return answer

    def figures(self, **shares: tuple[str, str]) -> Figures:
        """Each share is named with the counts of its part and its whole."""
        if not self._waits:
            raise ForewordError("there are no words of prose to evaluate on")
        counts = self.counts
        p50, p99 = (1000 * np.percentile(self._waits, [50, 99])).tolist()
        return {
            **{name: 100 * counts[a] / max(counts[b], 1) for name, (a, b) in shares.items()},
            "p50_ms": p50,
            "p99_ms": p99,
            "words": counts["words"],
        }


def mean_of(groups: Sequence[Figures]) -> Figures:
    """Each group has an equal say, whatever its size. Only `words` is a sum."""
    mean: Figures = {}
    for name in groups[0]:
        values = [value for figures in groups if (value := figures[name]) is not None]
        if name == "words":
            mean[name] = sum(values)
        elif name == "perplexity":
            mean[name] = geometric_mean(values) if values else None
        else:
            mean[name] = fmean(values)
    return mean


def format_table(rows: Mapping[str, Figures], table_format: str = "simple") -> str:
    """One row for each label. The format "pipe" gives Markdown."""
    names = dict.fromkeys(name for figures in rows.values() for name in figures)
    columns = sorted(names, key=lambda name: name in _LAST_COLUMNS)
    return tabulate(
        [[label, *map(figures.get, columns)] for label, figures in rows.items()],
        headers=["", *columns],
        tablefmt=table_format,
        floatfmt=["", *(".2f" if name.endswith("_ms") else ".1f" for name in columns)],
        intfmt=",",
        missingval="-",
        disable_numparse=[0],
    )
