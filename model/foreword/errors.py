"""The error that front ends show as it is."""

import sys


class ForewordError(Exception):
    """A problem that the user can fix. The message names the cause and what to do."""


def how_to_install(feature: str, extra: str, command: str) -> str:
    """It names the environment, since a bare `pip` or `uv` would often install into another."""
    python = "py" if sys.platform == "win32" else "python3"
    return (
        f"{feature} needs Foreword's `{extra}` extra: in Foreword's source folder, run "
        f'`{python} run.py uv pip install --python "{sys.executable}" ".[{extra}]"`, '
        f"then `foreword {command}`"
    )
