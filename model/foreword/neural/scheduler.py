"""Decide what the network reads next, so that the newest request is answered soonest."""

from collections.abc import Iterator
from contextlib import suppress
from threading import Condition

from foreword.neural.messages import Answer, Mailbox, Request
from foreword.neural.network import InterruptedRunError, Network
from foreword.neural.tokenizer import Tokenizer
from foreword.neural.window import Window

# About as many tokens as can be read between a key and its suggestions.
_QUICK = 16
_SHORT = 96


class Scheduler:
    """After a jump, a short window answers while the long one catches up between keys."""

    def __init__(self, network: Network, tokenizer: Tokenizer) -> None:
        self._network, self._tokenizer = network, tokenizer
        self._long = Window(network)
        self._short = Window(network, _SHORT, _QUICK)
        self._changed = Condition()
        self._mailbox = Mailbox(self._changed)
        self._text: str | None = None
        """The text in hand, or else the last one finished."""
        self._is_awaited = False
        self._is_answered = False

    def submit(self, request: Request) -> None:
        """Called from another thread than `answers`."""
        with self._changed:
            if request.text == self._text and not self._network.interrupted:
                # Its answer is on the way, or has arrived.
                self._is_awaited |= request.is_awaited
                return
            self._mailbox.put(request)
            if request.is_awaited or self._is_answered or not self._is_awaited:
                self._network.interrupted = True

    def answers(self) -> Iterator[Answer]:
        """Never ends, and sleeps while there is no request."""
        while True:
            with self._changed:
                request = self._mailbox.take()
                self._text, self._is_awaited = request.text, request.is_awaited
                self._is_answered = self._network.interrupted = False
            with suppress(InterruptedRunError):
                yield from self._answers_to(request)

    def _answers_to(self, request: Request) -> Iterator[Answer]:
        tokens = self._tokenizer.context(request.text)
        if not request.is_patient and self._long.n_unread(tokens) > _QUICK:
            answer = Answer(request.text, self._short.predict(tokens), is_final=False)
            with self._changed:
                self._is_answered = True
                self._network.interrupted = not self._mailbox.is_empty()
            yield answer
        yield Answer(request.text, self._long.predict(tokens), is_final=True)
