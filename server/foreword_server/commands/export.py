"""`foreword export`: a model in ARPA format."""

import argparse
from pathlib import Path

from foreword.build.arpa_export import export_arpa
from foreword.errors import ForewordError
from foreword.ngrams.file import BUNDLED_MODEL, load_model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", nargs="?", default="default", help="a model's file (default: the bundled one)")
    add("-o", "--output", type=Path, required=True, help="a .arpa file, or .arpa.gz, .bz2 or .xz")
    add("--lowercase", action="store_true", help="write london for London")


def run(arguments: argparse.Namespace) -> None:
    path = BUNDLED_MODEL if arguments.model == "default" else Path(arguments.model)
    if arguments.output.resolve() == path.resolve():
        raise ForewordError(f"the export would overwrite the model {path}: choose another -o")
    export_arpa(load_model(path), arguments.output, folded=arguments.lowercase)
