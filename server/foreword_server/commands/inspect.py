"""`foreword inspect`: what a model holds."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from textwrap import indent

from humanfriendly import format_size
from tabulate import tabulate

from foreword.inspection import DEFAULT_TOP, Inspection, inspect_model
from foreword.ngrams.file import load_model
from foreword.ngrams.mixture import DEFAULT, model_path
from foreword_server.commands.options import positive_number, word_lists

_BAR_WIDTH = 36
_EIGHTHS = " ▏▎▍▌▋▊▉"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("model", nargs="?", default=DEFAULT, help="a model's file (default: the bundled one)")
    add("-n", type=positive_number, default=DEFAULT_TOP, help="top n-grams per order (%(default)s)")
    add("--json", action="store_true", help="print JSON")


def run(arguments: Namespace) -> None:
    path = model_path(arguments.model)
    found = inspect_model(load_model(path), path, arguments.n, word_lists().blocked)
    if arguments.json:
        print(json.dumps(asdict(found), ensure_ascii=False))
    else:
        print("\n\n".join(_sections(arguments.model, found)))


def _sections(name: str, found: Inspection) -> Iterator[str]:
    yield f"{name}, {format_size(found.bytes)}\n{found.note}".strip()
    yield _titled("Settings", list(found.described_settings().items()))
    if found.corpus:
        yield _titled("Corpus", [(key, f"{n:,}") for key, n in found.corpus.items()], "right")
    yield tabulate(
        [(order.order, f"{order.ngrams:,}", format_size(order.bytes)) for order in found.orders],
        headers=["Order", "n-grams", "size"],
        colalign=["left", "right", "right"],
        disable_numparse=True,
    )
    for order in found.orders:
        if order.top:
            yield _chart(
                f"Top {order.order}-grams, estimated uses per million words",
                [(n.text, f"{n.per_million:,.0f}", n.per_million) for n in order.top],
            )
    if found.coverage:
        yield _chart(
            "Coverage: the estimated share of text that the likeliest words make up",
            [(f"{c.words:,} words", f"{c.share:.1f}%", c.share) for c in found.coverage],
        )


def _chart(title: str, rows: Sequence[tuple[str, str, float]]) -> str:
    most = max(value for _, _, value in rows) or 1
    return _titled(title, [(label, text, _bar(v / most)) for label, text, v in rows], "right")


def _bar(share: float) -> str:
    whole, eighths = divmod(round(share * _BAR_WIDTH * 8), 8)
    return "█" * whole + _EIGHTHS[eighths]


def _titled(title: str, rows: Sequence[Sequence[str]], align: str = "left") -> str:
    columns = ["left", align] if rows else None
    table = tabulate(rows, tablefmt="plain", colalign=columns, disable_numparse=True)
    return f"{title}\n{indent(table, '  ')}"
