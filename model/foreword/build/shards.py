"""The first stage: documents become files of token numbers, with a tally of every form."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from foreword.build.cleaning import clean, lot, piece_tokens
from foreword.build.corpus import Document, is_compressed, read_documents
from foreword.build.settings import BuildSettings
from foreword.errors import ForewordError
from foreword.text.tokens import BOUNDARY, BREAK_MARK, OPENING_QUOTE, split_pieces

_TASK_BYTES = 1 << 24
_STRIPE_BYTES = 1 << 26
_MAX_KNOWN_PIECES = 1 << 19
# After these, a capital says nothing about the word.
_OPENERS = (BOUNDARY, OPENING_QUOTE, ":")


@dataclass(frozen=True)
class Reading:
    """One task's share of the corpus: small files together, or a stripe of a large one."""

    paths: Sequence[Path]
    weight: float
    stripe: tuple[int, int] = (0, 1)


@dataclass
class Shards:
    """Files of int32 places in `forms`. Each starts and ends with BOUNDARY, never repeated."""

    paths: list[Path] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    uses: NDArray[np.int64] = field(default_factory=lambda: np.zeros((2, 0), np.int64))
    """[2, forms] All uses of each form, and those in mid-sentence."""
    read: Counter[str] = field(default_factory=Counter)
    dropped: Counter[str] = field(default_factory=Counter)
    spared: list[str] = field(default_factory=list)
    """Paragraphs left out for fitting."""


def plan_reading(files: Sequence[Path], settings: BuildSettings, workers: int) -> list[Reading]:
    weights = {path.resolve(): weight for path, weight in settings.weights.items()}
    unused = set(weights)
    readings: list[Reading] = []
    batches: dict[float, tuple[list[Path], int]] = {}
    for file in sorted(files, key=text_size, reverse=True):
        named = [path for path in (file.resolve(), *file.resolve().parents) if path in weights]
        unused.difference_update(named)
        # Sums of multiples of 1/256 are exact, so their order cannot change the model.
        weight = round(256 * weights[named[0]]) / 256 if named else 1.0
        size = text_size(file)
        if size >= _TASK_BYTES:
            stripes = min(workers, 1 + size // _STRIPE_BYTES)
            readings += [Reading([file], weight, (k, stripes)) for k in range(stripes)]
            continue
        batch, total = batches.get(weight, ([], 0))
        if not batch:
            readings.append(Reading(batch, weight))
        batch.append(file)
        # Opening a file costs about as much as reading some kilobytes of it.
        total += size + 50_000
        batches[weight] = (batch, total) if total < _TASK_BYTES else ([], 0)
    if unused:
        raise ForewordError(f"--weight names {min(unused)}, which holds none of the files to read")
    return readings


def text_size(path: Path) -> int:
    """A guess at the bytes of text in a file."""
    return path.stat().st_size * (4 if is_compressed(path) else 1)


def write_shards(
    reading: Reading, stem: Path, settings: BuildSettings, shard_tokens: int, spare: float
) -> Shards:
    """Tokenize a reading into files named after `stem`, less a `spare` share of its paragraphs."""
    shards = Shards()
    numbers = _PieceNumbers(settings)
    documents = (
        document
        for path in reading.paths
        for document in read_documents(path, settings.lines, reading.stripe)
    )
    pending = bytearray(numbers[BREAK_MARK])

    def flush() -> None:
        ids = np.frombuffer(pending, "<i4")
        ids = ids[np.append(True, (ids[1:] | ids[:-1]) != 0)]
        size = len(numbers.forms)
        uses = np.bincount(ids[1:], minlength=size)
        opening = np.bincount(ids[1:][ids[:-1] < len(_OPENERS)], minlength=size)
        shards.uses = np.pad(shards.uses, [(0, 0), (0, size - shards.uses.shape[1])])
        shards.uses += [uses, uses - opening]
        shards.paths.append(stem.with_suffix(f".{len(shards.paths)}"))
        shards.paths[-1].write_bytes(ids.data)
        del pending[4:]

    for prose in _counted_prose(documents, settings, spare, shards):
        pending += b"".join(map(numbers.__getitem__, split_pieces(prose)))
        pending += numbers[BREAK_MARK]
        if len(pending) > 4 * shard_tokens:
            flush()
    flush()
    shards.forms = list(numbers.forms)
    return shards


class _PieceNumbers(dict[str, bytes]):
    """Each piece's tokens as packed form numbers, so that a known piece costs one look-up."""

    def __init__(self, settings: BuildSettings) -> None:
        self.settings = settings
        self.forms = {form: number.to_bytes(4, "little") for number, form in enumerate(_OPENERS)}

    def __missing__(self, piece: str) -> bytes:
        if len(self) > _MAX_KNOWN_PIECES:
            self.clear()
        forms, packed = self.forms, []
        for form in piece_tokens(piece, self.settings):
            packed.append(
                forms.get(form) or forms.setdefault(form, len(forms).to_bytes(4, "little"))
            )
        self[piece] = numbers = b"".join(packed)
        return numbers


def _counted_prose(
    documents: Iterable[Document], settings: BuildSettings, spare: float, shards: Shards
) -> Iterator[str]:
    for prose, continues in documents:
        prose = prose.strip() and clean(prose, settings, shards.dropped).strip()
        if spare:
            kept: list[str] = []
            for text in prose.split("\n\n"):
                (shards.spared if lot(text, "fit", settings) < spare else kept).append(text)
            prose = "\n\n".join(kept)
        if prose:
            shards.read["documents"] += not continues
            shards.read["lines"] += sum(map(bool, prose.split("\n")))
            yield prose
