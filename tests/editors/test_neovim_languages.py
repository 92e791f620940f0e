import shutil

import pytest

from editors.language_cases import GERMAN, LanguageCases
from editors.rig import settle, wait_for

pytestmark = pytest.mark.editors

CHOOSE_GERMAN = """vim.ui.select = function(items, options, choose)
  labels = vim.tbl_map(options.format_item, items)
  choose(vim.iter(items):find(function(item) return item.code == 'de' end))
end"""


class TestLanguagesInNeovim(LanguageCases):
    @pytest.fixture
    def editor(self, start_neovim, downloaded, tmp_path):
        shutil.copytree(downloaded, tmp_path / ".cache")
        return start_neovim()


def test_a_missing_language_gets_one_hint_ever_and_none_in_insert_mode(neovim):
    for name in ["first.md", "second.md"]:
        earlier = neovim.messages()
        neovim.open(name, GERMAN * 2)
        neovim.type("Wir sind ")
        neovim.catch_up()
        settle()
        assert neovim.messages() == earlier
        neovim.run("write")
        settle()
        assert neovim.messages() == ["Foreword: add German with :Foreword language de"]
        neovim.run("Foreword restart")


def test_a_chosen_language_shows_its_licence_and_reaches_the_running_server(neovim, wordfreq):
    neovim.open("brief.md", GERMAN)
    servers = neovim.servers()
    neovim.lua(CHOOSE_GERMAN)
    neovim.run("Foreword language")
    report = wait_for(neovim.text, lambda text: "[q] Close" in text)
    assert "German is added" in report
    assert "wordfreq" in report
    assert "German (de)" in neovim.lua("return labels")

    def offers_after_typing():
        neovim.type(" vielle")
        neovim.catch_up()
        return neovim.words()

    neovim.keys("q", "A")
    neovim.configure(display="list")
    wait_for(offers_after_typing, lambda words: "vielleicht" in words)
    assert neovim.servers() == servers


def test_codes_are_completed_and_a_wrong_one_is_refused(neovim):
    assert neovim.nvim.funcs.getcompletion("Foreword language f", "cmdline") == ["fi", "fr"]
    neovim.run("Foreword language xx")
    [message] = wait_for(neovim.messages)
    assert "no such language" in message
