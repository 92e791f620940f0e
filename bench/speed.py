"""Time every feature through LSP, the command line and the library, beside bare pygls.

    python bench/speed.py                   every row
    python bench/speed.py --quick sizes     one part, with fewer keys

It exits with 1 if a row misses its target. Run it on a machine that is doing nothing else.
"""

import argparse
import gc
import json
import sys

import speed_commands
import speed_server
from tabulate import tabulate
from timing import Rig, Row
from tqdm import tqdm

PARTS = {
    part.__name__: part
    for part in (
        speed_server.start,
        speed_server.features,
        speed_server.sizes,
        speed_server.opening,
        speed_server.memory,
        speed_commands.commands,
        speed_commands.library,
    )
}


def main() -> None:
    arguments = _parse_arguments()
    # A collection in this process would be taken for a slow answer.
    gc.disable()
    rows: list[Row] = []
    for name in arguments.parts or PARTS:
        # A part gets the same texts whichever parts ran before it.
        rig = Rig(arguments.quick, arguments.pause / 1000, arguments.seed)
        found = list(tqdm(PARTS[name](rig), name, unit="row", leave=False, disable=None))
        rows += found
        if not arguments.json:
            print(f"{name}: {PARTS[name].__doc__}\n\n{_table(found)}\n", flush=True)
        gc.collect()
    judged = [row.passes for row in rows if row.passes is not None]
    if arguments.json:
        print(json.dumps([row._asdict() | {"passes": row.passes} for row in rows]))
    else:
        print(f"{sum(judged)} of {len(judged)} targets are met.")
    sys.exit(not all(judged))


def _table(rows: list[Row]) -> str:
    headers = ["Case", "Measured", "Against", "Ratio", "Target", ""]
    return tabulate(map(_cells, rows), headers, "pipe", disable_numparse=True)


def _cells(row: Row) -> list[str]:
    def amount(value: float) -> str:
        return f"{value:.{0 if row.unit == 'MB' else 2}f} {row.unit}"

    if row.reference is None:
        return [row.case, amount(row.value), "", "", "", ""]
    return [
        row.case,
        amount(row.value),
        f"{row.against}: {amount(row.reference)}",
        f"{row.value / row.reference:.2f}×",
        f"{row.times:g}×" if row.times else f"+{amount(row.more)}" if row.more else "",
        {True: "pass", False: "FAIL", None: ""}[row.passes],
    ]


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="parts:\n" + "\n".join(f"  {name:10}{part.__doc__}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help="see below (default: all)")
    add("--quick", action="store_true", help="fewer keys, runs, notes and sizes")
    add("--pause", type=float, default=0, metavar="MS", help="between keys in features and sizes")
    add("--seed", type=int, default=0, help="for the generated texts")
    add("--json", action="store_true")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no part is named {unknown.pop()}: choose from {', '.join(PARTS)}")
    return arguments


if __name__ == "__main__":
    main()
