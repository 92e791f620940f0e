"""What the client and its worker process send each other, pickled, over their own pipes."""

import pickle
from pathlib import Path
from threading import Condition
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

WORD_SEPARATOR = "\0"

DEPTH = 4
"""So many of each word's tokens are told apart."""
END = -1
"""Stands for each token that a shorter word lacks."""

Key = tuple[int, ...]


class Start(NamedTuple):
    model: str
    words: str
    """Joined, because pickling so many strings is slow and leaves the sender larger."""


class Ready(NamedTuple):
    folder: Path
    spellings: NDArray[np.int32]
    joining_tokens: NDArray[np.intp]


class Failure(NamedTuple):
    message: str


class Request(NamedTuple):
    tokens: Key
    n_answers: int = 1
    """So many of the last tokens each get an answer."""
    draft: Key = ()
    """A guess at the next tokens. They get answers too, at little more cost than one pass."""
    is_awaited: bool = False
    """Someone waits for the answer, so it comes before any guess at what will be asked."""
    is_patient: bool = False
    """There is time to read the whole window."""


class Answer(NamedTuple):
    tokens: Key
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

    def take(self, timeout: float | None = None) -> Request:
        with self._changed:
            if not self._changed.wait_for(lambda: self._requests, timeout):
                raise TimeoutError
            return self._requests.pop(0)


def send(pipe: IO[bytes], message: Start | Ready | Failure | Request | Answer) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()
