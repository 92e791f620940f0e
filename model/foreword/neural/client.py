"""Ask the neural model what comes next, without ever waiting for longer than one chooses."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import takewhile
from threading import TIMEOUT_MAX, Condition, Thread
from typing import IO, TYPE_CHECKING

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from foreword.errors import ForewordError
from foreword.neural.messages import (
    WORD_SEPARATOR,
    Answer,
    Failure,
    Key,
    Mailbox,
    Ready,
    Request,
    Start,
    send,
)
from foreword.neural.next_tokens import NextTokens

if TYPE_CHECKING:
    from foreword.neural.tokenizer import Tokenizer

__all__ = ["LongContext", "NextTokens"]

PATIENT_SECONDS = 1.0
"""From this timeout on, `next_tokens` waits for start-up and for the whole window to be read."""
IDLE_SECONDS = 600.0
"""After so long without a request the worker retires, which frees its memory."""

_CRASHED = (
    "the long-context model stopped unexpectedly: restart Foreword to try it again, and check "
    "that there is enough free memory"
)
_N_ANSWERS = 48
# Room for a whole answer, which then takes one turn of the reading thread.
_PIPE_BYTES = 1 << 18


class LongContext:
    """The model in a process of its own, so that it neither holds the GIL nor crashes its user."""

    def __init__(self, model: str, words: Iterable[str], on_failure: Callable[[str], None]) -> None:
        """Returns at once. `words` are those that each answer has spellings for.

        If the model cannot start, or stops, another thread calls `on_failure` once with advice,
        and from then on every answer is None.
        """
        self._on_failure = on_failure
        self._changed = Condition()
        self._mailbox = Mailbox(Condition())
        self._answers: LRUCache[Key, Answer] = LRUCache(_N_ANSWERS)
        self._started: tuple[Ready, Tokenizer] | None = None
        self._on_progress: Callable[[], None] | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self.is_closed = self.has_retired = False
        self.is_caught_up = False
        """Whether the latest answer rested on the whole window."""
        self.progress = 0
        """Goes up once the model has loaded, and with each such answer."""
        Thread(target=self._run, args=(model, words), daemon=True).start()

    def prepare(self, text: str) -> None:
        """Start on a text that `next_tokens` may soon be asked about."""
        if self._started:
            tokens = tuple(self._started[1].context(text).tolist())
            with self._changed:
                if not self._has(tokens, final=True):
                    self._mailbox.put(Request(tokens))

    def next_tokens(
        self, text: str, timeout: float, draft: Sequence[str] = ()
    ) -> NextTokens | None:
        """What follows `text`, which ends where a word starts, or None after `timeout` seconds.

        The network also reads the `draft` of further words and marks, so that if it proves right,
        the next answers are at hand. Ask from one thread at a time: a newer question replaces an
        older one.
        """
        if timeout >= PATIENT_SECONDS:
            self._wait(lambda: self._started is not None, timeout)
        if not self._started:
            return None
        ready, tokenizer = self._started
        tokens = tuple(tokenizer.context(text).tolist())
        if not (answers := self.along([tokens], timeout, tokenizer.following(draft))):
            return None
        _, log_probabilities, is_final = answers[0]
        after_space = text.endswith(" ")
        return NextTokens(
            tokens,
            log_probabilities,
            after_space,
            is_final,
            ready.spellings[int(after_space)],
            tokenizer,
        )

    def along(self, steps: list[Key], timeout: float, draft: Key = ()) -> list[Answer]:
        """The answers for texts that each have one more token, as far as they come in time."""
        is_patient = timeout >= PATIENT_SECONDS

        def is_at_hand(tokens: Key) -> bool:
            return self._has(tokens, final=is_patient or self.is_caught_up)

        with self._changed:
            if missing := [tokens for tokens in steps if not is_at_hand(tokens)]:
                n_answers = len(steps[-1]) - len(missing[0]) + 1
                self._mailbox.put(Request(steps[-1], n_answers, draft, True, is_patient))
                self._wait(lambda: all(map(is_at_hand, missing)), timeout)
            answers = [] if self.is_closed else takewhile(bool, map(self._answers.get, steps))
            return [answer for answer in answers if answer]

    def ending_chance(self, log_probabilities: NDArray[np.float32]) -> float:
        """That the next token leaves the word before it as it is."""
        assert self._started, "there has been an answer"
        return max(1 - float(np.exp(log_probabilities[self._started[0].joining_tokens]).sum()), 0)

    def on_progress(self, since: int, callback: Callable[[], None]) -> None:
        """It is called once, perhaps by another thread, when `progress` has passed `since`."""
        with self._changed:
            self._on_progress = callback if self.progress == since else None
            if self._on_progress:
                return
        callback()

    def close(self) -> None:
        with self._changed:
            self.is_closed = True
            self._changed.notify_all()
            if self._process:
                self._process.kill()
                self._process.wait()
        # This wakes the sending thread, which then finds the pipe broken.
        self._mailbox.put(Request(()))

    def _has(self, tokens: Key, final: bool) -> bool:
        answer = self._answers.get(tokens)
        return answer is not None and (answer.is_final or not final)

    def _wait(self, is_done: Callable[[], bool], timeout: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.is_closed or is_done(), min(timeout, TIMEOUT_MAX))

    def _run(self, model: str, words: Iterable[str]) -> None:
        message = None
        # Whatever breaks, such as the pipe or the tokenizer's file, the n-grams must go on.
        with suppress(Exception):
            with self._changed:
                if self.is_closed:
                    return
                self._process = process = _spawn()
            assert process.stdin and process.stdout
            Thread(target=self._send, args=(process.stdin, model, words), daemon=True).start()
            with process.stdout:
                message = self._receive(process.stdout)
        try:
            # Before `close` frees whoever waits, or a command could end without the message.
            if not self.is_closed:
                self._on_failure(message or _why_stopped(model))
        finally:
            self.close()

    def _send(self, pipe: IO[bytes], model: str, words: Iterable[str]) -> None:
        """In its own thread, because writing blocks while the worker starts or hangs."""
        with suppress(OSError), pipe:
            send(pipe, Start(model, WORD_SEPARATOR.join(words)))
            try:
                while True:
                    send(pipe, self._mailbox.take(IDLE_SECONDS))
            except TimeoutError:
                self.has_retired = True
                self.close()

    def _receive(self, pipe: IO[bytes]) -> str:
        """Collects answers until the pipe breaks, or returns why the worker cannot start."""
        greeting = pickle.load(pipe)
        if isinstance(greeting, Failure):
            return greeting.message
        # The worker has now shown that the library and its file are sound.
        from foreword.neural.tokenizer import Tokenizer

        self._started = greeting, Tokenizer(greeting.folder)
        self._note_progress()
        while True:
            answer: Answer = pickle.load(pipe)
            with self._changed:
                if answer.is_final or answer.tokens not in self._answers:
                    self._answers[answer.tokens] = answer
                self.is_caught_up = answer.is_final
                self._changed.notify_all()
            if answer.is_final:
                self._note_progress()

    def _note_progress(self) -> None:
        with self._changed:
            self.progress += 1
            callback, self._on_progress = self._on_progress, None
            self._changed.notify_all()
        if callback:
            callback()


def _why_stopped(model: str) -> str:
    """The worker reads the model's files as it goes, so damage to them can end it at any time."""
    from foreword.neural.store import verified_folder

    try:
        verified_folder(model)
    except ForewordError as error:
        return str(error)
    return _CRASHED


def _spawn() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        # -P keeps the current folder, which is someone's project, off the import path.
        [sys.executable, "-P", "-m", "foreword.neural.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # A traceback could quote the writer's text.
        stderr=subprocess.DEVNULL,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        pipesize=_PIPE_BYTES,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
