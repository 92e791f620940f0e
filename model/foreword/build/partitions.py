"""The tasks that workers run on a partition. Each can be run again if its worker dies."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from foreword.build.counting import Counting, Rows, count_partition, tally
from foreword.build.estimating import Smoothing, effective_counts, estimate, repeated_uses
from foreword.build.grams import Grams, Ids, Mask
from foreword.build.packing import Part, pack_partition
from foreword.build.pruning import GRADES, grade, top_successors


@dataclass(frozen=True)
class Selection:
    """Which of the counted n-grams stay."""

    max_successors: int | None
    min_grade: int = 0

    @property
    def nested(self) -> bool:
        # A token can be among a context's best without being among its parent's.
        return self.max_successors is None


def count(path: Path, runs: Sequence[Rows], counting: Counting) -> tuple[Ids, list[int]]:
    """Store the counts at `path`. Returns the rare n-grams' tallies, and the others' numbers."""
    orders, tallies = count_partition(runs, counting)
    _store(path, orders)
    return tallies, [len(grams.counts) for grams in orders]


def survey(path: Path, selection: Selection, name: str) -> tuple[Ids, Ids, Ids]:
    """The stored n-grams' tallies, then the tokens with `repeated_uses` and how many each has."""
    orders, kept = _select(path, selection)
    tallies = np.array([tally(counts) for counts in effective_counts(orders, kept, name)])
    repeated = repeated_uses(orders[0], kept[0], 0)
    tokens = np.flatnonzero(repeated)
    return tallies, tokens, repeated[tokens]


def store_grades(path: Path, selection: Selection, smoothing: Smoothing) -> Ids:
    """Grade the n-grams for later selections. Returns how many there are of each grade."""
    grades = grade(*_select(path, selection), smoothing)
    _store(path.with_suffix(".grades"), grades)
    return np.bincount(np.concatenate(grades), minlength=GRADES)


def pack(path: Path, selection: Selection, smoothing: Smoothing) -> list[Part]:
    orders, kept = _select(path, selection)
    return pack_partition(orders, kept, estimate(orders, kept, smoothing), selection.nested)


def _select(path: Path, selection: Selection) -> tuple[list[Grams], list[Mask]]:
    orders = _fetch(path)
    if selection.min_grade:
        return orders, [g >= selection.min_grade for g in _fetch(path.with_suffix(".grades"))]
    return orders, [top_successors(grams, selection.max_successors) for grams in orders]


def _store(path: Path, arrays: object) -> None:
    # Only this build reads these files, from a folder that it made for its own user alone.
    with path.open("wb") as file:
        pickle.dump(arrays, file, pickle.HIGHEST_PROTOCOL)


def _fetch(path: Path) -> Any:
    with path.open("rb") as file:
        return pickle.load(file)
