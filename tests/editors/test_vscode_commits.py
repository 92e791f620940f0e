import subprocess

import pytest

pytestmark = pytest.mark.editors


def test_the_source_control_box_learns_what_is_staged(vscode):
    (vscode.home / "notes/sum.py").write_text("def wobble_total(): pass\n")
    subprocess.run(["git", "-C", vscode.home / "notes", "add", "sum.py"], check=True)
    vscode.open("changed.md")
    vscode.configure(learnFromWorkspace=True, display="list")
    vscode.run("Source Control: Focus on Changes View")
    vscode.page.locator(".scm-editor .monaco-editor").click()
    vscode.type_for_list("Add the hou")
    assert vscode.type_for_list("se and wobble_t")[0] == "wobble_total"
