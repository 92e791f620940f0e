"""Buffers, commands and the life of the server."""

import shutil

import pytest

from editors import rig
from editors.rig import settle, wait_for

pytestmark = pytest.mark.editors


@pytest.fixture(autouse=True)
def show_the_list_at_every_key(neovim):
    neovim.configure(display="list")


def test_unnamed_buffers_are_never_mixed_up(neovim):
    def type_in(command, text):
        neovim.run(command)
        neovim.type("A")
        neovim.wait_for_server()
        return neovim.type_for_list(text)

    neovim.run("set hidden")
    type_in("buffer 1", "We reached Quillmere and ")
    assert "Quillmere" not in type_in("enew", "Qu")
    rank = type_in("buffer 1", "left Qui").index("Quillmere")
    neovim.keys(f"<M-{rank + 1}>")
    neovim.expect_text("We reached Quillmere and left Quillmere")


@pytest.mark.parametrize("naming", ["write named.md", "file named.txt"])
def test_suggestions_go_on_after_a_buffer_is_named(neovim, naming):
    neovim.run("set filetype=text")
    neovim.type("i")
    neovim.wait_for_server()
    neovim.type("Café! ")
    neovim.run(naming)
    neovim.type("A")
    assert "for" in neovim.type_for_list("Thank you ")


def test_other_file_types_are_untouched_until_added(neovim):
    neovim.run("edit notes.cfg")
    neovim.type("iThank you ")
    settle()
    assert neovim.servers() == []
    neovim.configure(filetypes=["cfg"])
    neovim.wait_for_server()
    neovim.type_for_list("for ")


def test_one_server_learns_of_each_project_but_never_the_home_folder(neovim):
    projects = [neovim.folder / "one", neovim.folder / "two"]
    for folder in [neovim.folder.parent, *projects]:
        (folder / ".git").mkdir(parents=True)
    for name in ["loose.md", "one/a.md", "two/b.md", "one/c.md"]:
        neovim.open(name)
    folders = neovim.lua("return vim.lsp.get_clients()[1].workspace_folders")
    assert [folder["uri"] for folder in folders] == [path.as_uri() for path in projects]
    assert len(neovim.servers()) == 1


def test_pausing_stops_the_server_until_resumed(neovim):
    neovim.open("pause.md")
    neovim.run("Foreword pause")
    wait_for(neovim.servers, lambda servers: not servers)
    neovim.run("Foreword resume")
    neovim.wait_for_server()
    neovim.type_for_list("AThank you ")
    assert neovim.messages() == []


@pytest.mark.parametrize("command", ["Foreword restart", "lsp restart"])
def test_a_restart_leaves_one_working_server(neovim, command):
    neovim.open("restart.md")
    [old] = neovim.servers()
    neovim.run(command)
    wait_for(neovim.servers, lambda servers: len(servers) == 1 and old not in servers)
    neovim.wait_for_server()
    neovim.type_for_list("AThank you ")
    assert neovim.messages() == []


def test_a_crash_gets_one_message_after_insert_mode(neovim):
    neovim.open("crash.md")
    neovim.servers()[0].kill()
    neovim.type("Thank you ")
    settle()
    assert neovim.messages() == []
    neovim.run("edit! other.md")
    wait_for(neovim.messages)
    settle()
    [message] = neovim.messages()
    assert ":Foreword restart" in message
    neovim.run("Foreword restart")
    neovim.wait_for_server()
    neovim.type_for_list("AThank you ")


def test_a_missing_server_gets_one_message_and_advice(neovim):
    neovim.configure(serverPath=str(neovim.folder / "absent"))
    neovim.run("edit one.md")
    neovim.run("edit two.md")
    settle()
    [message] = neovim.messages()
    assert ":checkhealth foreword" in message
    assert "absent` was not found" in neovim.health()


def test_a_healthy_install_has_no_warnings_and_says_what_is_in_use(neovim):
    neovim.open("health.md")
    report = neovim.health()
    assert "accept: <Tab>" in report
    assert "Long context:" in report
    assert "WARNING" not in report
    assert "ERROR" not in report


@pytest.mark.parametrize(
    ("command", "is_off_in_the_next_file"),
    [
        ("Foreword off", False),
        ("let b:foreword_enabled = 0", False),
        ("lua vim.b.foreword_enabled = false", False),
        ("Foreword off filetype", True),
    ],
)
def test_turning_off_leaves_the_server_running(neovim, command, is_off_in_the_next_file):
    def offers_words():
        neovim.type("Thank you ")
        neovim.catch_up()
        return bool(neovim.words())

    neovim.open("off.md")
    servers = neovim.servers()
    neovim.run(command)
    neovim.type("A")
    assert not offers_words()
    neovim.run("edit! next.md")
    neovim.type("A")
    assert offers_words() != is_off_in_the_next_file
    neovim.run("buffer! off.md")
    neovim.run("Foreword on")
    neovim.type("o")
    assert offers_words()
    assert neovim.servers() == servers


def test_the_command_completes_a_word_at_a_time(neovim):
    assert neovim.nvim.funcs.getcompletion("Foreword o", "cmdline") == ["off", "on"]
    assert neovim.nvim.funcs.getcompletion("Foreword off ", "cmdline") == ["filetype"]


@pytest.mark.parametrize("delay", [-1, "400"])
def test_a_bad_option_gets_one_message_and_changes_nothing(neovim, delay):
    neovim.configure(display="auto", ghostConfidence=1, listDelayMs=delay)
    [message] = wait_for(neovim.messages)
    assert "listDelayMs must be" in message
    neovim.open("option.md")
    neovim.type_for_list("Thank you ")


def test_the_help_tags_are_current(neovim, tmp_path):
    shipped = rig.BUNDLES / "neovim/doc"
    copy = shutil.copytree(shipped, tmp_path / "doc")
    neovim.run(f"helptags {copy}")
    assert (copy / "tags").read_text() == (shipped / "tags").read_text()


def test_the_log_and_the_help_open(neovim):
    neovim.open("private.md")
    neovim.type_for_list("We reached Quillmere and ")
    neovim.run("Foreword log")
    assert neovim.nvim.current.buffer.name.endswith("lsp.log")
    assert "Quillmere" not in neovim.text()
    neovim.run("help foreword-keys")
    assert neovim.nvim.current.buffer.name == str(rig.BUNDLES / "neovim/doc/foreword.txt")
