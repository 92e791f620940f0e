"""Keys saved in each of two languages, alone and in files whose paragraphs alternate between them.

    python bench/two_languages.py TEXTS/blog TEXTS/de

The two folders' files are paired in order, and their prose is cut to the same number of paragraphs.
"""

import argparse
import re
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from editor import SERVE, Server, ServerEngine
from tabulate import tabulate

from foreword import Markup
from foreword.evaluation import Text, prose_words, read_groups
from foreword.evaluation.figures import Tally
from foreword.evaluation.typist import pick_from_list
from foreword.text.marks import BREAK_MARK
from foreword.text.sentences import BLANK_LINE

_GAP = re.compile(f"{BLANK_LINE}|{BREAK_MARK}")
_LEAST_WORDS = 10

Paragraph = tuple[str, str]
"""The name of its folder, and its text."""


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", type=Path, nargs=2, metavar="FOLDER")
    folders = parser.parse_args().folders
    pairs = [list(zip(*two, strict=False)) for two in zip(*map(paragraphs, folders), strict=False)]
    mixed = saved([[paragraph for pair in file for paragraph in pair] for file in pairs])
    rows = []
    for side, folder in enumerate(folders):
        alone = saved([[pair[side] for pair in file] for file in pairs])[folder.name]
        for name, own in alone.items():
            among = mixed[folder.name][name]
            rows.append((folder.name, name, own, among, among / own))
    print(tabulate(rows, ["", "", "alone", "alternating", "kept"], "pipe", floatfmt=".2f"))


def paragraphs(folder: Path) -> list[list[Paragraph]]:
    """For each file."""
    texts = [text for group in read_groups([folder]).values() for text in group]
    prose = [_GAP.split(text.markup.read(text.content, None)[0].text) for text in texts]
    return [
        [(folder.name, part.strip()) for part in parts if len(part.split()) >= _LEAST_WORDS]
        for parts in prose
    ]


def saved(files: Sequence[Sequence[Paragraph]]) -> dict[str, dict[str, float]]:
    tallies: dict[str, Tally] = {}
    with closing(ServerEngine(Server(SERVE, {}), False)) as engine:
        for file in files:
            engine.open(Markup.PLAIN)
            content = "".join(f"{text}\n\n" for _, text in file)
            owners = [name for name, text in file for _ in f"{text}\n\n"]
            for span in prose_words(Text(content)):
                pick_from_list(engine, content, span, tallies.setdefault(owners[span[0]], Tally()))
    return {
        name: {key: 100 * tally.counts[key] / tally.counts["keys"] for key in ("saved1", "saved5")}
        for name, tally in tallies.items()
    }


if __name__ == "__main__":
    main()
