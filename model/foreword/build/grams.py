"""The arrays that pass from counting to pruning, smoothing and packing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Grams:
    """One order's counts within a partition: C contexts and N n-grams.

    Contexts are sorted by parent and token, and n-grams by suffix and context.
    """

    context_parents: Ids
    """[C] The context without its leftmost token, as a place in the order below."""
    context_tokens: Ids
    """[C] The leftmost token."""
    context_totals: Floats
    """[C] The sum of counts × weights, also of the n-grams too rare to be listed."""
    contexts: Ids
    """[N] Places among the contexts."""
    suffixes: Ids
    """[N] The n-gram without its leftmost token, as a place in the order below."""
    uses: Ids
    """[N]"""
    counts: Ids
    """[N] What the estimator works from: the uses, or Kneser-Ney's continuation counts."""
    weights: Floats
    """[N] The mean weight of the uses' sources."""

    def sum_by_context(self, values: Floats | Mask) -> Floats:
        return sum_by(self.contexts, values, len(self.context_tokens))


def sum_by(places: Ids, values: Floats | Ids | Mask, size: int) -> Floats:
    return np.bincount(places, values, size).astype(np.float64, copy=False)


def run_starts(values: Ids) -> Mask:
    """Where a value differs from the one before it."""
    starts = np.ones(len(values), np.bool_)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def places_in_runs(values: Ids) -> Ids:
    """Each value's distance from the start of its run of equal values."""
    places = np.arange(len(values))
    return places - np.maximum.accumulate(np.where(run_starts(values), places, 0))


def number_rows(columns: Sequence[Ids]) -> tuple[Ids, Ids]:
    """Each row's place among the sorted distinct rows, and where each of those first occurs."""
    order = sort_order(columns)
    is_new = np.logical_or.reduce([run_starts(column[order]) for column in columns])
    numbers = np.empty(len(order), np.int64)
    numbers[order] = np.cumsum(is_new) - 1
    return numbers, order[is_new]


def sort_order(columns: Sequence[Ids]) -> NDArray[np.intp]:
    """The stable order of rows by the first column, then the second, and so on.

    numpy sorts plain integers several times faster than it finds an order. So each pass packs as
    many columns as fit, above the row's number, into one integer.
    """
    rows = len(columns[0])
    row_bits = rows.bit_length()
    order = None
    waiting = list(columns) if rows else []
    while waiting:
        keys, used = np.arange(rows, dtype=np.uint64), row_bits
        while waiting:
            least = waiting[-1].min()
            bits = int(waiting[-1].max() - least).bit_length()
            if used + bits > 64:
                break
            column = waiting.pop()
            if bits:
                column = column - least if order is None else column.take(order) - least
                keys |= np.left_shift(column, used, dtype=np.uint64, casting="unsafe")
                used += bits
        keys.sort()
        keys &= (1 << row_bits) - 1
        order = keys.view(np.int64) if order is None else order.take(keys.view(np.int64))
    return np.arange(rows) if order is None else order
