"""The model file: numpy arrays in a zip archive, as docs/model-format.md describes."""

import json
import math
import operator
import os
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from foreword.errors import ForewordError
from foreword.files.atomic import replacing
from foreword.ngrams.everyday import EverydayWords
from foreword.ngrams.model import MAX_ORDER, Level, NgramModel, Unsigned
from foreword.ngrams.unzipping import Inflating, inflate_whole, open_member
from foreword.ngrams.vocabulary import Vocabulary
from foreword.text.tokens import BOUNDARY, UNKNOWN

BUNDLED_MODEL = Path(__file__).parent.parent / "data" / "english.npz"
FORMAT_VERSION = 1

MAX_UNPACKED_BYTES = 4 * 10**9
MAX_NGRAMS = 200_000_000
MAX_VOCABULARY = 1 << 22
# Four such weights and a probability still multiply to a finite float32.
MAX_WEIGHT = 2e9
# A real model unpacks to about three times its size. Far more than that is a zip bomb.
_MAX_EXPANSION = 20
_ALWAYS_UNPACKED_BYTES = 32 * 10**6
_MAX_HEADER_BYTES = 10**6
_DEFLATE_LEVEL = 4
"""Much quicker than the usual level, for a file about 1% larger."""
_PIECE_BYTES = 1 << 17
_DAMAGE = (
    *(zipfile.BadZipFile, EOFError, RuntimeError, OverflowError),
    *(LookupError, ValueError, TypeError, SyntaxError, TokenError),
)

Unpacked = dict[tuple[str, int, int], bytes]
"""Members of a model's file, by name, checksum and size."""


class _Archive(zipfile.ZipFile):
    unpacked: Unpacked


def unpack(path: Path) -> Unpacked:
    """Inflate a trusted file's large members ahead of `load_model`, which is quick in a thread."""
    unpacked = {}
    # What fails here is left for `load_model` to report.
    with suppress(OSError, *_DAMAGE), zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            if member.file_size > _PIECE_BYTES:
                key = member.filename, member.CRC, member.file_size
                unpacked[key] = inflate_whole(archive, member)
    return unpacked


def load_model(path: Path, unpacked: Unpacked | None = None) -> NgramModel:
    """Members that are already `unpacked` are taken out of there, instead of being read."""
    with _model_archive(path, unpacked or {}) as (archive, header):
        return _read_model(archive, header)


def load_everyday_words(path: Path) -> EverydayWords:
    """Those of a model that is tagged with its language, without the rest of it."""
    with _model_archive(path, {}) as (archive, _):
        checksums = _read_planes(archive, "everyday_checksums").astype(np.uint32)
        frequencies = _read_scores(archive, "everyday_frequencies")
        _require(len(checksums) == len(frequencies))
        return EverydayWords(checksums, frequencies)


@contextmanager
def _model_archive(path: Path, unpacked: Unpacked) -> Iterator[tuple[_Archive, dict[str, Any]]]:
    try:
        with path.open("rb") as file:
            if file.read(2) != b"PK":
                raise _not_a_model(path)
            with _Archive(file) as archive:
                archive.unpacked = unpacked
                _check_size(archive, os.fstat(file.fileno()).st_size, path)
                yield archive, _read_header(archive, path)
    except OSError as error:
        raise ForewordError(f"cannot read the model {path}: {error.strerror or error}") from error
    except MemoryError as error:
        raise ForewordError(f"there is not enough memory to load the model {path}") from error
    except _DAMAGE as error:
        raise ForewordError(
            f"the model {path} is truncated or damaged: copy it again or rebuild it"
        ) from error


def save_model(model: NgramModel, path: Path) -> None:
    """Replace `path` in one step. Equal models give equal bytes."""
    with replacing(path) as file:
        write_model(model, file)


def write_model(model: NgramModel, file: IO[bytes]) -> None:
    header = {
        "version": FORMAT_VERSION,
        "nested": [level.nested for level in model.levels],
        "settings": model.settings,
    }
    with zipfile.ZipFile(file, "w") as archive:

        def write(name: str, array: NDArray[Any]) -> None:
            member = zipfile.ZipInfo(f"{name}.npy")
            member.compress_type, member.create_system = zipfile.ZIP_DEFLATED, 3
            npy.write_array(data := BytesIO(), array, allow_pickle=False)
            archive.writestr(member, data.getvalue(), compresslevel=_DEFLATE_LEVEL)

        write("foreword", _utf8(json.dumps(header)))
        write("tokens", _utf8("\n".join(model.vocabulary.tokens)))
        write("forms", _utf8("\n".join(model.vocabulary.forms)))
        write("offered", model.vocabulary.offered.astype(np.uint8))
        write("capital_share", model.vocabulary.capital_share.astype("<f4"))
        write("unigram", model.unigram.astype("<f4"))
        if "language" in model.settings:
            everyday = EverydayWords.of(model)
            write("everyday_checksums", _planes(everyday.checksums))
            write("everyday_frequencies", everyday.frequencies.astype("<f4"))
        for order, level in enumerate(model.levels, 2):
            write(f"{order}/context_counts", _planes(np.diff(level.context_starts)))
            write(f"{order}/context_tokens", _planes(level.context_tokens))
            write(f"{order}/weight_codes", _planes(level.weight_codes))
            write(f"{order}/weight_table", level.weight_table.astype("<f4"))
            write(f"{order}/successor_counts", _planes(np.diff(level.successor_starts)))
            write(f"{order}/successor_gaps", _planes(level.successor_gaps))
            write(f"{order}/score_codes", _planes(level.score_codes))
            write(f"{order}/score_table", level.score_table.astype("<f4"))


def bytes_per_order(path: Path) -> list[int]:
    """The compressed size of each order in a sound file. The first includes the vocabulary."""
    sizes: dict[str, int] = {}
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            order = member.filename.rpartition("/")[0]
            sizes[order] = sizes.get(order, 0) + member.compress_size
    return [sizes[order] for order in sorted(sizes)]


def _not_a_model(path: Path) -> ForewordError:
    return ForewordError(f"{path} is not a Foreword model: make one with `foreword build`")


def _check_size(archive: _Archive, size: int, path: Path) -> None:
    limit = min(MAX_UNPACKED_BYTES, max(_ALWAYS_UNPACKED_BYTES, _MAX_EXPANSION * size))
    if sum(member.file_size for member in archive.infolist()) > limit:
        raise ForewordError(
            f"{path} would unpack to more than {limit // 10**6:,} MB: it is damaged, "
            "or needs rebuilding with --max-size"
        )


def _read_header(archive: _Archive, path: Path) -> dict[str, Any]:
    if "foreword.npy" not in archive.namelist():
        raise _not_a_model(path)
    _require(archive.getinfo("foreword.npy").file_size <= _MAX_HEADER_BYTES)
    header: dict[str, Any] = json.loads(_read(archive, "foreword", "u1").tobytes())
    if header["version"] > FORMAT_VERSION:
        raise ForewordError(
            f"the model {path} has format {header['version']}, newer than this Foreword reads "
            f"({FORMAT_VERSION}): upgrade Foreword or rebuild the model"
        )
    _require(isinstance(header["settings"], dict) and len(header["nested"]) < MAX_ORDER)
    _require(not any(header["nested"][:1]))
    _require(all(isinstance(t, str) for t in header["settings"].get("skipped_tokens", ())))
    return header


def _read_model(archive: _Archive, header: dict[str, Any]) -> NgramModel:
    # Inflating releases the GIL, so the orders unpack side by side.
    with ThreadPoolExecutor(MAX_ORDER) as pool:
        nested = header["nested"]
        reading = pool.map(partial(_read_level, archive), range(2, len(nested) + 2), nested)
        unigram = _read_scores(archive, "unigram")
        vocabulary = _read_vocabulary(archive, len(unigram))
        levels = list(reading)
    parents = 1
    for level in levels:
        _require(len(level.context_starts) == parents + 1)
        parents = len(level.context_tokens)
    return NgramModel(vocabulary, unigram, levels, header["settings"])


def _read_vocabulary(archive: _Archive, size: int) -> Vocabulary:
    _require(size <= MAX_VOCABULARY)
    tokens, forms = (
        str(_read(archive, name, "u1").data, "utf-8").split("\n", size)
        for name in ("tokens", "forms")
    )
    offered = _read(archive, "offered", "u1") != 0
    capital_share = _read_scores(archive, "capital_share")
    _require(size == len(tokens) == len(forms) == len(offered) == len(capital_share))
    _require(all(map(operator.lt, tokens, tokens[1:])))
    vocabulary = Vocabulary(tokens, forms, offered, capital_share)
    _require(None not in (vocabulary.find(BOUNDARY), vocabulary.find(UNKNOWN)))
    return vocabulary


def _read_level(archive: _Archive, order: int, nested: bool) -> Level:
    def integers(name: str) -> Unsigned:
        return _read_planes(archive, f"{order}/{name}")

    def starts(name: str, total: int) -> NDArray[np.uint32]:
        counts = integers(name)
        _require(counts.sum(dtype=np.uint64) == total)
        sums = np.zeros(len(counts) + 1, np.uint32)
        sums[1:] = counts
        return np.add.accumulate(sums, out=sums, dtype=np.uint32)

    context_tokens = integers("context_tokens").astype(np.uint32, copy=False)
    successor_gaps = integers("successor_gaps")
    level = Level(
        starts("context_counts", len(context_tokens)),
        context_tokens,
        integers("weight_codes"),
        _read_scores(archive, f"{order}/weight_table", most=MAX_WEIGHT),
        starts("successor_counts", len(successor_gaps)),
        successor_gaps,
        integers("score_codes"),
        _read_scores(archive, f"{order}/score_table"),
        bool(nested),
    )
    _require(len(context_tokens) == len(level.weight_codes) == len(level.successor_starts) - 1)
    _require(len(successor_gaps) == len(level.score_codes))
    _require(_fit(level.weight_codes, level.weight_table))
    _require(_fit(level.score_codes, level.score_table))
    return level


def _fit(codes: Unsigned, table: NDArray[np.float32]) -> bool:
    """An order without n-grams has neither codes nor values."""
    return not len(codes) or int(codes.max()) < len(table)


def _read_scores(archive: _Archive, name: str, most: float = 1) -> NDArray[np.float32]:
    scores = _read(archive, name, "<f4")
    _require(((scores >= 0) & (scores <= most)).all())
    return scores


def _read(archive: _Archive, name: str, dtype: str) -> NDArray[Any]:
    with _opened(archive, name, dtype) as (stream, (length,)):
        return np.frombuffer(stream.read(length * np.dtype(dtype).itemsize), dtype)


def _read_planes(archive: _Archive, name: str) -> Unsigned:
    """Undo `_planes` a piece at a time, so that no second copy is ever held."""
    with _opened(archive, name, "u1") as (stream, (width, length)):
        _require(1 <= width <= 4)
        values: Unsigned = np.empty(length, f"u{4 if width == 3 else width}")
        for byte in range(width):
            for start in range(0, length, _PIECE_BYTES):
                piece = values[start : start + _PIECE_BYTES]
                plane = np.frombuffer(stream.read(len(piece)), np.uint8)
                if byte:
                    # Whole numbers go through the processor's vector units; single bytes do not.
                    piece |= np.multiply(plane, 256**byte, dtype=values.dtype)
                else:
                    piece[:] = plane
    return values


@contextmanager
def _opened(
    archive: _Archive, name: str, dtype: str
) -> Iterator[tuple[IO[bytes] | Inflating, tuple[int, ...]]]:
    """An array's data and its shape, which unlike in `np.load` must fit the member's size."""
    member = archive.getinfo(f"{name}.npy")
    ready = archive.unpacked.pop((member.filename, member.CRC, member.file_size), None)
    with BytesIO(ready) if ready else open_member(archive, member) as stream:
        npy.read_magic(stream)
        shape, fortran_order, found = npy.read_array_header_1_0(stream)
        _require(found == dtype and not fortran_order)
        _require(math.prod(shape) * found.itemsize == member.file_size - stream.tell())
        yield stream, shape


def _planes(values: Unsigned) -> NDArray[np.uint8]:
    """[bytes, N] The low bytes of all values, then the next: like bytes compress well together."""
    width = max(1, (int(values.max(initial=0)).bit_length() + 7) // 8)
    return np.stack([(values >> 8 * byte).astype(np.uint8) for byte in range(width)])


def _utf8(text: str) -> NDArray[np.uint8]:
    return np.frombuffer(text.encode(), np.uint8)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("the arrays do not fit together")
