"""One window, which starts with no language added."""

import shutil

import pytest
from playwright.sync_api import expect

from editors import rig
from editors.language_cases import GERMAN, LanguageCases
from editors.vscode import launch

pytestmark = pytest.mark.editors


class TestLanguagesInVSCode(LanguageCases):
    @pytest.fixture
    def editor(self, vscode, downloaded):
        if not (vscode.home / ".cache/foreword/languages").exists():
            shutil.copytree(downloaded, vscode.home / ".cache", dirs_exist_ok=True)
        return vscode


def test_a_missing_language_is_offered_once_and_added(chromium, vsix, tmp_path, wordfreq):
    (tmp_path / "notes/.vscode").mkdir(parents=True)
    with launch(chromium, vsix, tmp_path, rig.isolated_environment(tmp_path)) as vscode:
        vscode.open("brief.md", f"{GERMAN.strip()}\n" * 2)
        vscode.type("Wir sind ")
        vscode.expect_message("German, run Foreword: Add Language")
        vscode.type("heute ")
        assert vscode.text().endswith("Wir sind heute ")

        vscode.run("Foreword: Restart")
        rig.settle()
        vscode.wait_for_server()
        vscode.answer("Add German")
        vscode.expect_message("German is added.*wordfreq")
        vscode.run("Foreword: Add Language")
        rows = vscode.page.locator(".quick-input-list .monaco-list-row")
        expect(rows.filter(has_text="added")).to_contain_text(["German"], timeout=30_000)
