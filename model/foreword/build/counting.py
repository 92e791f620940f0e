"""Counting n-grams by map and merge.

Every token is dealt, with the tokens before it, to the partition that owns the token just before
it. An n-gram, its context's other successors and its suffixes down to the bigram all share that
token, so each partition is counted, pruned and smoothed without the others.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.build.grams import Floats, Grams, Ids, run_starts, sort_order

_HIGH_COUNT = 7


class Rows(NamedTuple):
    """A run of an int32 [rows, order] file. A row is a token, last, after the tokens before it."""

    path: Path
    start: int
    end: int
    weight: float


@dataclass(frozen=True)
class Counting:
    order: int
    boundary: int
    min_counts: Sequence[int]
    """From order 1 up."""


def plan_partitions(counts: Ids, rows: int) -> NDArray[np.uint16]:
    """[V] Each token's partition: a range of ids with about `rows` uses, or one frequent token."""
    rows = max(rows, int(counts.sum()) // 10_000)
    starts = run_starts((np.cumsum(counts) - counts) // rows) | (counts > rows // 2)
    starts[0] = False
    return np.cumsum(starts).astype(np.uint16)


def deal_rows(shard: Path, token_ids: Ids, partitions: Ids, counting: Counting, out: Path) -> Ids:
    """Write a shard's rows to `out` by partition. Returns where each begins, and the last ends."""
    tokens = token_ids.take(np.fromfile(shard, "<i4"))
    owners = partitions.take(tokens[:-1])
    padded = np.append(np.full(counting.order - 2, counting.boundary), tokens).astype("<i4")
    # With one opaque item per row, numpy copies whole rows.
    rows = np.ndarray(len(owners), f"V{4 * counting.order}", padded, strides=(4,))
    out.write_bytes(rows[owners.argsort(kind="stable")].tobytes())
    return np.append(0, np.cumsum(np.bincount(owners, minlength=int(partitions[-1]) + 1)))


def count_partition(runs: Sequence[Rows], counting: Counting) -> tuple[list[Grams], Ids]:
    """The frequent n-grams of orders 2 and up, and a `tally` per order of the others' counts."""
    history, weights = _read_columns(runs, counting)
    token = history.pop(0)
    rows = len(token)
    # In this order, the rows that share a context of any length are adjacent.
    by_context = sort_order(history)
    history = [history.pop(0).take(by_context) for _ in range(len(history))]
    token = token.take(by_context)
    weights = None if weights is None else weights.take(by_context)
    del by_context
    # From there, a stable sort makes the rows that share an n-gram of any length adjacent.
    by_gram = sort_order([history[0], token])
    token = token.take(by_gram)
    gram_weights = None if weights is None else weights.take(by_gram)

    orders: list[Grams] = []
    tallies = []
    new_gram, new_context = run_starts(token), np.zeros(rows, np.bool_)
    in_sentence = np.ones(rows, np.bool_)
    lower_contexts = lower_grams = np.zeros(1, np.intp)
    for least in counting.min_counts[1:]:
        column = history.pop(0)
        new_context |= run_starts(column)
        # Number 0 gathers the contexts that reach back past their sentence's start.
        context = np.cumsum(new_context, dtype=np.int32)
        context *= in_sentence
        context = context.take(by_gram)
        new_gram |= run_starts(context)
        edges = np.flatnonzero(np.append(new_gram, True))
        counts = np.diff(edges)
        counts *= context[new_gram] > 0
        kept = np.flatnonzero(counts >= least)
        grams, all_counts, counts = edges[kept], tally(counts), counts[kept]
        tallies.append(all_counts - tally(counts))
        mean_weights = _weigh(gram_weights, grams, edges[kept + 1]) / counts

        context = context.take(grams) - 1
        edges = np.flatnonzero(np.append(new_context, True))
        used = np.zeros(len(edges), np.bool_)
        used[context] = True
        kept = np.flatnonzero(used)
        contexts = edges[kept]
        suffixes = lower_grams.searchsorted(grams, "right") - 1 if orders else token.take(grams)
        orders.append(
            Grams(
                (lower_contexts.searchsorted(contexts, "right") - 1).astype(np.int32),
                column.take(contexts),
                _weigh(weights, contexts, edges[kept + 1]),
                np.cumsum(used, dtype=np.int32).take(context) - 1,
                suffixes.astype(np.int32),
                counts.astype(np.int32),
                mean_weights.astype(np.float32),
            )
        )
        lower_contexts, lower_grams = contexts, grams
        in_sentence &= column != counting.boundary
    return orders, np.array(tallies)


def tally(counts: Ids) -> Ids:
    """At each r from 1, N(r): how many of the counts are r. The last gathers all higher counts."""
    tallies = np.bincount(np.minimum(counts, _HIGH_COUNT), minlength=_HIGH_COUNT + 1)
    tallies[0] = 0
    return tallies


def _read_columns(runs: Sequence[Rows], counting: Counting) -> tuple[list[Ids], Floats | None]:
    """The token, then each token before it, nearest first; and the rows' weights unless all 1."""
    sizes = [run.end - run.start for run in runs]
    columns: list[Ids] = [np.empty(sum(sizes), np.int32) for _ in range(counting.order)]
    filled = 0
    for run, size in zip(runs, sizes, strict=True):
        offset = 4 * counting.order * run.start
        table = np.fromfile(run.path, "<i4", size * counting.order, offset=offset)
        for place, column in enumerate(reversed(columns)):
            column[filled : filled + size] = table[place :: counting.order]
        filled += size
    # Blanking what lies before a sentence's start keeps the rest of its n-grams' rows together.
    for nearer, column in pairwise(columns[1:]):
        np.putmask(column, nearer == counting.boundary, counting.boundary)
    if all(run.weight == 1 for run in runs):
        return columns, None
    return columns, np.repeat(np.array([run.weight for run in runs], np.float32), sizes)


def _weigh(weights: Floats | None, starts: Ids, ends: Ids) -> Floats:
    if weights is None:
        return (ends - starts).astype(np.float64)
    sums = np.zeros(len(weights) + 1)
    np.cumsum(weights, dtype=np.float64, out=sums[1:])
    totals: Floats = sums[ends] - sums[starts]
    return totals
