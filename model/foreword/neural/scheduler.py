"""Decide what the network reads next, so that the newest request is answered soonest."""

from collections.abc import Iterator
from contextlib import suppress
from threading import Condition

import numpy as np

from foreword.neural.messages import Answer, Mailbox, Request
from foreword.neural.network import InterruptedRunError, Network
from foreword.neural.window import ContextWindow

# About as many tokens as can be read between a key and its suggestions.
_QUICK = 16
_SHORT = 96


class Scheduler:
    """After a jump, a short window answers while the long one catches up between keys."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._long = ContextWindow(network)
        self._short = ContextWindow(network, _SHORT, _QUICK)
        self._changed = Condition()
        self._mailbox = Mailbox(self._changed)
        self._current: Request | None = None
        """The request in hand, or else the last one finished."""

    def submit(self, request: Request) -> None:
        """Called from another thread than `answers`."""
        with self._changed:
            current = self._current
            is_same = current and current.tokens == request.tokens and not self._network.interrupted
            if current and is_same and current.n_answers >= request.n_answers:
                # Its answer is on the way or has arrived, but may now have to be the full one.
                self._current = request if request.is_patient else current
                return
            self._mailbox.put(request)
            # A guess comes with every key. If it interrupted, a slow machine would finish no chunk.
            if request.is_awaited:
                self._network.interrupted = True

    def answers(self) -> Iterator[Answer]:
        """Never ends, and sleeps while there is no request."""
        while True:
            with self._changed:
                self._current = request = self._mailbox.take()
                self._network.interrupted = False
            with suppress(InterruptedRunError):
                tokens = np.array(request.tokens, np.int32)
                if not request.is_patient and self._long.n_unread(tokens) > _QUICK:
                    yield from _answers(self._short, request._replace(draft=()), is_final=False)
                    self._give_way()
                    while self._long.catch_up(tokens):
                        self._give_way()
                yield from _answers(self._long, request, is_final=True)

    def _give_way(self) -> None:
        """Once there is an answer, improving it matters less than any other request."""
        with self._changed:
            if self._current and not self._current.is_patient:
                self._network.interrupted = not self._mailbox.is_empty()


def _answers(window: ContextWindow, request: Request, *, is_final: bool) -> Iterator[Answer]:
    tokens, first = request.tokens + request.draft, len(request.tokens) - request.n_answers + 1
    predictions = window.predict(np.array(tokens, np.int32), len(tokens) - first + 1)
    for end, log_probabilities in enumerate(predictions, first):
        yield Answer(tokens[:end], log_probabilities, is_final)
