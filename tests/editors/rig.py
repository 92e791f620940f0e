"""What the editor drivers have in common."""

import os
import shutil
import sysconfig
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, NoReturn

import psutil
import pytest

BUNDLES = Path(__file__).parents[2] / "editors"
SERVER = Path(shutil.which("foreword", path=sysconfig.get_path("scripts")) or "foreword")
PATIENCE_S = 30


def unavailable(reason: str) -> NoReturn:
    if os.environ.get("FOREWORD_REQUIRE_ALL") == "1":
        pytest.fail(reason)
    pytest.skip(reason)


def find_program(name: str) -> str:
    return shutil.which(name) or unavailable(f"{name} is not on PATH; .ci/editors installs it")


def find_plugin(name: str) -> Path:
    """Other people's plugins are never required, since nothing in this project fetches them."""
    folder = os.environ.get("FOREWORD_PLUGINS")
    if not (folder and Path(folder, name).exists()):
        pytest.skip(f"FOREWORD_PLUGINS does not name a folder that holds {name}")
    return Path(folder, name).resolve()


def isolated_environment(home: Path) -> dict[str, str]:
    """An environment with none of the developer's own settings or word lists."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return kept | {"HOME": str(home), "PATH": f"{SERVER.parent}{os.pathsep}{kept['PATH']}"}


def wait_for(read: Callable, accept: Callable = bool, patience_s: float = PATIENCE_S):
    """Poll until a reading is acceptable, and return it."""
    deadline = time.monotonic() + patience_s
    while not accept(value := read()):
        assert time.monotonic() < deadline, f"gave up waiting; the last reading was {value!r}"
        time.sleep(0.05)
    return value


def settle() -> None:
    """Leave time for something that should not happen."""
    time.sleep(0.7)


def servers_of(editor_pid: int) -> list[psutil.Process]:
    servers = []
    for process in psutil.Process(editor_pid).children(recursive=True):
        try:
            if process.cmdline()[-1:] == ["serve"]:
                servers.append(process)
        except psutil.NoSuchProcess:
            continue
    return servers


class Watched(NamedTuple):
    key_times_ms: list[float]
    """When each key arrived, by the editor's own clock."""
    n_list_openings: int
    """However briefly the list showed."""


class Editor(ABC):
    """An editor as its user sees it. Keys have Playwright's names, such as `Alt+1`."""

    accept_word_key: str
    ask_ghost_key = "Alt+Backslash"
    dismiss_key: str
    enter_list_key: str
    rank_on_entering: int

    @abstractmethod
    def open(self, name: str, text: str = "") -> None:
        """Open a file with this text, ready to type at its end."""

    @abstractmethod
    def type(self, text: str) -> None: ...

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def text(self) -> str: ...

    @abstractmethod
    def words(self) -> list[str]:
        """The list on screen."""

    @abstractmethod
    def ghost(self) -> str: ...

    @abstractmethod
    def configure(self, **settings) -> None:
        """Change settings, and return once they have reached the bundle."""

    def save(self) -> str:
        """Save, and return what the file then holds, less a last newline that the editor adds."""
        raise NotImplementedError

    def watch(self) -> None:
        """Start noting, inside the editor, each key and each opening of the list."""
        raise NotImplementedError

    def watched(self) -> Watched:
        raise NotImplementedError

    def catch_up(self) -> None:
        """Wait for the server's answers. A driver that can see them need not guess."""
        time.sleep(0.3)

    def strike(self, character: str) -> None:
        """Press one character's key. A driver whose `type` lingers should override this."""
        if character == "\n":
            self.press("Enter")
        else:
            self.type(character)

    def type_at(self, keys_a_second: float, text: str) -> None:
        for character in text:
            due = time.monotonic() + 1 / keys_a_second
            self.strike(character)
            time.sleep(max(0, due - time.monotonic()))

    def accept(self) -> None:
        """Press Tab once something is on offer, and wait for it to go in."""
        wait_for(lambda: self.words() or self.ghost())
        before = self.text()
        self.press("Tab")
        wait_for(self.text, lambda text: text != before)

    def type_for_list(self, text: str) -> list[str]:
        """Type, and return the list once it has caught up with the last key."""
        self.type(text)
        wait_for(self.words)
        settle()
        return wait_for(self.words)

    def expect_text(self, expected: str) -> None:
        wait_for(self.text, lambda text: text == expected)
