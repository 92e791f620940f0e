"""A new user's Neovim, with no `foreword` on the PATH."""

import os
import shutil

import psutil
import pytest

from editors import rig
from editors.rig import settle, wait_for

pytestmark = pytest.mark.editors

INSTALL_PATIENCE_S = 300


@pytest.fixture
def newcomer(neovim):
    folders = [folder for folder in os.get_exec_path() if not shutil.which("foreword", path=folder)]
    neovim.nvim.funcs.setenv("PATH", os.pathsep.join(folders))
    return neovim


@pytest.fixture
def use_uv(newcomer, tmp_path):
    """Puts a script in place of uv, which run.py then finds."""
    script = tmp_path / "bin/uv"
    script.parent.mkdir()
    newcomer.nvim.command(f"let $PATH = '{script.parent}{os.pathsep}' .. $PATH")

    def use(body: str) -> None:
        script.write_text(f"#!/bin/sh\n{body}\n")
        script.chmod(0o755)

    return use


def expect_in_window(neovim, words: str) -> str:
    return wait_for(neovim.text, lambda text: words in text)


def test_a_missing_server_names_the_command_that_installs_it(newcomer, tmp_path):
    # Long context cannot be had, and must not take the server down with it.
    (tmp_path / "constraints.txt").write_text("onnxruntime<0")
    newcomer.nvim.funcs.setenv("UV_CONSTRAINT", str(tmp_path / "constraints.txt"))
    newcomer.run("edit one.md")
    newcomer.run("edit two.md")
    settle()
    [message] = newcomer.messages()
    assert ":Foreword install" in message

    newcomer.lua("""vim.ui.select = function(items, options, choose)
      labels = vim.tbl_map(options.format_item, items)
      choose(items[1])
    end""")
    newcomer.run("Foreword install")
    with_it, without = newcomer.lua("return labels")
    assert "recommended" in with_it
    assert "MB" in with_it and "MB" in without
    report = wait_for(newcomer.text, lambda text: "[q] Close" in text, INSTALL_PATIENCE_S)
    assert "works, but without long context" in report
    assert "onnxruntime" in report

    newcomer.keys("q")
    newcomer.open("letter.md")
    assert newcomer.type_for_ghost("Please let ").startswith("me")
    [server] = newcomer.servers()
    assert server.cmdline()[-2].startswith(newcomer.nvim.funcs.stdpath("data"))


def test_a_failure_gives_its_cause_advice_and_a_retry(newcomer, use_uv):
    use_uv("echo 'error: No space left on device' >&2; exit 2")
    newcomer.run("Foreword install basic")
    report = expect_in_window(newcomer, "[r] Retry")
    assert "No space left on device" in report
    assert "check the connection" in report
    use_uv("exit 0")
    newcomer.keys("r")
    expect_in_window(newcomer, "is installed")


def test_a_failure_behind_a_hidden_window_is_told_and_kept(newcomer, use_uv, tmp_path):
    use_uv(f"until [ -e '{tmp_path}/go' ]; do sleep 0.1; done; echo 'No route to host'; exit 2")
    newcomer.run("Foreword install basic")
    newcomer.keys("q")
    assert newcomer.text() == ""
    (tmp_path / "go").touch()
    [message] = wait_for(newcomer.messages)
    assert "failed" in message
    newcomer.run("Foreword install")
    assert "No route to host" in expect_in_window(newcomer, "[r] Retry")


@pytest.mark.parametrize("cancel", ["c", ":Foreword install cancel<CR>"])
def test_one_install_runs_at_a_time_shows_progress_and_can_be_cancelled(newcomer, use_uv, cancel):
    def sleepers():
        children = psutil.Process(newcomer.nvim.funcs.getpid()).children(recursive=True)
        return [child for child in children if child.name() == "sleep"]

    use_uv(r"printf '\033[1mFetching 1 MB\033[0m\rFetching 2 MB'; sleep 600")
    newcomer.run("Foreword install basic")
    report = expect_in_window(newcomer, "Fetching 2 MB")
    assert "1 MB" not in report
    running = wait_for(sleepers)
    newcomer.run("Foreword install long-context")
    settle()
    assert sleepers() == running
    newcomer.keys(cancel)
    expect_in_window(newcomer, "was cancelled")
    wait_for(lambda: not running[0].is_running() or running[0].status() == psutil.STATUS_ZOMBIE)


def test_a_machine_without_python_is_told_so(newcomer, tmp_path):
    newcomer.nvim.funcs.setenv("PATH", str(tmp_path))
    newcomer.run("Foreword install basic")
    expect_in_window(newcomer, "Python 3.11 or newer")


def test_a_plugin_copied_out_of_its_clone_is_told_so(start_neovim, tmp_path):
    copy = shutil.copytree(rig.BUNDLES / "neovim", tmp_path / "plugins/foreword")
    neovim = start_neovim(f"vim.opt.runtimepath:append([[{copy}]])")
    neovim.run("Foreword install basic")
    expect_in_window(neovim, "whole clone")
