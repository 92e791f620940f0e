"""Figures, their mean and their table."""

from collections.abc import Mapping, Sequence
from statistics import fmean, geometric_mean

from tabulate import tabulate

Figures = dict[str, float | None]
"""By name. Shares are in per cent, and None means that a figure does not apply."""

_LAST_COLUMNS = ("p50_ms", "p99_ms", "words")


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
