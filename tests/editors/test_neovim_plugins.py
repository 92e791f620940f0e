"""Beside other plugins: the real ones from FOREWORD_PLUGINS, and stand-ins that need nothing."""

import re
from pathlib import Path

import pytest

from editors import rig
from editors.neovim import LOAD_PLUGIN
from editors.rig import settle, wait_for

pytestmark = pytest.mark.editors

BLINK = """require('blink.cmp').setup({
  keymap = { preset = '%s' },
  fuzzy = { implementation = 'lua' },
})"""
CMP = """local cmp = require('cmp')
local confirm = cmp.mapping.confirm({ select = true })
cmp.setup({
  sources = { { name = 'nvim_lsp' }, { name = 'buffer' } },
  mapping = { ['<CR>'] = confirm, ['<Tab>'] = confirm },
})"""
SETUPS = {"blink-default": BLINK % "default", "blink-enter": BLINK % "enter", "cmp": CMP}
FOLDERS = {"blink": ["blink.cmp"], "cmp": ["nvim-cmp", "cmp-nvim-lsp", "cmp-buffer"]}
MENU_IS_OPEN = """local blink = package.loaded['blink.cmp']
return (blink and blink.is_visible() or not blink and require('cmp').core.view:visible()) == true"""


def loading(folders: list[Path]) -> str:
    """Lua that loads plugins at any time, as a plugin manager would."""
    lines = [f"vim.opt.runtimepath:append([[{folder}]])" for folder in folders]
    for folder in folders:
        scripts = [*folder.glob("plugin/*.lua"), *folder.glob("after/plugin/*.lua")]
        lines += [f"dofile([[{script}]])" for script in scripts]
    return "\n".join(lines) + "\n"


@pytest.fixture(params=["stand-in", "real"])
def setup_of(request):
    def setup(name: str) -> str:
        if request.param == "real":
            folders = [rig.find_plugin(folder) for folder in FOLDERS[name.partition("-")[0]]]
        else:
            folders = [Path(__file__).with_name("stand_ins")]
        return loading(folders) + SETUPS[name]

    return setup


@pytest.fixture
def beside(start_neovim, setup_of):
    def start(name: str, text: str = "", late: bool = False, **settings):
        neovim = start_neovim(LOAD_PLUGIN + ("" if late else setup_of(name)))
        neovim.configure(**settings)
        neovim.open("notes.txt", text)
        if late:
            # The worst moment: Foreword holds Tab, which the plugin takes for the user's mapping.
            neovim.type_for_list("Please let ")
            neovim.lua(setup_of(name))
            neovim.nvim.command("doautocmd InsertEnter")
            settle()
            neovim.keys("<C-u>")
        return neovim

    return start


def wait_for_menu(neovim, is_open: bool = True) -> None:
    wait_for(lambda: neovim.lua(MENU_IS_OPEN) == is_open)


@pytest.mark.parametrize("late", [False, True], ids=["early", "late"])
@pytest.mark.parametrize("name", SETUPS)
def test_enter_makes_lines_and_tab_takes_next_words(beside, name, late):
    neovim = beside(name, late=late, display="list")
    for line in ["Buy tea", "Call Ro"]:
        neovim.type(line)
        settle()
        neovim.keys("<CR>")
    neovim.type_for_list("Please let ")
    for _ in range(3):
        neovim.accept()
    neovim.keys("<CR>", "<Tab>", "7")
    neovim.expect_text("Buy tea\nCall Ro\nPlease let me know if\n\t7")


@pytest.mark.parametrize("name", ["blink-enter", "cmp"])
def test_the_plugins_open_menu_has_its_keys_and_hides_the_offer(beside, name):
    neovim = beside(name, "wonderland\n", display="list")
    neovim.type("A wonde")
    wait_for_menu(neovim)
    wait_for(neovim.words, lambda words: not words)
    neovim.keys("<M-2>", "<CR>" if name == "blink-enter" else "<Tab>")
    neovim.expect_text("wonderland\nA wonderland")
    assert neovim.nvim.api.get_mode()["mode"] == "i"


@pytest.mark.parametrize("name", ["blink-enter", "cmp"])
def test_an_accepted_word_opens_no_menu_for_enter_to_take(beside, name):
    neovim = beside(name, "meadow\n", display="list")
    neovim.type_for_list("Please let ")
    neovim.accept()
    settle()
    neovim.keys("<CR>")
    neovim.type_for_list("Please let ")
    neovim.keys("<C-n>", "<CR>")
    neovim.expect_text("meadow\nPlease let me\nPlease let me\n")
    neovim.type("mea")
    wait_for_menu(neovim)


@pytest.mark.parametrize("name", ["blink-default", "cmp"])
def test_with_nothing_on_offer_tab_falls_back_to_the_users_mapping(start_neovim, setup_of, name):
    neovim = start_neovim(f"{LOAD_PLUGIN}vim.keymap.set('i', '<Tab>', '[tab]')\n{setup_of(name)}")
    neovim.open("mapped.txt")
    ghost = neovim.type_for_ghost("Please let ")
    neovim.accept()
    neovim.catch_up()
    neovim.keys("7<Tab>")
    neovim.expect_text(f"Please let {ghost}7[tab]")
    assert "WARNING" not in neovim.health()


@pytest.mark.parametrize("name", ["blink-enter", "cmp"])
def test_feeding_the_plugins_menu_is_a_choice(beside, name):
    neovim = beside(name, ownList=False, display="list")
    neovim.keys("<Esc>", "A")
    neovim.type("It was wonderf")
    wait_for_menu(neovim)
    settle()
    assert neovim.words() == []
    neovim.keys("<CR>")
    wait_for(neovim.text, lambda text: text.startswith("It was wonderful"))
    assert "Enter may accept" in neovim.health()


@pytest.mark.parametrize("auto_space", [False, True])
def test_paired_brackets_close_round_an_accepted_word(start_neovim, auto_space):
    autopairs = loading([rig.find_plugin("nvim-autopairs")])
    neovim = start_neovim(f"{LOAD_PLUGIN}{autopairs}require('nvim-autopairs').setup()")
    neovim.configure(display="list", autoSpace=auto_space)
    neovim.open("pairs.txt")
    for before, after in [("So (", ") "), ('and "', '" '), ("and [", "], "), ("and ", "\n")]:
        neovim.type_for_list(f"{before}wonderf")
        neovim.keys("<Tab>")
        neovim.type_at(50, after)
    neovim.expect_text('So (wonderful) and "wonderful" and [wonderful], and wonderful\n')


@pytest.mark.parametrize("when", ["", "event = 'InsertEnter',", "ft = 'markdown',"])
def test_lazy_nvim_loads_the_plugin_as_the_manual_says(start_neovim, tmp_path, when):
    (tmp_path / "foreword").symlink_to(rig.BUNDLES.parent)
    manual = (rig.BUNDLES.parent / "docs/neovim.md").read_text(encoding="utf-8")
    spec = re.search(r"^\{ (dir = .*)", manual, re.MULTILINE)[1]
    neovim = start_neovim(
        f"vim.opt.runtimepath:prepend([[{rig.find_plugin('lazy.nvim')}]])\n"
        f"require('lazy').setup({{ {{ {when} {spec} }}, {{ readme = {{ enabled = false }} }})"
    )
    neovim.open("lazy.md")
    ghost = neovim.type_for_ghost("Please let ")
    neovim.accept()
    assert neovim.text() == f"Please let {ghost}"
