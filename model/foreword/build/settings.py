"""What to build, and what to build it with."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from foreword.errors import ForewordError
from foreword.languages import language_of
from foreword.ngrams.model import MAX_ORDER

SMOOTHINGS = ("kneser-ney", "stupid-backoff", "katz", "interpolation")


@dataclass(frozen=True)
class BuildSettings:
    """Everything that shapes the model. docs/building.md explains each field as an option."""

    order: int = MAX_ORDER
    smoothing: str = SMOOTHINGS[0]
    lambdas: Sequence[float] | None = None
    """Interpolation's weights from order 1 up. None fits them on held-out paragraphs."""
    min_counts: Sequence[int] | None = None
    """From order 1 up; the last also serves the higher orders. None suits the corpus's size."""
    max_successors: int | None = None
    max_size: int | None = None
    """Of the model's file, in bytes."""
    bits: int | None = None
    """Per score. None gives 16, or 8 to a model that is pruned."""
    weights: Mapping[Path, float] = field(default_factory=dict)
    """How much the text in a file or folder counts, where that is not 1."""
    lines: bool | None = None
    """Whether each line of a text file is a document. None judges each file by its look."""
    public: bool = False
    """Whether the corpus holds no secrets, so that what it says about credentials can stay."""
    scripts: Sequence[str] = ()
    """Unicode scripts, such as Latin. Lines mostly in any other are dropped."""
    social: bool = False
    drop_articles: bool = False
    articles: Sequence[str] = ("a", "an", "the")
    blocked: Sequence[Path] = ()
    reference: Sequence[Path] = ()
    sample: float = 1.0
    holdout: float = 0.0
    seed: int = 0
    language: str | None = None
    """A code such as `de`."""

    def __post_init__(self) -> None:
        if self.language is not None:
            language_of(self.language)
        _check(1 <= self.order <= MAX_ORDER, f"--order must be from 1 to {MAX_ORDER}")
        _check(self.smoothing in SMOOTHINGS, f"--smoothing must be one of {', '.join(SMOOTHINGS)}")
        _check(0 < self.sample <= 1, "--sample must be above 0 and at most 1")
        _check(0 <= self.holdout < 1, "--holdout must be at least 0 and below 1")
        _check(self.bits is None or 4 <= self.bits <= 16, "--bits must be from 4 to 16")
        _check(self.max_size is None or self.max_size > 0, "--max-size must be above 0")
        _check(
            self.max_successors is None or self.max_successors > 0,
            "--max-successors must be at least 1",
        )
        _check(
            all(0.01 <= weight <= 1000 for weight in self.weights.values()),
            "--weight must be from 0.01 to 1000",
        )
        if (counts := self.min_counts) is not None:
            _check(
                0 < len(counts) <= self.order and counts[0] >= 1 and sorted(counts) == list(counts),
                f"--min-counts takes up to {self.order} numbers that start at 1 or more "
                "and never fall, such as 1,2,3",
            )
        if (lambdas := self.lambdas) is not None:
            _check(self.smoothing == "interpolation", "--lambdas needs --smoothing interpolation")
            _check(
                len(lambdas) == self.order
                and min(lambdas) > 0
                and math.isclose(sum(lambdas), 1, abs_tol=1e-3),
                f"--lambdas takes {self.order} numbers above 0 that add up to 1, unigrams first",
            )

    @property
    def skipped_tokens(self) -> tuple[str, ...]:
        return tuple(self.articles) if self.drop_articles else ()

    @property
    def tag(self) -> dict[str, Any]:
        return {"language": self.language} if self.language else {}

    def recorded(self) -> dict[str, Any]:
        """What a model keeps of these: JSON values, and files' names without their folders."""
        return self.tag | {
            "order": self.order,
            "smoothing": self.smoothing,
            "probabilities": self.smoothing != "stupid-backoff",
            "lambdas": self.lambdas and list(self.lambdas),
            "max_successors": self.max_successors,
            "max_size": self.max_size,
            "weights": {path.name: weight for path, weight in self.weights.items()},
            "scripts": list(self.scripts),
            "public": self.public,
            "social": self.social,
            "skipped_tokens": list(self.skipped_tokens),
            "blocked": [path.name for path in self.blocked],
            "reference": [path.name for path in self.reference],
            "sample": self.sample,
            "holdout": self.holdout,
            "seed": self.seed,
        }


@dataclass(frozen=True)
class Resources:
    """Where and how the work is done. None of it changes the model."""

    workers: int | None = None
    """Processes. None uses every core."""
    memory: int | None = None
    """Bytes, for all processes together."""
    scratch: Path | None = None
    """The folder under which counts spill to disk. None is the system's temporary folder."""
    scheduler: str | None = None
    """The address of a Dask scheduler, whose workers must see the corpus and `scratch`."""
    progress: bool = False
    chunk_tokens: int = 1 << 19
    """About how many tokens one task sorts at once."""

    def __post_init__(self) -> None:
        _check(self.workers is None or self.workers > 0, "--workers must be at least 1")


def _check(condition: bool, message: str) -> None:
    if not condition:
        raise ForewordError(message)
