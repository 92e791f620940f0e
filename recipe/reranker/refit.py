"""Fit the reranker anew to a folder of texts. It needs no GPU.

    python3 run.py uv run --group fit recipe/reranker/refit.py TEXTS [--long-context | --shared]

Each folder in TEXTS is a genre, or for --shared may be named after a language, such as `de`. Use
nothing from the n-gram model's corpus, or the reranker would learn to trust that model too much.
"""

import argparse
import sys
from pathlib import Path

import numpy as np
from fitting import Layers, fit, mean_losses
from samples import Sample, Sampler

from foreword.build.small_model import download_language
from foreword.errors import ForewordError
from foreword.evaluation import read_groups
from foreword.files.atomic import replacing
from foreword.languages import ENGLISH, FOLDER, LANGUAGES
from foreword.neural import DEFAULT_MODEL
from foreword.neural.download import download
from foreword.ngrams.mixture import DEFAULT, Mixture
from foreword.ranking.reranker import Reranker

HELD_OUT = slice(4, None, 10)
"""The texts of each genre that are only measured on."""
LONG_CONTEXT_STEP = 4
"""The neural model is slow, so it gets only one text in so many."""


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("texts", type=Path, metavar="TEXTS")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--long-context", action="store_true", help="fit the neural model's one")
    add("--shared", action="store_true", help="fit the one for models without English's vectors")
    parser.add_argument("-o", "--output", type=Path, help="default: replace the bundled file")
    arguments = parser.parse_args()
    name = "reranker-long-context.npz" if arguments.long_context else "reranker.npz"
    bundled = (FOLDER if arguments.shared else ENGLISH.folder) / name

    # Opened first, so that a bad path does not show only after minutes of work.
    with replacing(output := arguments.output or bundled) as file:
        training, held_out = collect(
            arguments.texts, long_context=arguments.long_context, shared=arguments.shared
        )
        names, layers = training[0].names, fit(training)
        if held_out:
            report("new", layers, held_out)
            if old := comparable_layers(bundled, names):
                report("bundled", old, held_out)
        np.savez(file, *map(np.column_stack, layers), features=names)
    print(f"Fitted to {len(training):,} shortlists, and wrote {output}")


def collect(folder: Path, *, long_context: bool, shared: bool) -> tuple[list[Sample], list[Sample]]:
    """The samples to fit to, and those held out."""
    genres = read_groups([folder])
    if long_context:
        download(DEFAULT_MODEL)
    training, held_out, step = [], [], LONG_CONTEXT_STEP if long_context else 1
    for genre, texts in genres.items():
        language = LANGUAGES.get(genre, ENGLISH) if shared else ENGLISH
        models = Mixture(DEFAULT if language is ENGLISH else download_language(language), language)
        sampler = Sampler(models, vectors=not shared, long_context=long_context)
        unseen = texts[HELD_OUT]
        del texts[HELD_OUT]
        training += sampler.of_genre(genre, texts[::step])
        held_out += sampler.of_genre(f"{genre}, held out", unseen[::step])
    if not training:
        raise ForewordError(f"{folder} has no prose to fit to")
    return training, held_out


def comparable_layers(path: Path, names: tuple[str, ...]) -> Layers | None:
    """With their columns in the order of `names`, unless they were fitted to other features."""
    if not path.exists() or set((old := Reranker.load(path)).features) != set(names):
        return None
    (weights, bias), *others = old.layers
    return [(weights[:, list(map(old.features.index, names))], bias), *others]


def report(label: str, layers: Layers, held_out: list[Sample]) -> None:
    word, case = mean_losses(layers, held_out)
    print(f"Held-out loss of the {label} weights: {word:.4f} on the word, {case:.4f} on its case")


if __name__ == "__main__":
    try:
        main()
    except ForewordError as error:
        sys.exit(str(error))
