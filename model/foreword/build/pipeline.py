"""A whole build."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from foreword.build.cleaning import foreign_letter
from foreword.build.compiling import compile_model
from foreword.build.corpus import find_files
from foreword.build.corpus_counts import count_corpus, tokenize_corpus
from foreword.build.settings import BuildSettings, Resources
from foreword.build.shards import text_size
from foreword.build.workers import start_workers
from foreword.errors import ForewordError
from foreword.ngrams.model import NgramModel


def build_model(
    paths: Sequence[Path], settings: BuildSettings | None = None, resources: Resources | None = None
) -> NgramModel:
    """A model of the text in the given files and folders.

    Beyond a few megabytes of text this starts processes, so a script must call it under
    `if __name__ == "__main__":`.
    """
    settings, resources = settings or BuildSettings(), resources or Resources()
    foreign_letter(tuple(settings.scripts))
    files = find_files(paths)
    with (
        _scratch_folder(resources.scratch) as folder,
        start_workers(resources, sum(map(text_size, files))) as workers,
    ):
        counted = count_corpus(tokenize_corpus(files, settings, workers, folder), workers, folder)
        return compile_model(counted, settings, workers)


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
