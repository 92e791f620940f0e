import os
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from editors import rig
from editors.neovim import Neovim
from editors.vscode import launch, write_settings

pytest.register_assert_rewrite(
    "editors.accepting_cases", "editors.quiet_cases", "editors.typing_cases"
)

OFFLINE_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture
def start_neovim(tmp_path):
    with ExitStack() as stack:

        def start(config: str = "", program: str = "nvim") -> Neovim:
            return stack.enter_context(closing(Neovim(rig.find_program(program), tmp_path, config)))

        yield start


def pytest_collection_modifyitems(items):
    """On a busy machine a real editor can miss a key or the focus. A fault fails every time."""
    for item in items:
        if item.get_closest_marker("editors"):
            item.add_marker(pytest.mark.flaky(reruns=2))


@pytest.fixture
def neovim(request, start_neovim):
    return start_neovim(program=getattr(request, "param", "nvim"))


@pytest.fixture(scope="session")
def vsix():
    rig.find_program("code-server")
    path = Path(os.environ.get("FOREWORD_VSIX", rig.BUNDLES / "vscode/foreword.vsix"))
    if not path.exists():
        rig.unavailable("the extension is not built; run `npm run package` in editors/vscode")
    return path


# Playwright's event loop must be gone before another module starts its own.
@pytest.fixture(scope="module")
def chromium(vsix):
    program = rig.find_program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE_CHROMIUM)


@pytest.fixture(scope="module")
def vscode_window(chromium, vsix, tmp_path_factory):
    home = tmp_path_factory.mktemp("vscode")
    subprocess.run(["git", "init", "--quiet", home / "notes"], check=True)
    write_settings(home / "notes/.vscode", {})
    with launch(chromium, vsix, home, rig.isolated_environment(home)) as editor:
        yield editor


@pytest.fixture
def vscode(vscode_window):
    yield vscode_window
    vscode_window.reset()
