"""Runs small steps of work in the pauses between the editor's messages."""

import sys
import time
from collections.abc import Callable
from threading import Event, Lock, Thread

from foreword_server.lsp.protocol import report_fault

_PAUSE_SECONDS = 0.008
_LONGEST_WAIT_SECONDS = 0.25
"""A client that never pauses still lets a step through this often."""


class Background:
    """Enter it to handle a message. A step takes `lock` for whatever handlers also touch."""

    def __init__(self) -> None:
        self.lock = Lock()
        self._may_have_work = Event()
        self._quiet_from = 0.0

    def start(self, step: Callable[[], bool]) -> None:
        """`step` returns False when no work is left, and then rests until the next message."""
        Thread(target=self._run, args=(step,), name="background", daemon=True).start()

    def __enter__(self) -> None:
        self._quiet_from = float("inf")
        self.lock.acquire()

    def __exit__(self, *error: object) -> None:
        self.lock.release()
        self._quiet_from = time.monotonic() + _PAUSE_SECONDS
        self._may_have_work.set()

    def _run(self, step: Callable[[], bool]) -> None:
        self._may_have_work.wait()
        # A key should not wait five milliseconds for this thread. Any sooner, it slows the start.
        sys.setswitchinterval(0.0002)
        while self._may_have_work.wait():
            latest = time.monotonic() + _LONGEST_WAIT_SECONDS
            while time.monotonic() < min(self._quiet_from, latest):
                time.sleep(_PAUSE_SECONDS)
            self._may_have_work.clear()
            try:
                if step():
                    self._may_have_work.set()
            except Exception as error:
                report_fault(error)
