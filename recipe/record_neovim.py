"""Record the README's animation and the manual's picture in a real Neovim, with default settings.

    uv run --with pillow --with pyte python recipe/record_neovim.py

It needs nvim, tmux and the DejaVu fonts. The sample text is model-written.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pyte
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parents[1]
IMAGES = ROOT / "docs/images"
COLUMNS, ROWS = 66, 10
CELL_WIDTH, CELL_HEIGHT, MARGIN = 12, 25, 14
FONT = ImageFont.truetype("DejaVuSansMono.ttf", 20)
BACKGROUND, FOREGROUND, LABEL = "#14161b", "#e0e2ea", "#8cf8f7"

OPENING = "# Note for Priyanka\n\n\n"
PAUSE = "pause"
KEY_NAMES = {"Tab": "Tab", "M-2": "Alt-2"}
SCRIPT = [
    *("Thank you ", "Tab", PAUSE, "M-2", " quick res", "Tab", ", Pri", "Tab", "."),
    *(" Please let ", *["Tab"] * 5, "."),
]
EXPECTED = (
    "Thank you for the quick response, Priyanka. Please let me know if you have any questions."
)

INIT = f"""vim.opt.runtimepath:append([[{ROOT / "editors/neovim"}]])
vim.cmd([[set termguicolors linebreak laststatus=0 noruler noshowmode fillchars=eob:\\ ]])
vim.cmd('highlight NonText guifg=#8a8f99')
"""

Tmux = Callable[..., str]


def photograph(tmux: Tmux, label: str = "") -> Image.Image:
    screen = pyte.Screen(COLUMNS, ROWS)
    pyte.Stream(screen).feed(tmux("capture-pane", "-epN").rstrip("\n").replace("\n", "\r\n"))
    size = (COLUMNS * CELL_WIDTH + 2 * MARGIN, (ROWS - 1) * CELL_HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, BACKGROUND)
    draw = ImageDraw.Draw(image)

    def cell(column: int, row: int, width: int = CELL_WIDTH) -> tuple[int, int, int, int]:
        x, y = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
        return x, y, x + width - 1, y + CELL_HEIGHT - 1

    # The last row is the command line.
    for row in range(ROWS - 1):
        for column, character in screen.buffer[row].items():
            if character.bg != "default":
                draw.rectangle(cell(column, row), f"#{character.bg}")
            colour = FOREGROUND if character.fg == "default" else f"#{character.fg}"
            draw.text(cell(column, row)[:2], character.data, colour, FONT)
    column, row = map(int, tmux("display", "-p", "#{cursor_x} #{cursor_y}").split())
    draw.rectangle(cell(column, row, width=2), FOREGROUND)
    draw.text((size[0] - MARGIN, size[1] - MARGIN), label, LABEL, FONT, anchor="rd")
    return image


def perform(tmux: Tmux) -> Iterator[tuple[str, Image.Image, int]]:
    """Each frame, with its step and how many milliseconds it shows."""
    for step, following in zip(SCRIPT, [*SCRIPT[1:], ""], strict=True):
        if step == PAUSE:
            time.sleep(1)
        elif step in KEY_NAMES:
            tmux("send-keys", step)
            time.sleep(0.1)
            yield step, photograph(tmux), 150
        else:
            for character in step:
                tmux("send-keys", "-l", character)
                time.sleep(0.1)
                yield step, photograph(tmux), 90
        if following in KEY_NAMES:
            yield step, photograph(tmux, KEY_NAMES[following]), 1300 if step == PAUSE else 450
    yield "", photograph(tmux), 2500


def main() -> None:
    with TemporaryDirectory() as home:
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        environment = {"HOME": home, "PATH": path, "LANG": "C.UTF-8"}

        def tmux(*arguments: str) -> str:
            command = ["tmux", "-f", os.devnull, "-S", "socket", *arguments]
            return subprocess.check_output(command, cwd=home, env=environment, text=True)

        Path(home, "init.lua").write_text(INIT)
        Path(home, "note.md").write_text(OPENING)
        neovim = ["nvim", "-n", "-u", "init.lua", "+$", "+startinsert", "note.md"]
        tmux("new-session", "-d", "-x", str(COLUMNS), "-y", str(ROWS), *neovim)
        try:
            time.sleep(5)
            steps, frames, durations = zip(*perform(tmux), strict=True)
            written = " ".join(tmux("capture-pane", "-p").split())
        finally:
            tmux("kill-server")
    if not written.endswith(EXPECTED):
        sys.exit(f"The suggestions have changed, so the script wrote this instead: {written}")
    with_list = frames[steps.index(PAUSE)]
    with_list.save(IMAGES / "neovim.png", optimize=True)
    # With one palette, each frame stores only what has changed.
    palette = with_list.quantize(48, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / "neovim.gif", append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
