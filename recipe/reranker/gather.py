"""Make the folder of texts that a list names, from clones of their repositories.

    python3 run.py python recipe/reranker/gather.py CLONES TEXTS [--list FILE]

A repository that CLONES lacks is cloned into it from GitHub.
"""

import argparse
import csv
import html
import io
import re
import subprocess
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from zipfile import ZipFile

_MASC_REPAIRS = [
    # Tags, and one sentence to a line.
    (r"_[^\s_]+(?=\s|$)", ""),
    (r"(?<=\S) *\n(?=\S)", " "),
    # The headers of mail and of short stories, and the marks of quoted mail.
    (r'\Adocno = (?:.*" (?=To :)|.*?id = ".*?")(?:(?:To|Cc) :|\S+@\S+|[ ,])*', ""),
    (r"\d{4}-\d\d-\d\d ?T ?\S+ ?Z|\b(?:ID|Prequels|Sequels) :(?: \d+| ,| none)*", "\n\n"),
    (r"\n\s*\n\s*", "\n\n"),
    (r"(?m)^.* > .* > .*\n", ""),
    # The spaces that were put between tokens.
    (r"(?i) ?(['’]) ?(s|m|d|re|ve|ll|t)\b(?![-'’])", r"\1\2"),
    (r" (n['’]t)\b", r"\1"),
    (r"(?i)\b(can) (not)\b|\b(gon|wan) (na)\b", r"\1\2\3\4"),
    (r'" ([^"\n]*?) "', r'"\1"'),
    (r" ([.,;:!?%)\]”’…])", r"\1"),
    (r"([(\[“‘$]) ", r"\1"),
    (r"(?<=\w-) (?=\w)| +(?=\n)", ""),
]
_TREEBANK_REPAIRS = [
    # Only the sentences stay. A paragraph ends where that is marked, and after a heading.
    (r"(?m)^(?!# text = |# newpar).*\n|^# text = ", ""),
    (r"(?m)^# newpar.*", ""),
    (r"(?<=\w)\n+", "\n\n"),
    (r"(?<=\S)\n(?=\S)", " "),
]
_NOVEL_REPAIRS = [
    (r"\s+", " "),
    (r" ?</(?:p|head|l)>", "\n\n"),
    (r"<[^>]*>", ""),
    (r"(?m)^ +", ""),
]
_REPAIRS = {
    "*!masc_tagged/*": _MASC_REPAIRS,
    "*.conllu*": _TREEBANK_REPAIRS,
    "*.xml#*": _NOVEL_REPAIRS,
    "NTREX-128/*": [(r"\r?\n", "\n\n")],
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("clones", type=Path)
    parser.add_argument("texts", type=Path)
    parser.add_argument(
        "--list", type=Path, default=Path(__file__).with_name("texts.tsv"), metavar="FILE"
    )
    arguments = parser.parse_args()
    listing = arguments.list.read_text("utf-8")
    for row in csv.DictReader(listing.splitlines(), delimiter="\t"):
        clone = arguments.clones / row["repo"]
        if not clone.exists():
            address = f"https://github.com/{row['repo']}"
            subprocess.check_call(["git", "clone", "--bare", "--filter=blob:none", address, clone])
        target = arguments.texts / row["file"]
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text_of(clone, row["commit"], row["path"]), "utf-8")


def text_of(clone: Path, commit: str, source: str) -> str:
    """`source` is a path, `archive!member` for a file in a zip archive, or `path#5-9` for lines."""
    path, _, lines = source.partition("#")
    path, _, member = path.partition("!")
    content = _show(clone, commit, path)
    if lines:
        first, last = map(int, lines.split("-"))
        content = b"".join(content.splitlines(keepends=True)[first - 1 : last])
    text = (ZipFile(io.BytesIO(content)).read(member) if member else content).decode()
    if path.startswith("_articles/es/"):  # Its accents are written as entities.
        text = html.unescape(text)
    for sources, repairs in _REPAIRS.items():
        if fnmatchcase(source, sources):
            for pattern, replacement in repairs:
                text = re.sub(pattern, replacement, text)
    return text


@cache
def _show(clone: Path, commit: str, path: str) -> bytes:
    return subprocess.check_output(["git", "-C", clone, "show", f"{commit}:{path}"])


if __name__ == "__main__":
    main()
