"""Where Git keeps a work tree's files."""

import os
from pathlib import Path

_MAX_FILE_BYTES = 1_000_000


def is_work_tree(folder: Path) -> bool:
    """Whether it is the top of one."""
    return os.path.exists(folder / ".git")  # noqa: PTH110 (Path's raises in a closed folder)


def own_folder(top: Path) -> Path:
    """The one with the work tree's `HEAD` and index."""
    if (own := top / ".git").is_file():  # A linked work tree or a submodule.
        return top / os.fsdecode(read_small(own).removeprefix(b"gitdir:").strip())
    return own


def shared_folder(own: Path) -> Path:
    """The one with the objects and the configuration, which linked work trees share."""
    return own / os.fsdecode(read_small(own / "commondir").strip())


def read_small(file: Path) -> bytes:
    """Nothing for what is missing or no regular file, such as a pipe that would never end."""
    if not os.path.isfile(file):  # noqa: PTH113 (like Git, it passes over a closed home folder)
        return b""
    if file.stat().st_size > _MAX_FILE_BYTES:
        raise ValueError("too large")
    return file.read_bytes()
