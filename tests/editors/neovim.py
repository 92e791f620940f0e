"""Drives a real Neovim with the plugin on its runtime path and no other configuration."""

import os
import time
from contextlib import suppress
from pathlib import Path
from unittest import mock

import pynvim

from editors import rig

LOAD_PLUGIN = f"vim.opt.runtimepath:append([[{rig.BUNDLES / 'neovim'}]])\n"

KEYS = {
    "ArrowUp": "<Up>",
    "ArrowDown": "<Down>",
    "ArrowLeft": "<Left>",
    "Alt+Backslash": "<M-Bslash>",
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

WATCH = """
watched = { {}, 0 }
vim.on_key(function(_, typed)
  if typed ~= '' then table.insert(watched[1], vim.uv.hrtime() / 1e6) end
end)
local open_win = vim.api.nvim_open_win
vim.api.nvim_open_win = function(...)
  watched[2] = watched[2] + 1
  return open_win(...)
end
"""


class Neovim(rig.Editor):
    accept_word_key = "Alt+ArrowRight"
    dismiss_key = "Control+e"
    enter_list_key = "Control+n"
    rank_on_entering = 0

    def __init__(self, program: str, home: Path, config: str = ""):
        """`config` is the Lua that loads the plugin, if the manual's one line is not to."""
        self.folder = home / "notes"
        self.folder.mkdir()
        init = home / "init.lua"
        init.write_text(
            "messages = {}\n"
            "vim.notify = function(text) table.insert(messages, text) end\n"
            + (config or LOAD_PLUGIN)
        )
        with mock.patch.dict(os.environ, rig.isolated_environment(home), clear=True):
            arguments = [program, "--embed", "--headless", "-n", "-i", "NONE", "-u", str(init)]
            self.nvim = pynvim.attach("child", argv=arguments)
        self.nvim.api.set_current_dir(str(self.folder))
        self.lua = self.nvim.exec_lua

    def close(self) -> None:
        errors = self.nvim.vvars["errmsg"]
        with suppress(EOFError):
            self.nvim.quit()
        self.nvim.close()
        assert "lua" not in errors.lower(), errors

    def open(self, name: str, text: str = "") -> None:
        (self.folder / name).write_text(text + "\n", encoding="utf-8")
        self.run(f"edit! {name}")
        self.type("GA")
        self.wait_for_server()

    def wait_for_server(self) -> None:
        ready = """local client = require('foreword.server').client()
          return client and client.initialized and vim.lsp.buf_is_attached(0, client.id)"""
        rig.wait_for(lambda: self.lua(ready))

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

    def catch_up(self) -> None:
        busy = "return next(require('foreword.server').client().requests) ~= nil"
        rig.wait_for(lambda: not self.lua(busy))

    def type_for_list(self, text: str) -> list[str]:
        self.type(text)
        self.catch_up()
        return rig.wait_for(self.words)

    def type_for_ghost(self, text: str) -> str:
        self.type(text)
        self.catch_up()
        return rig.wait_for(self.ghost)

    def health(self) -> str:
        self.run("checkhealth foreword")
        return rig.wait_for(self.text, lambda report: "pick-5" in report)

    def save(self) -> str:
        self.run("write")
        return Path(self.nvim.current.buffer.name).read_text(encoding="utf-8").removesuffix("\n")

    def watch(self) -> None:
        self.lua(WATCH)

    def watched(self) -> rig.Watched:
        return rig.Watched(*self.lua("return watched"))

    def messages(self) -> list[str]:
        return self.lua("return messages")

    def servers(self):
        return rig.servers_of(self.nvim.funcs.getpid())
