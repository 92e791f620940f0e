"""Drives VS Code, as code-server in Chromium, with the built extension installed."""

import json
import re
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page, expect

from editors import rig

QUIET_WORKBENCH = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "remote.autoForwardPorts": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    # One test's files would teach the next.
    "foreword.learnFromWorkspace": False,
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


class VSCode(rig.Editor):
    accept_word_key = "Control+ArrowRight"
    enter_list_key = "ArrowDown"
    rank_on_entering = 1

    def __init__(self, page: Page, pid: int, home: Path):
        self.page = page
        self.pid = pid
        self.home = home
        self.folder = home / "notes"
        self.status = page.locator("[id='foreword.foreword.status']")
        self.notifications = page.locator(".notification-toast")
        self.settings: dict = {}

    def choose(self, query: str, label: str) -> None:
        self.page.keyboard.press("F1")
        self.page.locator(".quick-input-box input").fill(query)
        self.page.locator(".quick-input-list .monaco-list-row", has_text=label).first.click()

    def run(self, command: str) -> None:
        self.choose(f">{command}", command)

    def answer(self, button: str) -> None:
        self.notifications.get_by_role("button", name=button, exact=True).click()
        rig.settle()
        self.page.locator(".editor-instance .monaco-editor").click(position={"x": 200, "y": 200})

    def show(self, name: str, text: str = "") -> None:
        (self.folder / name).write_text(text, encoding="utf-8")
        self.choose(str(self.folder / name), name)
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
        self.press("Escape")
        while n_tabs := self.page.locator(".tabs-container .tab").count():
            self.run("View: Revert and Close Editor")
            expect(self.page.locator(".tabs-container .tab")).to_have_count(n_tabs - 1)
        if self.settings:
            self.settings = {}
            self.configure()

    def type(self, text: str) -> None:
        self.page.keyboard.type(text, delay=60)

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
        self.settings |= {f"foreword.{name}": value for name, value in settings.items()}
        # The title shows when the workbench has read the file.
        title = f"settings {hash(json.dumps(self.settings))}"
        write_settings(self.folder / ".vscode", self.settings | {"window.title": title})
        expect(self.page).to_have_title(title, timeout=rig.PATIENCE_S * 1000)
        rig.settle()

    def servers(self) -> list[psutil.Process]:
        return rig.servers_of(self.pid)


def write_settings(folder: Path, settings: dict) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "settings.json").write_text(json.dumps(settings))


@contextmanager
def launch(
    browser: Browser, vsix: Path, home: Path, environment: dict[str, str], trusted: bool = True
) -> Iterator[VSCode]:
    (home / "notes").mkdir(exist_ok=True)
    write_settings(home / "data/User", QUIET_WORKBENCH)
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
        with browser.new_context(viewport={"width": 1000, "height": 640}) as context:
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
