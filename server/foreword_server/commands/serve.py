"""`foreword serve`."""

import gc
import os
import sys
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the default, which some editors pass")
    parser.add_argument("--clientProcessId", metavar="PID", help="accepted and ignored")


def run(_: Namespace) -> None:
    protocol_output, sys.stdout = sys.stdout.buffer, sys.stderr
    # A keystroke should not wait five milliseconds for a background thread to give way.
    sys.setswitchinterval(0.0002)
    _return_freed_memory()
    # Importing makes many objects and no garbage, so collecting would only slow the start.
    gc.disable()
    from foreword.ngrams.file import BUNDLED_MODEL, load_model

    loader = ThreadPoolExecutor(1)
    # The model is unpacked on another core while pygls is imported.
    loading = [loader.submit(load_model, BUNDLED_MODEL)]
    loader.shutdown(wait=False)
    from foreword_server.lsp.server import serve

    gc.freeze()
    gc.enable()
    serve(sys.stdin.buffer, protocol_output, loading.pop())


def _return_freed_memory() -> None:
    """Left alone, glibc keeps the 40 MB that unpacking the model needs for a moment."""
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
    if sys.platform == "linux":
        from ctypes import CDLL

        if mallopt := getattr(CDLL(None), "mallopt", None):
            mallopt(_M_MMAP_THRESHOLD, 1 << 20)
            mallopt(_M_TRIM_THRESHOLD, 1 << 22)
