"""Which folders are learned from, by the settings, the workspace and the open files."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from foreword.files.selection import is_too_wide
from foreword.writer.workspace import Place, Role
from foreword_server.lsp.names import real_path
from foreword_server.lsp.settings import Settings


class Places:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._standing: list[Place] = []
        self._named: list[Place] = []
        self._covered: list[Path] = []
        self._looks_beside = False

    @property
    def named_folders(self) -> list[Path]:
        """Those of `learnFrom` that can be read."""
        return [place.folder for place in self._named if place.folder in self._covered]

    def configure(self, settings: Settings, workspace: Sequence[Path]) -> None:
        names = settings.learn_from if settings.learn_from_documents else ()
        named = list(dict.fromkeys(map(_named_place, names)))
        refusals = {place: place.refusal() for place in named}
        for place, refusal in refusals.items():
            if refusal and place not in self._named:
                self._warn(f"learnFrom: not learning from {place.folder}: {refusal}.")
        self._looks_beside = settings.learn_from_documents and settings.learn_from_workspace
        folders = list(dict.fromkeys(map(real_path, workspace))) if self._looks_beside else []
        self._named = named
        self._standing = [*(Place(folder, Role.WORKSPACE) for folder in folders), *named]
        self._covered = [
            *(folder for folder in folders if not is_too_wide(folder)),
            *(place.folder for place, refusal in refusals.items() if not refusal),
        ]

    def around(self, open_files: Iterable[Path]) -> list[Place]:
        """With the folder of each open file that lies in none of the others."""
        folders = dict.fromkeys(path.parent for path in open_files if self._looks_beside)
        loose = [folder for folder in folders if not any(map(folder.is_relative_to, self._covered))]
        return [*self._standing, *(Place(folder, Role.BESIDE) for folder in loose)]


def _named_place(name: str) -> Place:
    folder = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises for an unknown user)
    return Place(real_path(folder) if folder.is_absolute() else folder, Role.NAMED)
