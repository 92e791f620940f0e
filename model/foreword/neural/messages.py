"""What the client and its worker process send each other, pickled, over their own pipes."""

import pickle
from pathlib import Path
from threading import Condition
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

WORD_SEPARATOR = "\0"


class Start(NamedTuple):
    model: str
    words: str
    """Joined, because pickling so many strings is slow and leaves the sender larger."""


class Ready(NamedTuple):
    folder: Path
    first_tokens: NDArray[np.int32]


class Failure(NamedTuple):
    message: str


class Request(NamedTuple):
    text: str
    is_awaited: bool = False
    """Someone waits for the answer, so it comes before any guess at what will be asked."""
    is_patient: bool = False
    """There is time to read the whole window."""


class Answer(NamedTuple):
    text: str
    log_probabilities: NDArray[np.float32]
    is_final: bool
    """False for an answer from the last few words, which a better one follows."""


class Mailbox:
    """Requests that wait their turn. A newer one replaces a stale one, so there is no backlog."""

    def __init__(self, changed: Condition) -> None:
        self._changed = changed
        self._requests: list[Request] = []

    def put(self, request: Request) -> None:
        with self._changed:
            ahead = [old for old in self._requests if old.is_awaited and not request.is_awaited]
            self._requests = [*ahead, request]
            self._changed.notify_all()

    def is_empty(self) -> bool:
        return not self._requests

    def take(self) -> Request:
        with self._changed:
            self._changed.wait_for(lambda: self._requests)
            return self._requests.pop(0)


def send(pipe: IO[bytes], message: Start | Ready | Failure | Request | Answer) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()
