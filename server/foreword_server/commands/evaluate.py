"""`foreword evaluate`: retype texts with each model and count the keys saved."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from tqdm import tqdm

from foreword import ForewordError, Predictor
from foreword.evaluation import (
    Figures,
    Text,
    evaluate,
    format_table,
    mean_of,
    prose_words,
    read_groups,
)
from foreword.ngrams.mixture import DEFAULT, Mixture
from foreword_server.commands.options import add_prediction_options, positive_number


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        type=Path,
        nargs="+",
        metavar="TEXTS",
        help="files or folders that the models were not built from; each subfolder gets a row",
    )
    add_prediction_options(parser, "repeat it to compare several")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--ghost", action="store_true", help="measure ghost text within words, not the list")
    instead("--flow", action="store_true", help="measure ghost text at every key, gaps included")
    instead("--revise", action="store_true", help="measure words put back into finished text")
    add(
        "--every",
        type=positive_number,
        default=1,
        metavar="N",
        help="score every Nth word only, or with --ghost or --flow every Nth line",
    )
    add("--json", action="store_true", help="print JSON")


def run(arguments: Namespace) -> None:
    groups = _groups_with_prose(arguments.paths)
    # All are loaded first, so that a mistyped name does not come to light after a long run.
    models = {name: Mixture([name]) for name in arguments.models or [DEFAULT]}
    results = {name: _measure(name, model, groups, arguments) for name, model in models.items()}
    means = {name: mean_of(list(by_group.values())) for name, by_group in results.items()}
    if arguments.json:
        rows = [{"model": name, **means[name], "groups": results[name]} for name in models]
        print(json.dumps(rows, ensure_ascii=False))
    elif len(groups) == 1:
        print(format_table(means))
    else:
        rows_by_group = {
            f"{name}: {group}": results[name][group] for group in groups for name in models
        }
        print(format_table(rows_by_group | {f"mean of {name}": means[name] for name in models}))


def _groups_with_prose(paths: list[Path]) -> dict[str, list[Text]]:
    groups = {
        name: texts
        for name, texts in read_groups(paths).items()
        if any(any(prose_words(text)) for text in texts)
    }
    if not groups:
        raise ForewordError(f"found no words of prose in {', '.join(map(str, paths))}")
    return groups


def _measure(
    name: str, model: Mixture, groups: dict[str, list[Text]], arguments: Namespace
) -> dict[str, Figures]:
    predictor = Predictor(model, learn=not arguments.no_learn, downloaded=False)
    results = {}
    with _long_context(predictor, arguments) if arguments.long_context else nullcontext():
        for group, texts in groups.items():
            with tqdm(texts, f"{name}: {group}", unit="text", leave=False, disable=None) as bar:
                results[group] = evaluate(
                    predictor,
                    bar,
                    ghost=arguments.ghost,
                    flow=arguments.flow,
                    revising=arguments.revise,
                    every=arguments.every,
                )
    return results


@contextmanager
def _long_context(predictor: Predictor, arguments: Namespace) -> Iterator[None]:
    """Figures that went on without the neural model would be taken for its own, so that fails."""
    failures: SimpleQueue[str] = SimpleQueue()

    def check() -> None:
        if not predictor.long_context.is_answering():
            with suppress(Empty):
                raise ForewordError(failures.get(timeout=5))
            raise ForewordError("the long-context model does not answer")

    predictor.long_context.start(arguments.long_context_model, failures.put)
    try:
        check()
        yield
        check()
    finally:
        predictor.long_context.stop()
