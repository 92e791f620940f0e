"""The default display, which a fast typist hardly sees, and dismissing."""

import os
import re
from itertools import pairwise
from pathlib import Path

import pytest

from editors.rig import settle, wait_for
from editors.typing_cases import WRITTEN_TWICE

NEVER_MS = 10_000
DEFAULT_DELAY_MS = 400
PAGE = Path(__file__).with_name("page.md")
# The page's 300 words take over three minutes in each editor.
N_WORDS = int(os.environ.get("FOREWORD_PAGE_WORDS", "40"))


class QuietCases:
    def test_sure_ghost_text_shows_at_once_and_outlasts_the_pause(self, editor):
        editor.open("sure.md", f"{WRITTEN_TWICE}The heron stood")
        editor.configure(listDelayMs=NEVER_MS)
        editor.type(" ")
        wait_for(editor.ghost, lambda ghost: ghost.startswith("in the"))
        editor.configure(listDelayMs=0)
        editor.type("in ")
        settle()
        wait_for(editor.ghost, lambda ghost: ghost.startswith("the"))
        assert editor.words() == []

    def test_a_pause_opens_five_rows_and_the_next_key_closes_them(self, editor):
        editor.open("pause.md")
        editor.configure(ghostConfidence=1)
        assert len(editor.type_for_list("Thank you ")) == 5
        editor.configure(listDelayMs=NEVER_MS)
        editor.type("f")
        settle()
        assert editor.words() == []

    def test_tab_takes_the_first_row_after_a_pause(self, editor):
        editor.open("row.md")
        editor.configure(ghostConfidence=1)
        words = editor.type_for_list("Thank you ")
        editor.press("Tab")
        editor.type(".")
        editor.expect_text(f"Thank you {words[0]}.")

    def test_a_list_that_was_asked_for_stays_while_the_word_is_typed(self, editor):
        editor.open("asked.md", "It was a ")
        editor.configure(listDelayMs=NEVER_MS)
        editor.press("Control+Space")
        wait_for(editor.words)
        assert "wonderful" in editor.type_for_list("wonde")

    def test_moving_the_cursor_offers_nothing(self, editor):
        editor.open("moved.md", f"{WRITTEN_TWICE}The heron stood \nThe heron stood ")
        editor.press("ArrowUp")
        settle()
        assert (editor.words(), editor.ghost()) == ([], "")

    @pytest.mark.parametrize("display", ["auto", "list"])
    def test_a_dismissed_list_stays_away_until_the_next_word(self, editor, display):
        editor.open(f"dismissed-{display}.md")
        editor.configure(display=display, ghostConfidence=1)
        editor.type_for_list("Thank y")
        editor.press(editor.dismiss_key)
        editor.type("o")
        settle()
        assert editor.words() == []
        assert "for" in editor.type_for_list("u ")
        assert editor.text() == "Thank you "

    def test_dismissed_ghost_text_stays_away_until_the_next_word(self, editor):
        editor.open("dismissed.md", f"{WRITTEN_TWICE}The heron ")
        editor.type("s")
        settle()
        wait_for(editor.ghost)
        editor.press(editor.dismiss_key)
        editor.type("t")
        settle()
        assert (editor.words(), editor.ghost()) == ([], "")
        editor.type("ood ")
        wait_for(editor.ghost, lambda ghost: ghost.startswith("in the"))

    @pytest.mark.parametrize("display", ["auto", "list", "ghost"])
    def test_a_key_gives_ghost_text_however_unsure(self, editor, display):
        editor.open(f"unsure-{display}.md")
        editor.configure(display=display, ghostConfidence=1, listDelayMs=NEVER_MS)
        editor.type("It was a ")
        settle()
        assert editor.ghost() == ""
        editor.press(editor.ask_ghost_key)
        ghost = wait_for(editor.ghost)
        editor.press("Tab")
        editor.expect_text(f"It was a {ghost}")

    def test_a_fast_writer_never_sees_the_list_and_the_file_is_exact(self, editor):
        page = re.match(rf"(\s*\S+){{1,{N_WORDS}}}", PAGE.read_text(encoding="utf-8"))[0]
        editor.open("fast.md")
        editor.watch()
        editor.type_at(8, page)
        editor.press("Enter")
        key_times_ms, n_list_openings = editor.watched()
        assert len(key_times_ms) >= len(page)
        # A busy machine makes the writer pause, and then the list may open.
        n_pauses = sum(b - a > 0.9 * DEFAULT_DELAY_MS for a, b in pairwise(key_times_ms))
        assert n_list_openings <= n_pauses
        assert editor.save() == page + "\n"
