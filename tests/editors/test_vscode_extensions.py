"""Beside other extensions: stand-ins always, and the real ones if FOREWORD_PLUGINS holds them."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from editors import rig
from editors.rig import settle, wait_for
from editors.vscode import PATIENCE_MS, launch, write_settings

pytestmark = pytest.mark.editors

STAND_INS = Path(__file__).with_name("stand_ins") / "vscode"
NO_GHOST_TEXT = {"editor.inlineSuggest.enabled": False}


@pytest.fixture(scope="module", params=["stand-ins", "real"])
def window(request, chromium, vsix, tmp_path_factory):
    if request.param == "real":
        folders = [rig.find_plugin("vscode-markdown"), rig.find_plugin("vscode-vim")]
    else:
        folders = [STAND_INS / "markdown", STAND_INS / "vim"]
    home = tmp_path_factory.mktemp("vscode")
    (home / "extensions").mkdir()
    for folder in [*folders, STAND_INS / "latex"]:
        (home / "extensions" / folder.name).symlink_to(folder)
    write_settings(home / "notes/.vscode", {})
    with launch(chromium, vsix, home, rig.isolated_environment(home)) as editor:
        yield editor


@pytest.fixture
def editor(window):
    yield window
    window.reset()


def expect_mode(editor, mode: str) -> None:
    expect(editor.page.locator(".statusbar")).to_contain_text(f"-- {mode} --", timeout=PATIENCE_MS)


def append_to(editor, name: str, text: str = "") -> None:
    editor.open(name, text)
    expect_mode(editor, "NORMAL")
    editor.type("A")
    expect_mode(editor, "INSERT")


@pytest.mark.parametrize("display", ["auto", "list"])
def test_enter_continues_a_markdown_list_past_foreword(editor, display):
    editor.set(NO_GHOST_TEXT | {"foreword.display": display})
    append_to(editor, f"list-{display}.md", "- milk")
    editor.type_for_list(" and ")
    editor.press("Enter")
    editor.expect_text("- milk and \n- ")


def test_tab_after_tab_works_in_a_markdown_list(editor):
    append_to(editor, "tabs.md", "- Please let")
    editor.type(" ")
    while len(editor.text()) < len("- Please let me know if"):
        settle()
        editor.accept()
    assert editor.text().startswith("- Please let me know if")


@pytest.mark.parametrize("display", ["list", "ghost"])
def test_one_escape_leaves_insert_mode_and_nothing_is_offered_there(editor, display):
    editor.configure(display=display)
    append_to(editor, f"escape-{display}.md")
    editor.type("A wonderf")
    settle()
    wait_for(lambda: editor.words() or editor.ghost())
    editor.press("Escape")
    expect_mode(editor, "NORMAL")
    editor.type("x")
    editor.expect_text("A wonder")
    settle()
    assert (editor.words(), editor.ghost()) == ([], "")


def test_the_added_space_is_taken_back_by_marks_enter_and_escape(editor):
    editor.configure(display="list", autoSpace=True)
    append_to(editor, "space.md", "- A")
    expected = "- A"
    for keys, written in [(", so", ", so"), (" and", " and"), ("\n", "\n- "), ("", "")]:
        editor.type_for_list(" wonderf")
        editor.accept()
        editor.type_at(10, keys)
        expected += f" wonderful{written}"
        if not keys:
            editor.press("Escape")
        editor.expect_text(expected)


@pytest.mark.parametrize("display", ["auto", "list"])
def test_latex_keeps_its_own_completion_and_keys(editor, display):
    editor.set(NO_GHOST_TEXT | {"foreword.display": display})
    append_to(editor, f"paper-{display}.tex")
    assert "sec" not in editor.type_for_list("Thanks to ")
    editor.type("\\")
    wait_for(editor.words, lambda words: words == ["cite", "ref"])
    editor.press("ArrowDown")
    editor.press("Enter")
    editor.expect_text("Thanks to \\ref")
    editor.type("{a} sec")
    settle()
    wait_for(editor.words, lambda words: words == ["sec"])
    editor.press("Enter")
    editor.expect_text("Thanks to \\ref{a} \\section{}")
