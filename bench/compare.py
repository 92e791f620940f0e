"""Retype the same texts with Foreword and its peers, and compare the keys they save.

    python bench/compare.py TEXTS
    python bench/compare.py TEXTS --engine foreword --engine floor --every 20
    python bench/compare.py TEXTS --engine foreword --options '{"learnFromDocuments": false}'

TEXTS holds one folder per genre. Each genre gets a fresh engine, and has an equal say in the mean.
Foreword and the floor run as real servers over stdio; the peers run in this process.
"""

import argparse
import json
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from editor import FLOOR, SERVE, Server, ServerEngine
from peers import Dictionary, Presage, Words
from tqdm import tqdm

from foreword import ForewordError
from foreword.evaluation import (
    Engine,
    format_table,
    mean_of,
    read_groups,
    retype_with_ghost,
    retype_with_list,
)
from foreword_server.commands.options import positive_number

PEERS = {"words": Words, "dictionary": Dictionary, "presage": Presage}
SERVERS = {
    "foreword": (SERVE, {}),
    "no-learning": (SERVE, {"learnFromDocuments": False}),
    # Accuracy is measured with a budget that never runs out; long_context.py measures timing.
    "long-context": (SERVE, {"longContext": True, "longContextBudgetMs": 600_000}),
    "floor": (FLOOR, {}),
}


def main() -> None:
    arguments = _parse_arguments()
    groups = read_groups([arguments.texts])
    retype = retype_with_ghost if arguments.ghost else retype_with_list
    starters = {name: _starter(name, arguments) for name in arguments.engines}
    results = {}
    for name, start in starters.items():
        results[name] = by_genre = {}
        for genre, texts in groups.items():
            with closing(start()) as engine:
                progress = tqdm(texts, f"{name}: {genre}", leave=False, disable=None)
                by_genre[genre] = retype(engine, progress, arguments.every)
        by_genre["mean"] = mean_of(list(by_genre.values()))
        if not arguments.json:
            print(f"{name}\n{format_table(by_genre)}\n", flush=True)
    if arguments.json:
        print(json.dumps(results))
    elif len(results) > 1:
        print(format_table({name: by_genre["mean"] for name, by_genre in results.items()}, "pipe"))


def _starter(name: str, arguments: argparse.Namespace) -> Callable[[], Engine]:
    if name in SERVERS:
        command, options = SERVERS[name]
        return lambda: ServerEngine(
            Server(command, options | arguments.options), arguments.keep_open
        )
    try:
        PEERS[name]().close()
    except (ImportError, OSError) as error:
        raise ForewordError(f"cannot start {name} ({error}): see bench/README.md") from error
    return PEERS[name]


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("texts", type=Path)
    add(
        "--engine",
        action="append",
        dest="engines",
        choices=[*PEERS, *SERVERS],
        help="repeat it for several (default: the peers and foreword)",
    )
    add("--ghost", action="store_true", help="measure ghost text, which only Foreword has")
    add("--every", type=positive_number, default=1, help="score every Nth word, or line if --ghost")
    add("--keep-open", action="store_true", help="leave a genre's earlier documents open")
    add("--options", type=json.loads, default={}, help="the servers' settings, as JSON")
    add("--json", action="store_true")
    arguments = parser.parse_args()
    arguments.engines = arguments.engines or [*([] if arguments.ghost else PEERS), "foreword"]
    if arguments.ghost and {*PEERS, "floor"} & set(arguments.engines):
        parser.error("only Foreword has ghost text")
    return arguments


if __name__ == "__main__":
    try:
        main()
    except ForewordError as error:
        sys.exit(str(error))
