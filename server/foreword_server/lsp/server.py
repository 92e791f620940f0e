"""Puts the language server together and runs it."""

import logging
from contextlib import suppress
from functools import partial
from threading import Event
from typing import BinaryIO

from lsprotocol import types
from pygls.io_ import StdoutWriter, run
from pygls.lsp.server import LanguageServer

from foreword import __version__
from foreword.ngrams.file import Unpacked
from foreword_server.lsp.actions import add_actions
from foreword_server.lsp.background import Background
from foreword_server.lsp.completion import add_completion
from foreword_server.lsp.configuration import add_configuration
from foreword_server.lsp.hints import LanguageHints
from foreword_server.lsp.protocol import Protocol, lenient_converter
from foreword_server.lsp.session import Session
from foreword_server.lsp.status import add_status
from foreword_server.lsp.sync import add_sync


def serve(stdin: BinaryIO, stdout: BinaryIO, unpacked: Unpacked) -> None:
    """Answer messages until the editor says `exit` or closes the input."""
    logging.disable()  # pygls logs whole messages, and so the writer's text.
    server = LanguageServer(
        "foreword", __version__, protocol_cls=Protocol, converter_factory=lenient_converter
    )
    protocol = server.protocol
    assert isinstance(protocol, Protocol)
    protocol.set_writer(StdoutWriter(stdout))
    protocol.guard = background = Background()

    def show(kind: types.MessageType, text: str) -> None:
        # VS Code turns `[text](target)` in a message into a link, which can run a command.
        message = f"Foreword: {text}".replace("](", "] (")
        server.window_show_message(types.ShowMessageParams(kind, message))

    def on_unreadable(error: Exception, _: object) -> None:
        protocol.refuse(None, types.ErrorCodes.ParseError, "the message is not valid JSON")

    warn, inform = partial(show, types.MessageType.Warning), partial(show, types.MessageType.Info)
    session = Session(background.lock, warn, unpacked)
    add_configuration(server, session, warn)
    add_sync(server, session, warn)
    add_completion(server, session, protocol, LanguageHints(server, session, inform))
    add_actions(server, session, warn, inform)
    add_status(server, session)
    background.start(session.step)
    # Handlers never wait, so a plain loop will do, and it spares two thread switches a message.
    with suppress(BrokenPipeError):
        run(Event(), stdin, protocol, error_handler=on_unreadable)
