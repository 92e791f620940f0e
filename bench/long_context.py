"""Type at eight keys a second with `longContext` on, and see how often the neural model is in time.

    python bench/long_context.py [--keys 800] [--text FILE]

It needs `foreword download`. Requests that ask no model, as after a full stop, do not count.
neural     per cent answered with the neural model, which the server awaits for its budget at most
in_budget  per cent for which that holds and the whole round trip is within the budget too
at_start   `neural`, for the requests before a word's first letter alone
added_mb   peak resident memory of all processes, over that of the same typing without the model
idle_cpu   per cent of a core used in a pause after the typing
"""

import argparse
import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from editor import Buffer, Server
from sample_text import TextWriter
from timing import MB, Ask, paragraph_start, percentile, type_keys
from tqdm import tqdm
from watched_server import NEURAL, SILENT

from foreword.evaluation import Figures, format_table
from foreword.files.decoding import read_text
from foreword_server.commands.options import positive_number
from foreword_server.lsp.settings import parse_settings

KEYS_A_SECOND = 8
CASES = ("new", "middle", "ghost")

_WATCHED = [sys.executable, str(Path(__file__).with_name("watched_server.py"))]


def measure(text: str, keys: str, ask: Ask, options: dict[str, Any]) -> Figures:
    with Server(options=options) as server:
        list(type_keys(_open_in_the_middle(server, text), keys, ask))
        server.wait_until_idle()
        plain_mb = server.resident_mb()
    with TemporaryDirectory() as folder:
        log = Path(folder, "answers")
        with Server([*_WATCHED, str(log)], options | {"longContext": True}) as server:
            ready = _seconds_until_ready(server, log)
            buffer = _open_in_the_middle(server, text)
            n_earlier, waits, peak_mb = log.stat().st_size, [], 0.0
            for wait in tqdm(_paced(buffer, keys, ask), total=len(keys), leave=False, disable=None):
                waits.append(wait)
                if len(waits) % KEYS_A_SECOND == 1:
                    peak_mb = max(peak_mb, server.resident_mb())
            idle_cpu = _idle_cpu(server)
        marks = [bytes([mark]) for mark in log.read_bytes()[n_earlier:]]
    answers = [
        (mark == NEURAL, wait, key)
        for mark, wait, key in zip(marks, waits, keys, strict=True)
        if mark != SILENT
    ]
    budget = parse_settings(options)[0].long_context_budget_ms
    return {
        "neural": 100 * fmean(is_neural for is_neural, _, _ in answers),
        "in_budget": 100 * fmean(is_neural and wait <= budget for is_neural, wait, _ in answers),
        "at_start": 100 * fmean(is_neural for is_neural, _, key in answers if key.isspace()),
        "p50_ms": percentile([wait for _, wait, _ in answers], 50),
        "p99_ms": percentile([wait for _, wait, _ in answers], 99),
        "added_mb": peak_mb - plain_mb,
        "idle_cpu": idle_cpu,
        "ready_s": ready,
        "requests": len(answers),
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--keys", type=positive_number, default=800, help="per case (%(default)s)")
    add("--text", type=Path, help="type from this file's middle (default: generated prose)")
    add("--case", action="append", choices=CASES, help="repeat it for several (default: all)")
    add("--seed", type=int, default=0, help="for the generated texts")
    add("--options", type=json.loads, default={}, help="the server's other settings, as JSON")
    arguments = parser.parse_args()
    if arguments.keys < 40:
        parser.error("--keys must be 40 or more")
    writer = TextWriter(arguments.seed)
    long, keys = writer.markdown(MB), writer.prose(arguments.keys)
    if arguments.text:
        text = read_text(arguments.text).replace("\r\n", "\n")
        keys = text[paragraph_start(text, len(text) // 2) :][: arguments.keys]
        if len(keys) < arguments.keys:
            parser.error(f"{arguments.text} has too little prose for {arguments.keys} keys")
    cases = {
        "new": ("list, new document", "", Buffer.completions),
        "middle": ("list, middle of 1 MB", long, Buffer.completions),
        "ghost": ("ghost, middle of 1 MB", long, Buffer.ghosts),
    }
    chosen = [cases[name] for name in arguments.case or CASES]
    rows = {name: measure(text, keys, ask, arguments.options) for name, text, ask in chosen}
    print(format_table(rows, "pipe"))


def _open_in_the_middle(server: Server, text: str) -> Buffer:
    """Typing starts at once, with the neural model yet to read any of the document."""
    buffer = server.open(text, at=paragraph_start(text, len(text) // 2))
    buffer.make_room("\n\n")
    return buffer


def _seconds_until_ready(server: Server, log: Path) -> float:
    buffer = server.open("Thank ", at=6)
    while not buffer.completions() or not log.read_bytes().endswith(NEURAL):
        if time.perf_counter() - server.spawned > 120:
            raise SystemExit("the neural model gave no answer within two minutes")
        time.sleep(0.05)
    buffer.close()
    return time.perf_counter() - server.spawned


def _paced(buffer: Buffer, keys: str, ask: Ask) -> Iterator[float]:
    started = time.perf_counter()
    for n_typed, wait in enumerate(type_keys(buffer, keys, ask), 1):
        yield wait
        time.sleep(max(started + n_typed / KEYS_A_SECOND - time.perf_counter(), 0))


def _idle_cpu(server: Server) -> float:
    time.sleep(3)
    before = server.cpu_seconds()
    time.sleep(2)
    return 100 * (server.cpu_seconds() - before) / 2


if __name__ == "__main__":
    main()
