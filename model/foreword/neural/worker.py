"""The process that runs the network for a `LongContext`. It ends when its input closes."""

import os
import pickle
import signal
import sys
from contextlib import suppress
from threading import Thread
from typing import IO, TYPE_CHECKING

from foreword.errors import ForewordError
from foreword.neural import store
from foreword.neural.extra import importing_extra
from foreword.neural.messages import WORD_SEPARATOR, Failure, Ready, send

if TYPE_CHECKING:
    from foreword.neural.scheduler import Scheduler


def main() -> None:
    # Ctrl-C in a terminal reaches this process too, but stopping is for its parent to decide.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever a library prints must not land among the messages.
    outbox = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # The reading thread could hold `sys.stdin`'s lock when the interpreter wants it to exit.
    inbox = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    try:
        scheduler = _start(inbox, outbox)
    except ForewordError as error:
        send(outbox, Failure(str(error)))
    else:
        Thread(target=_receive, args=(inbox, scheduler), daemon=True).start()
        for answer in scheduler.answers():
            send(outbox, answer)


def _start(inbox: IO[bytes], outbox: IO[bytes]) -> "Scheduler":
    model, words = pickle.load(inbox)
    with importing_extra():
        from foreword.neural.network import Network
        from foreword.neural.scheduler import Scheduler
        from foreword.neural.tokenizer import Tokenizer

    folder = store.verified_folder(model)
    tokenizer = Tokenizer(folder)
    spellings = tokenizer.spellings(words.split(WORD_SEPARATOR) if words else [])
    scheduler = Scheduler(Network(folder))
    send(outbox, Ready(folder, spellings, tokenizer.joining_tokens()))
    return scheduler


def _receive(inbox: IO[bytes], scheduler: "Scheduler") -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            scheduler.submit(pickle.load(inbox))
    # The system closes the pipe however the parent ends. There is nothing to save.
    os._exit(0)


if __name__ == "__main__":
    main()
