"""Say why the libraries of the `context` extra cannot be imported."""

import platform
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager

from foreword.errors import ForewordError, how_to_install

_CPP_RUNTIME = (
    "long context needs the Microsoft Visual C++ Redistributable: install the latest from "
    "https://learn.microsoft.com/cpp/windows/latest-supported-vc-redist"
)


@contextmanager
def importing_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ForewordError(
            why_unavailable() or how_to_install("long context", "context", "download")
        ) from error
    except Exception as error:  # A broken library may raise anything while it is imported.
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        # These words are Python's own, so they are the same in every language of Windows.
        if reason.startswith("DLL load failed"):
            raise ForewordError(f"{_CPP_RUNTIME} ({reason})") from error
        raise ForewordError(
            f"a library that long context needs is installed but does not load ({reason})"
        ) from error


def why_unavailable() -> str | None:
    """None where ONNX Runtime has a wheel. `.ci/wheels` checks those systems."""
    macos, _, processor = platform.mac_ver()
    if macos and processor != "arm64":
        system = "Intel Macs, or Python made for them"
    elif macos and int(macos.partition(".")[0]) < 14:
        system = "macOS before 14"
    elif "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or ""):
        system = "Linux with musl, such as Alpine"
    elif sys.maxsize < 2**32:
        system = "32-bit Python"
    elif sys.version_info >= (3, 15):
        system = "Python 3.15 or newer: install Foreword with Python 3.11 to 3.14 to use it"
    else:
        return None
    return f"long context is not available, because ONNX Runtime has no build for {system}"
