"""A new user's VS Code: no `foreword` on the PATH, and a workspace that is not trusted."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from editors import rig
from editors.vscode import launch, write_settings

pytestmark = pytest.mark.editors


def test_it_installs_its_own_server_and_ignores_the_workspaces(chromium, vsix, tmp_path):
    ran = tmp_path / "ran"
    planted = tmp_path / "notes/.vscode/planted"
    write_settings(planted.parent, {"foreword.serverPath": str(planted)})
    planted.write_text(f"#!/bin/sh\ntouch '{ran}'\n")
    planted.chmod(0o755)
    environment = rig.isolated_environment(tmp_path)
    environment["PATH"] = os.pathsep.join(
        folder for folder in os.get_exec_path() if not shutil.which("foreword", path=folder)
    )

    with launch(chromium, vsix, tmp_path, environment, trusted=False) as vscode:
        vscode.show("letter.md")
        vscode.expect_status("not running")
        expect(vscode.notifications).to_have_count(1)
        vscode.answer("Install")
        vscode.wait_for_server()
        assert "for" in vscode.type_for_list("Thank you ")
        [server] = vscode.servers()
        assert server.cmdline()[-2].startswith(str(tmp_path / "data"))
    assert not ran.exists()
