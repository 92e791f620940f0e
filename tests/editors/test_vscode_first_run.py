"""A new user's VS Code, with no `foreword` on the PATH, and one whose keyboard is a Mac's."""

import os
import re
import shutil
import sys
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from editors import rig
from editors.vscode import launch, write_settings

pytestmark = pytest.mark.editors

MAC = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 Chrome/140.0 Safari/537.36"
)

# It notes its process, then hangs or fails while a file of that name exists.
UNRELIABLE_UV = """#!/bin/sh
echo $$ >>~/started
while [ -e ~/hang ]; do sleep 0.2; done
if [ -e ~/fail ]; then
  printf 'error: Failed to fetch [numpy](command:x)\\n  cause: no route\\n\\nhint: Pray\\n' >&2
  exit 2
fi
exec '{uv}' "$@"
"""


def environment_without(home: Path, *programs: str) -> dict[str, str]:
    """What is put in `home / "bin"` is on the PATH."""
    (home / "bin").mkdir()
    (home / "bin/python3").symlink_to(Path(sys.executable).resolve())
    folders = [
        folder
        for folder in os.get_exec_path()
        if not any(shutil.which(program, path=folder) for program in programs)
    ]
    return rig.isolated_environment(home) | {"PATH": os.pathsep.join([f"{home}/bin", *folders])}


def test_it_installs_with_python_alone_and_ignores_an_untrusted_workspace(chromium, vsix, tmp_path):
    ran = tmp_path / "ran"
    planted = tmp_path / "notes/.vscode/planted"
    settings = {"foreword.serverPath": str(planted), "foreword.display": "list"}
    write_settings(planted.parent, settings)
    planted.write_text(f"#!/bin/sh\ntouch '{ran}'\n")
    planted.chmod(0o755)
    environment = environment_without(tmp_path, "foreword", "uv")

    with launch(chromium, vsix, tmp_path, environment, trusted=False) as vscode:
        vscode.show("letter.md")
        vscode.expect_status("not running")
        expect(vscode.notifications).to_have_text([re.compile(r"\d+ MB with it, and \d+ MB")])
        vscode.answer("Install Without")
        vscode.expect_message("Foreword is ready")
        vscode.wait_for_server()
        assert "for" in vscode.type_for_list("Thank you ")
        [server] = vscode.servers()
        assert server.cmdline()[-2].startswith(str(tmp_path / "data"))
    assert not ran.exists()


def test_an_installation_runs_once_is_cancelled_fails_and_is_retried(chromium, vsix, tmp_path):
    write_settings(tmp_path / "notes/.vscode", {"foreword.display": "list"})
    constraints = tmp_path / "constraints.txt"
    constraints.write_text("onnxruntime<0")
    environment = environment_without(tmp_path, "foreword") | {"UV_CONSTRAINT": str(constraints)}
    uv, started, hang, fail = (tmp_path / name for name in ["bin/uv", "started", "hang", "fail"])
    uv.write_text(UNRELIABLE_UV.format(uv=os.environ.get("UV") or rig.find_program("uv")))
    uv.chmod(0o755)

    with launch(chromium, vsix, tmp_path, environment) as vscode:
        hang.touch()
        vscode.show("letter.md")
        vscode.answer("Install with Long Context")
        vscode.expect_status("being set up")
        vscode.expect_message(r"server's libraries, \d+ MB \(step 1 of 3\)")
        vscode.status.click()
        vscode.run("Foreword: Restart")
        vscode.run("Foreword: Set Up Long Context")
        rig.settle()
        [pid] = rig.wait_for(lambda: started.exists() and started.read_text().split())
        expect(vscode.notifications).to_have_count(1)

        vscode.answer("Cancel")
        vscode.expect_status("not running")
        rig.wait_for(lambda: not psutil.pid_exists(int(pid)))

        hang.rename(fail)
        vscode.status.click()
        vscode.answer("Install with Long Context")
        vscode.expect_message(r"not installed\. Failed to fetch .*: no route\. Check your")
        expect(vscode.notifications.locator(".notification-list-item-message a")).to_have_count(0)

        fail.unlink()
        vscode.answer("Retry")
        vscode.expect_message("runs without long context.*onnxruntime")
        vscode.wait_for_server()
        assert "for" in vscode.type_for_list("Thank you ")


def test_a_mac_gets_its_own_keys_and_labels_from_a_server_on_another_system(
    chromium, vsix, tmp_path
):
    write_settings(tmp_path / "notes/.vscode", {"foreword.display": "list"})
    environment = rig.isolated_environment(tmp_path)
    with launch(chromium, vsix, tmp_path, environment, user_agent=MAC) as vscode:
        vscode.open("mac.md")
        words = vscode.type_for_list("Thank you ")
        expect(vscode.page.locator(".suggest-widget [data-index='1']")).to_contain_text("⌃2")
        vscode.press("Control+2")
        vscode.expect_text(f"Thank you {words[1]}")
