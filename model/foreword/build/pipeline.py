"""A whole build."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from math import isqrt
from pathlib import Path

from foreword.build.arpa_import import import_arpa
from foreword.build.cleaning import foreign_letter, lot, piece_tokens
from foreword.build.compiling import compile_model
from foreword.build.corpus_counts import BYTES_PER_ROW, NoWordsError, count_corpus, tokenize_corpus
from foreword.build.lambdas import fit_lambdas
from foreword.build.settings import BuildSettings, Resources
from foreword.build.shards import text_size
from foreword.build.sources import Sources, find_sources
from foreword.build.workers import start_workers
from foreword.errors import ForewordError
from foreword.ngrams.model import NgramModel
from foreword.text.marks import BREAK_MARK
from foreword.text.tokens import fold, split_pieces

_FITTING_SHARE = 0.1
_FITTING_BYTES = 500_000


def build_model(
    paths: Sequence[Path] | Sources,
    settings: BuildSettings | None = None,
    resources: Resources | None = None,
) -> NgramModel:
    """A model of the text in the given files and folders, or the model in one ARPA file.

    Beyond a few megabytes of text this starts processes, so a script must call it under
    `if __name__ == "__main__":`.
    """
    settings, resources = settings or BuildSettings(), resources or Resources()
    foreign_letter(tuple(settings.scripts))
    sources = paths if isinstance(paths, Sources) else find_sources(paths)
    files = sources.files
    if sources.is_arpa:
        return _imported(files[0], settings)
    if resources.scheduler:
        files = [file.absolute() for file in files]
    with _scratch_folder(resources.scratch) as folder:
        if settings.smoothing == "interpolation" and settings.lambdas is None:
            settings = replace(
                settings, lambdas=_fitted_lambdas(files, settings, resources, folder)
            )
        return _build(files, settings, resources, folder)[0]


def _build(
    files: Sequence[Path],
    settings: BuildSettings,
    resources: Resources,
    folder: Path,
    spare_bytes: int = 0,
) -> tuple[NgramModel, list[str]]:
    """The model, and about `spare_bytes` of paragraphs that were left out of it."""
    text_bytes = sum(map(text_size, files))
    spare = min(_FITTING_SHARE, spare_bytes / max(text_bytes * settings.sample, 1))
    # Heaps' law: the distinct forms grow with about the square root of the text.
    with start_workers(resources, text_bytes, 30 * isqrt(text_bytes)) as workers:
        corpus = tokenize_corpus(files, settings, workers, folder, spare)
    # New processes, because the readers do not give back the memory of their many small strings.
    largest = BYTES_PER_ROW * int(corpus.counts.max())
    with start_workers(resources, text_bytes, corpus.forms, largest) as workers:
        counted = count_corpus(corpus, settings, workers, folder)
        return compile_model(counted, settings, workers), corpus.spared


def _imported(file: Path, settings: BuildSettings) -> NgramModel:
    if replace(settings, bits=None, blocked=(), language=None) != BuildSettings():
        raise ForewordError("an ARPA model takes only --bits, --blocked and --language")
    return import_arpa(file, settings)


def _fitted_lambdas(
    files: Sequence[Path], settings: BuildSettings, resources: Resources, folder: Path
) -> list[float]:
    """Count the corpus less some of its paragraphs, and fit to those."""
    trial = replace(settings, smoothing="stupid-backoff")
    try:
        frequencies, spared = _build(files, trial, resources, folder, _FITTING_BYTES)
    except NoWordsError:
        return [1 / settings.order] * settings.order
    # This shuffles them, into an order that the workers have no say in.
    paragraphs = sorted(spared, key=lambda text: lot(text, "fit", settings))
    pieces = (piece for text in paragraphs for piece in [*split_pieces(text), BREAK_MARK])
    tokens = (fold(token) for piece in pieces for token in piece_tokens(piece, settings))
    return fit_lambdas(frequencies, tokens)


@contextmanager
def _scratch_folder(parent: Path | None) -> Iterator[Path]:
    parent = parent or Path(tempfile.gettempdir())
    try:
        with tempfile.TemporaryDirectory(prefix=".foreword-", dir=parent) as folder:
            yield Path(folder).resolve()
    except OSError as error:
        raise ForewordError(
            f"cannot keep temporary files in {parent}: {error.strerror or error}. "
            "Choose another folder with --scratch"
        ) from error
    except MemoryError as error:
        raise ForewordError("the build ran out of memory: try --memory or --sample") from error
