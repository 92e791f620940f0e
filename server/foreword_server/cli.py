"""The `foreword` command."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from foreword import __version__
from foreword.errors import ForewordError

COMMANDS = {
    "suggest": "print the likeliest next words for a text",
    "serve": "run the language server over stdio",
    "playground": "try suggestions on a local web page",
    "build": "build a model from your own texts",
    "inspect": "show what a model holds",
    "evaluate": "measure and compare models on texts",
    "export": "write a model in ARPA format",
    "download": "add a language, or fetch the long-context model",
}
_IS_WINDOWS = sys.platform == "win32"


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    # Foreword's matrices are tiny: BLAS threads would only slow start-up and spin when idle.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Pipes on Windows default to a code page that lacks most of the world's letters.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        arguments = _parser(words[0] if words else "").parse_args(words)
        arguments.run(arguments)
        sys.stdout.flush()
    except ForewordError as error:
        sys.exit(f"foreword: {error}")
    except KeyboardInterrupt:
        print("foreword: interrupted", file=sys.stderr)
        sys.exit(130)
    except OSError as error:
        if error.filename is not None:
            sys.exit(f"foreword: cannot use {error.filename}: {error.strerror}")
        # If it was the output that failed, the flush at exit must not fail again.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not _is_closed_pipe(error):
            sys.exit(f"foreword: {error.strerror or error}")


def _is_closed_pipe(error: OSError) -> bool:
    """Whether the reader has what it wanted, as with `| head`. Windows reports that as EINVAL."""
    return isinstance(error, BrokenPipeError) or (_IS_WINDOWS and error.errno == errno.EINVAL)


def _parser(chosen: str) -> argparse.ArgumentParser:
    """Only the chosen command is imported, so that none pays for another's libraries."""
    parser = argparse.ArgumentParser(
        prog="foreword", description="Predict the next word of prose, offline."
    )
    parser.add_argument("--version", action="version", version=f"foreword {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"Foreword: {summary}.")
        if name == chosen:
            module = import_module(f"foreword_server.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
