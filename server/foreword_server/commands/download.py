"""`foreword download`: add a language, or fetch and prepare the long-context model."""

import argparse
import re
from pathlib import Path

from tabulate import tabulate

from foreword.errors import ForewordError
from foreword.languages import DOWNLOADABLE, ENGLISH, LANGUAGES, Language, language_of
from foreword.neural import DEFAULT_MODEL
from foreword.neural.extra import importing_extra
from foreword.neural.store import what_is_missing
from foreword.ngrams.repertoire import is_downloaded

_CODE = re.compile(r"([a-z]{2})(?:[-_][a-z]{2})?", re.IGNORECASE)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names",
        nargs="*",
        metavar="LANGUAGE_OR_MODEL",
        help=f"a language ({', '.join(language.code for language in DOWNLOADABLE)}); a SmolLM2 "
        "model's name on the Hugging Face Hub, such as SmolLM2-360M; or a folder with its "
        f"safetensors weights (default: {DEFAULT_MODEL})",
    )
    parser.add_argument("--list", action="store_true", help="show what is there, and fetch nothing")


def run(arguments: argparse.Namespace) -> None:
    if arguments.list:
        print(_listing())
        return
    named = {name: _language_named(name) for name in arguments.names or [DEFAULT_MODEL]}
    if languages := [language for language in named.values() if language]:
        from foreword.build.small_model import CREDIT, download_language

        for language in languages:
            print(f"{language.name} is ready in {download_language(language)}")
        print(CREDIT)
    for model in (name for name in named if not named[name]):
        with importing_extra():
            from foreword.neural.download import download
        print(f"{model} is ready in {download(model)}")


def _language_named(name: str) -> Language | None:
    """By `de`, `de-AT` or `German`. None for a neural model."""
    by_name = {language.name.lower(): language for language in LANGUAGES.values()}
    code = _CODE.fullmatch(name)
    # A model's name on the Hub has a digit or a slash.
    if not code and (not name.isalpha() or Path(name).is_dir()):
        return None
    language = by_name.get(name.lower()) or language_of(code[1].lower() if code else name)
    if language is ENGLISH:
        raise ForewordError("English comes with Foreword, and needs no download")
    return language


def _listing() -> str:
    rows = [(o.code, o.name, "not " * (not is_downloaded(o)) + "downloaded") for o in DOWNLOADABLE]
    long_context = what_is_missing(DEFAULT_MODEL) or "downloaded"
    return f"{tabulate(rows, tablefmt='plain')}\nLong context ({DEFAULT_MODEL}): {long_context}"
