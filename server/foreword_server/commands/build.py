"""`foreword build`: a model from your own texts."""

import argparse
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

from humanfriendly import InvalidSize, format_size, parse_size
from tqdm import tqdm

from foreword.build import BuildSettings, Resources, build_model
from foreword.build.cleaning import held_out_documents
from foreword.build.outputs import check_model_output, save_if_it_opens
from foreword.build.settings import SMOOTHINGS
from foreword.build.sources import Sources, find_sources
from foreword.errors import ForewordError
from foreword.ngrams.model import NgramModel

# Enough for figures within about half a point, in well under a minute.
_HELD_OUT_DOCUMENTS = 2000
_HELD_OUT_WORDS = 20_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        type=Path,
        nargs="+",
        metavar="FILE_OR_FOLDER",
        help="text, Markdown or JSON Lines, plain or gz, bz2 or xz; or one ARPA model to import",
    )
    add("-o", "--output", type=Path, required=True, metavar="MODEL.npz", help="the file to write")
    add("--language", metavar="CODE", help="such as de: use it in the place of a downloaded one")

    add = parser.add_argument_group("estimation").add_argument
    add("--order", type=int, metavar="N", help="the longest n-gram, from 1 to 5 (default 5)")
    add("--smoothing", choices=SMOOTHINGS, help=f"the estimator (default {SMOOTHINGS[0]})")
    add("--lambdas", type=shares, metavar="L1,L2,...", help="for interpolation (default: fitted)")
    add("--weight", type=weight, action="append", metavar="PATH=W", help="count a source W times")

    add = parser.add_argument_group("cleaning").add_argument
    add("--lines", action=argparse.BooleanOptionalAction, help="a text file has a document a line")
    add("--public", action="store_true", help="the corpus holds no secrets: keep talk of passwords")
    add("--script", dest="scripts", type=names, metavar="Latin,...", help="drop lines in others")
    add("--social", action="store_true", help="keep hashtags and simple smileys as words")
    add("--drop-articles", action="store_true", help="leave out a, an and the")
    add("--articles", type=names, metavar="le,la,...", help="leave out these articles instead")
    add("--blocked", type=Path, action="append", metavar="LIST", help="words never to offer")
    add("--reference", type=Path, action="append", metavar="LIST", help="words known to be real")
    add("--sample", type=float, metavar="SHARE", help="count this share of the paragraphs")
    add("--holdout", type=float, metavar="SHARE", help="evaluate on this share of the documents")
    add("--seed", type=int, metavar="N", help="for --sample and --holdout (default 0)")

    add = parser.add_argument_group("size").add_argument
    add("--min-counts", type=counts, metavar="C1,C2,...", help="per order (default: by the corpus)")
    add("--max-successors", type=int, metavar="N", help="keep this many words per context")
    add("--max-size", type=size, metavar="8MB", help="keep what predicts best within a file size")
    add("--bits", type=int, metavar="N", help="per score, from 4 to 16")

    add = parser.add_argument_group("resources").add_argument
    add("--workers", type=int, metavar="N", help="processes (default: one per core)")
    add("--memory", type=size, metavar="1GB", help="a cap for all processes together")
    add("--scratch", type=Path, metavar="FOLDER", help="for temporary files (default: the model's)")
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster that shares these files")
    add("-q", "--quiet", action="store_true", help="show neither progress nor the report")


def run(arguments: argparse.Namespace) -> None:
    started = time.monotonic()
    output: Path = arguments.output
    check_model_output(output)
    given = vars(arguments) | {
        "weights": dict(arguments.weight or ()),
        "drop_articles": arguments.drop_articles or bool(arguments.articles),
        # The system's temporary folder is often held in memory.
        "scratch": arguments.scratch or output.parent,
        "progress": not arguments.quiet,
    }
    settings = BuildSettings(**_options_of(BuildSettings, given))
    resources = Resources(**_options_of(Resources, given))
    try:
        with _stopping_tidily():
            sources = find_sources(arguments.paths)
            model = build_model(sources, settings, resources)
            save_if_it_opens(model, output)
    except KeyboardInterrupt:
        print(f"foreword: interrupted, so {output} was not written", file=sys.stderr)
        sys.exit(130)
    if not arguments.quiet:
        _report(model, sources, output, time.monotonic() - started)
    if settings.holdout:
        _evaluate_held_out(model, output, sources.files, settings)


# argparse names these functions in its message about a bad value.
def size(text: str) -> int:
    try:
        return int(parse_size(text))
    except InvalidSize as error:
        raise ValueError(text) from error


def names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def counts(text: str) -> list[int]:
    return [int(count) for count in names(text)]


def shares(text: str) -> list[float]:
    return [float(share) for share in names(text)]


def weight(text: str) -> tuple[Path, float]:
    path, value = text.rsplit("=", 1)
    return Path(path), float(value)


def _options_of(kind: type[BuildSettings | Resources], given: dict[str, Any]) -> dict[str, Any]:
    return {f.name: given[f.name] for f in fields(kind) if given.get(f.name) is not None}


@contextmanager
def _stopping_tidily() -> Iterator[None]:
    """A polite kill or a closed terminal stops the block as Ctrl-C does, except under nohup."""

    def stop(*_: object) -> None:
        # A terminal and its shell each send a hang-up, and the second must not cut tidying short.
        # With SIG_IGN, Python would report one that is already on its way as a race.
        for number in previous:
            signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    numbers = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
    previous = {n: signal.getsignal(n) for n in numbers if signal.getsignal(n) != signal.SIG_IGN}
    try:
        for number in previous:
            signal.signal(number, stop)
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def _report(model: NgramModel, sources: Sources, output: Path, seconds: float) -> None:
    facts = model.settings
    if "words" in facts:
        print(
            "Read",
            ", ".join(f"{n}: {facts[n]:,}" for n in ("files", "documents", "lines", "words")),
        )
    for line in sources.describe_skipped():
        print("Skipped", line)
    for reason, count in facts.get("dropped", {}).items():
        examples = ", ".join(facts.get("dropped_examples", {}).get(reason, ()))
        print(f"Dropped {reason}: {count:,}" + (f" ({examples})" if examples else ""))
    if facts.get("lambdas"):
        print("Lambdas:", ",".join(f"{share:.4f}" for share in facts["lambdas"]))
    orders = ", ".join(f"{count:,} {n}-grams" for n, count in enumerate(model.ngram_counts, 1))
    print(f"Wrote {output} in {seconds:.1f} s: {format_size(output.stat().st_size)}, {orders}")


def _evaluate_held_out(
    model: NgramModel, output: Path, paths: list[Path], settings: BuildSettings
) -> None:
    # Imported late, because most builds evaluate nothing.
    from foreword import Predictor
    from foreword.evaluation import Text, evaluate, format_table

    texts, words = [], 0
    for prose in held_out_documents(paths, settings, _HELD_OUT_DOCUMENTS):
        if words < _HELD_OUT_WORDS:
            texts.append(Text(prose))
            words += len(prose.split())
    if not texts:
        raise ForewordError(
            f"{output} was written, but no document was held out: try more files or another --seed"
        )
    with tqdm(texts, "Evaluating", leave=False, disable=None) as bar:
        figures = evaluate(Predictor([model], learn=False, downloaded=False), bar)
    print(f"\nOn {len(texts):,} held-out documents, learning nothing from them:")
    print(format_table({output.name: figures}))
