"""Keys saved in a real editor by a writer who pauses after each key and takes all that is right.

    python bench/scripted_writer.py neovim PAGE.md [--words 300] [--auto-space]

It drives the editor as the tests do, so run `.ci/editors` first. Settings are the defaults, without
long context, except that listDelayMs is shortened to save time. The page's lines lose their
indentation, which editors add by themselves. The exit status is 1 unless the saved file is exact.
"""

import argparse
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from difflib import unified_diff
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from foreword.evaluation import prose_words, read_texts
from foreword_server.commands.options import positive_number

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from editors import conftest, rig, vscode
from editors.neovim import Neovim

LIST_DELAY_MS = 30
N_NUMBERED_ROWS = 5
FRAGMENT = re.compile(r"[\w'’]*\Z")
FIRST_WORD = re.compile(r"\W*[\w'’-]+")
WORD_GOES_ON = re.compile(r"['’]?\w")


@contextmanager
def launch(name: str, home: Path) -> Iterator[rig.Editor]:
    if name == "neovim":
        with closing(Neovim(rig.find_program("nvim"), home)) as editor:
            yield editor
        return
    vsix = Path(os.environ.get("FOREWORD_VSIX", rig.BUNDLES / "vscode/foreword.vsix"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=rig.find_program("chromium"), args=conftest.OFFLINE_CHROMIUM
        )
        with vscode.launch(browser, vsix, home, rig.isolated_environment(home)) as editor:
            yield editor


def offers(editor: rig.Editor, written: str, just_accepted: bool) -> Iterator[tuple[str, str]]:
    """Each key that accepts something, and the text that it would leave."""
    if rows := editor.words():
        stem = written.removesuffix(" ") + " " if just_accepted else FRAGMENT.sub("", written)
        for number, row in enumerate(rows[:N_NUMBERED_ROWS], 1):
            yield "Tab" if number == 1 else f"Alt+{number}", stem + row.strip()
    elif ghost := editor.ghost():
        yield "Tab", written + ghost
        if word := FIRST_WORD.match(ghost):
            yield editor.accept_word_key, written + word[0]


def write(editor: rig.Editor, page: str, auto_space: bool) -> tuple[int, int]:
    """How many keys it took, and how many of them accepted something."""
    written, n_keys, n_accepts, just_accepted = "", 0, 0, False
    while written != page:
        time.sleep(2 * LIST_DELAY_MS / 1000)
        editor.catch_up()
        has_space = just_accepted and auto_space
        right = [
            (key, text)
            for key, text in offers(editor, written + " " * has_space, just_accepted)
            if page.startswith(text) and not WORD_GOES_ON.match(page, len(text))
            if len(text) > len(written)
        ]
        if just_accepted := bool(right):
            key, written = max(right, key=lambda offer: len(offer[1]))
            editor.press(key)
        else:
            if has_space and re.match(r" \w", page[len(written) : len(written) + 2]):
                written += " "
            editor.strike(page[len(written)])
            written += page[len(written)]
        n_keys += 1
        n_accepts += just_accepted
    return n_keys, n_accepts


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("editor", choices=["neovim", "vscode"])
    parser.add_argument("page", type=Path)
    parser.add_argument("--words", type=positive_number, default=300, help="from the page's start")
    parser.add_argument("--auto-space", action="store_true", help="turn autoSpace on")
    options = parser.parse_args()

    [text] = read_texts([options.page])
    whole = "\n".join(line.strip() for line in text.content.splitlines())
    page = "".join(re.findall(r"\s*\S+", whole)[: options.words]) + "\n"
    with TemporaryDirectory() as home, launch(options.editor, Path(home)) as editor:
        editor.open(f"page{options.page.suffix}")
        editor.configure(listDelayMs=LIST_DELAY_MS, autoSpace=options.auto_space)
        n_keys, n_accepts = write(editor, page, options.auto_space)
        saved = editor.save()

    n_saved = len(page) - n_keys
    n_in_prose = sum(end - start + 1 for start, end in prose_words(text._replace(content=page)))
    print(f"{options.page.name} in {options.editor}, with listDelayMs {LIST_DELAY_MS}")
    print(f"{n_keys} keys, of which {n_accepts} accepted, wrote {len(page)} characters")
    print(f"Saved: {n_saved / len(page):.1%} of all keys, markup and addresses included")
    print(f"       {n_saved / max(1, n_in_prose):.1%} of the keys in words of prose")
    print("The saved file is", "exact" if saved == page else "WRONG")
    print(*unified_diff(page.splitlines(), saved.splitlines(), n=0, lineterm=""), sep="\n")
    return int(saved != page)


if __name__ == "__main__":
    sys.exit(main())
