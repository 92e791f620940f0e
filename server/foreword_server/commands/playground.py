"""`foreword playground`: try suggestions on a local web page."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing, suppress

from foreword import Predictor
from foreword.ngrams.file import load_model
from foreword.ngrams.mixture import DEFAULT, model_path
from foreword_server.commands.options import (
    add_prediction_options,
    make_predictor,
    use_word_lists,
    word_lists,
)
from foreword_server.playground.api import Api
from foreword_server.playground.web import Playground


def add_arguments(parser: ArgumentParser) -> None:
    add_prediction_options(parser, "repeat it to choose among several on the page")
    parser.add_argument("--port", type=_port, default=0, help="on 127.0.0.1 (default: a free one)")


def run(arguments: Namespace) -> None:
    models = {name: model_path(name) for name in arguments.models or [DEFAULT]}
    # A bad name is reported now, and not once the model is chosen. The first is loaded below.
    for path in list(models.values())[1:]:
        load_model(path)

    def predictor_for(name: str) -> Predictor:
        predictor = make_predictor(arguments, [name])
        use_word_lists(predictor)
        return predictor

    with (
        closing(Api(models, predictor_for, word_lists().blocked)) as api,
        Playground(api, arguments.port) as playground,
        suppress(KeyboardInterrupt),
    ):
        print(f"The playground is at {playground.url} (Ctrl-C stops it)", flush=True)
        playground.serve_forever()


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
