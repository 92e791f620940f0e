"""Two small models, whose corpora share no subject."""

import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import pytest

from foreword.build import BuildSettings, build_model
from foreword.ngrams.file import save_model

HARBOUR = (
    "The harbour master checks the tide gauge. " * 6
    + "The harbour pilot boards the tanker. " * 3
    + "Wonderful weather today. The darn gulls are back. " * 2
)
KITCHEN = "The cook stirs the soup. " * 4 + "The baker kneads the dough. " * 2

Build = Callable[..., Path]


@pytest.fixture(scope="session")
def build(tmp_path_factory: pytest.TempPathFactory) -> Build:
    parent = tmp_path_factory.mktemp("models")

    def build_from(text: str, **settings: Any) -> Path:
        corpus = Path(mkdtemp(dir=parent), "corpus.txt")
        corpus.write_text(text, "utf-8")
        save_model(build_model([corpus], BuildSettings(**settings)), corpus.with_name("model.npz"))
        return corpus.with_name("model.npz")

    return build_from


@pytest.fixture(scope="session")
def harbour(build: Build, tmp_path_factory: pytest.TempPathFactory) -> Path:
    blocked = tmp_path_factory.mktemp("lists") / "blocked.txt"
    blocked.write_text("darn\n", "utf-8")
    return build(HARBOUR, order=3, blocked=[blocked])


@pytest.fixture(scope="session")
def kitchen(build: Build) -> Path:
    return build(KITCHEN, order=2)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def start_playground(tmp_path_factory: pytest.TempPathFactory) -> Callable[..., Any]:
    """The real command on a free port. Leaving the context checks that it printed nothing more."""

    @contextmanager
    def started(*options: str | Path) -> Iterator[str]:
        home = str(tmp_path_factory.mktemp("playground"))
        with subprocess.Popen(
            [sys.executable, "-m", "foreword_server", "playground", *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=home,
            env=os.environ | {"XDG_CONFIG_HOME": home, "WIN_PD_OVERRIDE_APPDATA": home},
            text=True,
        ) as process:
            try:
                greeting = process.stdout.readline()
                url = re.search(r"http://127\.0\.0\.1:\d+/", greeting)
                assert url, greeting
                yield url[0]
            finally:
                process.terminate()
            assert process.stdout.read() == ""

    return started


@pytest.fixture(scope="module")
def url(start_playground: Callable[..., Any], harbour: Path, kitchen: Path) -> Iterator[str]:
    with start_playground("--model", harbour, "--model", kitchen) as address:
        yield address
