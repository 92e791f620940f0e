"""`foreword download`: fetch and prepare the long-context model."""

import argparse

from foreword.errors import ForewordError
from foreword.neural import DEFAULT_MODEL, MISSING_EXTRA


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "model",
        nargs="?",
        default=DEFAULT_MODEL,
        metavar="MODEL",
        help="a SmolLM2 model's name on the Hugging Face Hub, such as SmolLM2-360M, or a folder "
        "with its safetensors weights (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> None:
    try:
        from foreword.neural.download import download
    except ImportError as error:
        raise ForewordError(MISSING_EXTRA) from error
    print(f"{arguments.model} is ready in {download(arguments.model)}")
