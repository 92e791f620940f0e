"""Drives VS Code, as code-server in Chromium, with the built extension installed."""

import json
import re
import shlex
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page, expect
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from editors import rig

PATIENCE_MS = rig.PATIENCE_S * 1000
N_QUIET_READINGS = 4
QUIET_WORKBENCH = {
    # The text is read from the screen.
    "[markdown]": {"editor.wordWrap": "off"},
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "remote.autoForwardPorts": False,
    "remote.extensionKind": {"vscodevim.vim": ["workspace"]},
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    # One test's files would teach the next.
    "foreword.learnFromWorkspace": False,
}

# The manual's example.
PICK_WITH_F2 = {
    "key": "f2",
    "when": "suggestWidgetVisible && editorLangId in foreword.listIn && foreword.listLength >= 2",
    "command": "runCommands",
    "args": {
        "commands": ["selectFirstSuggestion", "selectNextSuggestion", "acceptSelectedSuggestion"]
    },
}

READ_TEXT = """() => [...document.querySelectorAll('.monaco-editor.focused .view-line')]
  .sort((a, b) => a.offsetTop - b.offsetTop)
  .map(line => [...line.querySelectorAll('span > span:not([class*=ghost-text])')]
    .map(span => span.textContent).join(''))
  .join('\\n')"""

READ_LIST = """() =>
  [...document.querySelectorAll('.suggest-widget.visible:not(.message) .monaco-list-row')]
  .sort((a, b) => a.dataset.index - b.dataset.index)
  .map(row => row.querySelector('.label-name').textContent)"""

WATCH = """() => {
  window.stopWatching?.();
  const seen = window.seen = {keys: [], openings: 0};
  const onKey = () => seen.keys.push(performance.now());
  let wasOpen = false;
  const observer = new MutationObserver(() => {
    const isOpen = document.querySelector('.suggest-widget .monaco-list-row') !== null;
    seen.openings += isOpen && !wasOpen;
    wasOpen = isOpen;
  });
  observer.observe(document.body, {childList: true, subtree: true});
  window.addEventListener('keydown', onKey, true);
  window.stopWatching = () => {
    observer.disconnect();
    window.removeEventListener('keydown', onKey, true);
  };
}"""


class VSCode(rig.Editor):
    accept_word_key = "Control+ArrowRight"
    dismiss_key = "Escape"
    enter_list_key = "Control+Space"
    rank_on_entering = 0

    def __init__(self, page: Page, pid: int, home: Path):
        self.page = page
        self.pid = pid
        self.home = home
        self.folder = home / "notes"
        self.status = page.locator("[id='foreword.foreword.status']")
        self.notifications = page.locator(".notification-toast")
        self.path = self.folder
        self.settings: dict = {}
        self.applied: dict = {}

    def choose(self, query: str, label: str) -> None:
        def attempt() -> bool:
            # Opened in the very instant of a typed key, the palette loses the focus to the list.
            self.press("F1")
            with suppress(PlaywrightTimeout):
                self.pick(label, query, timeout_ms=5000)
                return True
            return False

        rig.wait_for(attempt, patience_s=120)

    def pick(self, label: str, query: str = "", timeout_ms: float = PATIENCE_MS) -> None:
        """From the menu that is open."""
        self.page.locator(".quick-input-box input").fill(query or label, timeout=timeout_ms)
        row = self.page.locator(".quick-input-list .monaco-list-row.focused", has_text=label)
        row.wait_for(timeout=timeout_ms)
        self.press("Enter")

    def run(self, command: str) -> None:
        self.choose(f">{command}", command)

    def answer(self, button: str) -> None:
        self.notifications.get_by_role("button", name=button, exact=True).click()
        rig.settle()
        self.page.locator(".editor-instance .monaco-editor").click(position={"x": 200, "y": 200})

    def expect_message(self, words: str) -> None:
        expect(self.notifications.filter(has_text=re.compile(words))).to_be_visible(timeout=120_000)

    def clear_messages(self) -> None:
        for _ in range(self.notifications.count()):
            self.notifications.first.hover()
            self.notifications.first.locator(".codicon-notifications-clear").click()

    def show(self, name: str, text: str = "") -> None:
        self.set({})
        self.path = self.folder / name
        self.path.write_text(text, encoding="utf-8")
        self.choose(str(self.path), name)
        self.page.locator(f".monaco-editor.focused[data-uri$='{name}']").wait_for()
        self.expect_text(text)
        self.press("Control+End")

    def open(self, name: str, text: str = "") -> None:
        self.show(name, text)
        self.wait_for_server()

    def wait_for_server(self) -> None:
        self.expect_status("shows")

    def expect_status(self, words: str) -> None:
        expect(self.status).to_have_attribute("aria-label", re.compile(words), timeout=120_000)

    def reset(self) -> None:
        """A tab that stayed would fail the next test too, so a lost command is given again."""
        tabs = self.page.locator(".tabs-container .tab")
        for _ in range(tabs.count() + 3):
            self.press("Escape")
            if n_tabs := tabs.count():
                self.run("View: Revert and Close Editor")
                with suppress(AssertionError):
                    expect(tabs).to_have_count(n_tabs - 1)
        expect(tabs).to_have_count(0)
        self.settings = {}

    def type(self, text: str) -> None:
        self.page.keyboard.type(text, delay=60)

    def strike(self, character: str) -> None:
        self.page.keyboard.type(character)

    def press(self, key: str) -> None:
        self.page.keyboard.press(key)

    def text(self) -> str:
        return self.page.evaluate(READ_TEXT).replace("\xa0", " ")

    def words(self) -> list[str]:
        return self.page.evaluate(READ_LIST)

    def ghost(self) -> str:
        parts = self.page.locator(".view-line [class*=ghost-text]").all_text_contents()
        return "".join(parts).replace("\xa0", " ")

    def configure(self, **settings) -> None:
        self.set({f"foreword.{name}": value for name, value in settings.items()})

    def set(self, settings: dict) -> None:
        """Change any of the workspace's settings."""
        self.settings = self.settings | settings
        if self.settings == self.applied:
            return
        self.applied = self.settings
        # The title shows when the workbench has read the file.
        title = f"settings {hash(json.dumps(self.settings))}"
        write_settings(self.folder / ".vscode", self.settings | {"window.title": title})
        expect(self.page).to_have_title(title, timeout=PATIENCE_MS)
        rig.settle()

    def catch_up(self) -> None:
        """Wait until the browser, the editor and the server have all slept for a few timers."""
        processes = psutil.Process().children(recursive=True)
        n_quiet = 0
        while n_quiet < N_QUIET_READINGS:
            time.sleep(0.04)
            n_quiet = 0 if any(map(is_working, processes)) else n_quiet + 1

    def save(self) -> str:
        self.press("Control+s")
        expect(self.page.locator(".tab.active.dirty")).to_have_count(0, timeout=PATIENCE_MS)
        return self.path.read_text(encoding="utf-8")

    def watch(self) -> None:
        self.page.evaluate(WATCH)

    def watched(self) -> rig.Watched:
        return rig.Watched(*self.page.evaluate("[seen.keys, seen.openings]"))

    def servers(self) -> list[psutil.Process]:
        return rig.servers_of(self.pid)


def is_working(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_RUNNING
    return False


def write_settings(folder: Path, settings: dict) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "settings.json").write_text(json.dumps(settings))


@contextmanager
def launch(
    browser: Browser,
    vsix: Path,
    home: Path,
    environment: dict[str, str],
    trusted: bool = True,
    **browser_options,
) -> Iterator[VSCode]:
    """Other extensions are installed too if their folders are in `home / "extensions"`."""
    (home / "notes").mkdir(exist_ok=True)
    write_settings(home / "data/User", QUIET_WORKBENCH)
    (home / "data/User/keybindings.json").write_text(json.dumps([PICK_WITH_F2]))
    # VS Code takes its PATH from a login shell.
    (home / ".profile").write_text(f"export PATH={shlex.quote(environment['PATH'])}\n")
    environment = environment | {"SHELL": "/bin/sh", "EXTENSIONS_GALLERY": "{}"}
    command = [rig.find_program("code-server"), f"--config={home / 'config.yaml'}"]
    command += [f"--user-data-dir={home / 'data'}", f"--extensions-dir={home / 'extensions'}"]
    subprocess.run([*command, f"--install-extension={vsix}"], env=environment, check=True)
    command += ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-telemetry"]
    command += ["--disable-update-check", "--disable-proxy"]
    command += ["--disable-workspace-trust"] if trusted else []
    log = home / "code-server.log"
    with log.open("w") as output:
        process = psutil.Popen(command, env=environment, stdout=output, stderr=output)
    try:
        address = rig.wait_for(lambda: re.search(r"http://127\.0\.0\.1:\d+", log.read_text()))[0]
        viewport = {"width": 1000, "height": 640}
        with browser.new_context(viewport=viewport, **browser_options) as context:
            page = context.new_page()
            page.goto(f"{address}/?folder={home / 'notes'}")
            page.locator(".explorer-folders-view").wait_for(timeout=120_000)
            yield VSCode(page, process.pid, home)
    finally:
        # The extension host would wait hours for its browser to come back.
        for member in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        process.wait()
