"""The second half of a build: from counts on disk to a model of the wanted size."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from foreword.build import partitions
from foreword.build.corpus_counts import CountedCorpus
from foreword.build.estimating import Smoothing, prepare_smoothing
from foreword.build.packing import join_parts
from foreword.build.partitions import Selection
from foreword.build.pruning import GRADES
from foreword.build.settings import BuildSettings
from foreword.build.workers import Workers
from foreword.errors import ForewordError
from foreword.ngrams.file import MAX_NGRAMS, write_model
from foreword.ngrams.model import NgramModel

T = TypeVar("T")

# Peaks per n-gram: in a worker that estimates it, and in the process that joins the model.
_WORKING_BYTES = 70
_JOINING_BYTES = 20
_FILE_BYTES_GUESS = 2.2
_FULL_ENOUGH = 0.98
_TRIES = 6


def compile_model(counted: CountedCorpus, settings: BuildSettings, workers: Workers) -> NgramModel:
    weights = counted.tokenized.weights
    smoothing = prepare_smoothing(counted.unigram_counts, weights, counted.tallies, settings)
    compiler = _Compiler(counted, settings, smoothing, workers)
    selection = Selection(settings.max_successors)
    if settings.max_size is None:
        return compiler.model(selection, int(counted.sizes.sum()))
    return _largest_within(settings.max_size, compiler, selection)


def _largest_within(size: int, compiler: "_Compiler", selection: Selection) -> NgramModel:
    """Search for the least grade whose file fits, by the bytes per n-gram of the last try."""
    offered = compiler.counted.tokenized.vocabulary.offered
    per_grade = sum(
        compiler.map("Grading", partitions.store_grades, selection, compiler.smoothing, offered),
        np.zeros(GRADES),
    )
    at_least = np.append(np.cumsum(per_grade[::-1])[::-1], 0)
    best = compiler.model(replace(selection, min_grade=GRADES), 0)
    base = _file_size(best)
    if base > size:
        raise ForewordError(f"--max-size is too small: this model needs {base:,} bytes or more")
    too_big, fits, bytes_each = 0, GRADES, _FILE_BYTES_GUESS
    for _ in range(_TRIES):
        if fits - too_big == 1 or at_least[fits] == at_least[1]:
            break
        wanted = (size * (1 + _FULL_ENOUGH) / 2 - base) / bytes_each
        least = min(max(int(np.argmax(at_least <= max(wanted, 0))), too_big + 1), fits - 1)
        model = compiler.model(replace(selection, min_grade=least), int(at_least[least]))
        found = _file_size(model)
        if found <= size:
            best, fits = model, least
            if found >= size * _FULL_ENOUGH:
                break
        else:
            too_big = least
        bytes_each = max(found - base, 1) / max(at_least[least], 1)
        del model
    return best


def _file_size(model: NgramModel) -> int:
    file = io.BytesIO()
    write_model(model, file)
    return file.tell()


@dataclass(frozen=True)
class _Compiler:
    counted: CountedCorpus
    settings: BuildSettings
    smoothing: Smoothing
    workers: Workers

    def model(self, selection: Selection, most_ngrams: int) -> NgramModel:
        if most_ngrams > MAX_NGRAMS:
            raise ForewordError(
                f"the model would hold {most_ngrams:,} n-grams, and the limit is {MAX_NGRAMS:,}: "
                "raise --min-counts or give --max-size"
            )
        self.workers.require_memory(_JOINING_BYTES * most_ngrams)
        settings, corpus = self.settings, self.counted.tokenized
        is_pruned = settings.max_size or max(corpus.min_counts) > 1
        bits = settings.bits or (8 if is_pruned else 16)
        smoothing = self.smoothing
        parts = list(
            zip(*self.map("Smoothing", partitions.pack, selection, smoothing), strict=True)
        )
        levels = [
            join_parts(parts.pop(0), order, bits, selection.nested)
            for order in range(2, settings.order + 1)
        ]
        kept = sum(len(level.score_codes) for level in levels)
        stored = int(self.counted.sizes.sum())
        pruned = {
            "n-grams below the least count": int(self.counted.tallies.sum()) - stored,
            "n-grams that there was no room for": stored - kept,
        }
        facts: dict[str, Any] = (
            settings.recorded() | corpus.facts | {"bits": bits, "min_counts": corpus.min_counts}
        )
        facts["dropped"] = facts["dropped"] | {why: n for why, n in pruned.items() if n}
        return NgramModel(corpus.vocabulary, smoothing.unigram.astype(np.float32), levels, facts)

    def map(self, title: str, task: Callable[..., T], *arguments: Any) -> Iterator[T]:
        needs = (_WORKING_BYTES * self.counted.sizes.sum(axis=1)).tolist()
        tasks = [(path, *arguments) for path in self.counted.partitions]
        return self.workers.map(title, task, tasks, needs)
