"""Drives a real Neovim with the plugin on its runtime path and no other configuration."""

import os
import time
from contextlib import suppress
from pathlib import Path
from unittest import mock

import pynvim

from editors import rig

KEYS = {
    "ArrowUp": "<Up>",
    "ArrowDown": "<Down>",
    "Alt+ArrowRight": "<M-Right>",
    "Backspace": "<BS>",
    "Escape": "<Esc>",
}

READ_LIST = """
for _, win in ipairs(vim.api.nvim_list_wins()) do
  local buf = vim.api.nvim_win_get_buf(win)
  if vim.bo[buf].filetype == 'foreword' then
    return vim.api.nvim_buf_get_lines(buf, 0, -1, true)
  end
end
return {}
"""


class Neovim(rig.Editor):
    accept_word_key = "Alt+ArrowRight"
    enter_list_key = "Control+n"
    rank_on_entering = 0

    def __init__(self, program: str, home: Path):
        self.folder = home / "notes"
        self.folder.mkdir()
        init = home / "init.lua"
        init.write_text(
            f"vim.opt.runtimepath:append([[{rig.BUNDLES / 'neovim'}]])\n"
            "messages = {}\n"
            "vim.notify = function(text) table.insert(messages, text) end\n"
        )
        with mock.patch.dict(os.environ, rig.isolated_environment(home), clear=True):
            arguments = [program, "--embed", "--headless", "-n", "-i", "NONE", "-u", str(init)]
            self.nvim = pynvim.attach("child", argv=arguments)
        self.nvim.api.set_current_dir(str(self.folder))
        self.lua = self.nvim.exec_lua

    def close(self) -> None:
        with suppress(EOFError):
            self.nvim.quit()
        self.nvim.close()

    def open(self, name: str, text: str = "") -> None:
        (self.folder / name).write_text(text + "\n", encoding="utf-8")
        self.run(f"edit! {name}")
        self.type("GA")
        self.wait_for_server()

    def wait_for_server(self) -> None:
        rig.wait_for(lambda: self.lua("return #vim.lsp.get_clients({ bufnr = 0 })"))

    def run(self, command: str) -> None:
        self.keys("<Esc>")
        self.nvim.command(command)

    def keys(self, *keys: str) -> None:
        for key in keys:
            self.nvim.input(key)
            time.sleep(0.02)

    def type(self, text: str) -> None:
        self.keys(*(character.replace("<", "<lt>") for character in text))

    def press(self, key: str) -> None:
        name = key.replace("Alt+", "M-").replace("Control+", "C-").replace("Shift+", "S-")
        self.keys(KEYS.get(key, f"<{name}>"))

    def text(self) -> str:
        return "\n".join(self.nvim.current.buffer[:])

    def words(self) -> list[str]:
        return [line[3:] for line in self.lua(READ_LIST)]

    def ghost(self) -> str:
        marks = self.nvim.api.buf_get_extmarks(0, -1, 0, -1, {"details": True, "type": "virt_text"})
        return "".join(details["virt_text"][0][0] for *_, details in marks)

    def configure(self, **settings) -> None:
        self.lua("require('foreword').setup(...)", settings)

    def messages(self) -> list[str]:
        return self.lua("return messages")

    def servers(self):
        return rig.servers_of(self.nvim.funcs.getpid())
