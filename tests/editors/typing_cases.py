"""The list and ghost text, as they must be in every bundle.

Each editor's test module runs the classes of the `*_cases` modules with its own `editor`.
"""

import pytest

from editors.rig import settle, wait_for

PHRASE = "The heron stood in the shallows"
WRITTEN_TWICE = f"{PHRASE}.\n\n{PHRASE}.\n\n"


class TypingCases:
    @pytest.fixture(autouse=True)
    def show_the_list_at_every_key(self, editor):
        editor.configure(display="list")

    @pytest.mark.parametrize("name", ["letter.md", "letter.txt", "COMMIT_EDITMSG"])
    def test_tab_accepts_the_next_word_and_adds_no_space(self, editor, name):
        editor.open(name)
        words = editor.type_for_list("Thank you ")
        assert "for" in words
        editor.press("Tab")
        editor.type(".")
        editor.expect_text(f"Thank you {words[0]}.")

    @pytest.mark.parametrize(
        ("before", "typed", "word"),
        [
            ("", "Howev", "However"),
            ("I hope to ", "recie", "receive"),
            ("Café 😀 is ", "wonderf", "wonderful"),
        ],
        ids=["first word of a line", "correction", "after an emoji"],
    )
    def test_accepting_replaces_only_the_typed_fragment(self, editor, before, typed, word):
        editor.open(f"{typed}.md", before)
        rank = editor.type_for_list(typed).index(word)
        editor.press(f"Alt+{rank + 1}" if rank else "Tab")
        editor.expect_text(before + word)

    def test_a_word_typed_straight_before_another_brings_its_space(self, editor):
        editor.open("before.md", "It was a day")
        for _ in "day":
            editor.press("ArrowLeft")
        assert editor.type_for_list("beautif")[0].strip() == "beautiful"
        editor.press("Tab")
        editor.expect_text("It was a beautiful day")

    def test_a_finished_word_gets_a_list_only_on_request(self, editor):
        editor.open("finished.txt")
        editor.type_for_list("Fix the te")
        editor.type("st")
        settle()
        assert editor.words() == []
        editor.press("Control+Space")
        words = wait_for(editor.words)
        editor.press("Tab")
        editor.expect_text(f"Fix the {words[0]}")

    def test_tab_after_a_finished_word_is_a_tab(self, editor):
        editor.open("columns.txt")
        editor.type_for_list("mi")
        editor.type("lk")
        settle()
        editor.press("Tab")
        assert wait_for(editor.text, lambda text: text != "milk").strip() == "milk"

    def test_the_list_opens_at_the_first_letter_of_a_line(self, editor):
        editor.open("first.md")
        assert all(word.startswith("T") for word in editor.type_for_list("T"))

    @pytest.mark.parametrize("typed", ["buy a ca", "buy a "])
    def test_enter_makes_a_new_line(self, editor, typed):
        editor.open("enter.md", "- ")
        editor.type_for_list(typed)
        editor.press("Enter")
        editor.type("7")
        editor.expect_text(f"- {typed}\n7")

    def test_enter_makes_a_new_line_from_inside_the_list(self, editor):
        editor.open("inside.md")
        editor.type_for_list("Thank you ")
        editor.press(editor.enter_list_key)
        editor.press("ArrowDown")
        editor.press("Enter")
        wait_for(editor.text, lambda text: text.endswith("\n"))

    def test_space_and_punctuation_never_accept(self, editor):
        editor.open("punctuation.md")
        for fragment, mark in [("a hou", " "), ("a gard", ", "), ("a kitch", ".")]:
            editor.type_for_list(fragment)
            editor.type(mark)
        editor.expect_text("a hou a gard, a kitch.")

    @pytest.mark.parametrize(
        ("key", "text"),
        [("ArrowUp", "Hi!\nThank you \nBye"), ("ArrowDown", "Hi\nThank you \nBye!")],
        ids=["up", "down"],
    )
    def test_an_arrow_moves_the_cursor_while_the_list_is_open(self, editor, key, text):
        editor.open(f"{key}.md", "Hi\n\nBye")
        editor.press("ArrowUp")
        editor.type_for_list("Thank you ")
        editor.press(key)
        editor.type("!")
        editor.expect_text(text)

    def test_the_arrows_move_in_the_list_once_it_is_entered(self, editor):
        editor.open("arrows.md", "Hi\n")
        words = editor.type_for_list("Thank you ")
        editor.press(editor.enter_list_key)
        settle()
        for key in ["ArrowDown", "ArrowDown", "ArrowUp", "Tab"]:
            editor.press(key)
        editor.type(".")
        editor.expect_text(f"Hi\nThank you {words[editor.rank_on_entering + 1]}.")

    @pytest.mark.parametrize("number", [1, 3, 5])
    def test_a_number_picks_from_the_list(self, editor, number):
        editor.open(f"pick{number}.md")
        words = editor.type_for_list("Thank you ")
        editor.press(f"Alt+{number}")
        editor.expect_text(f"Thank you {words[number - 1]}")

    def test_a_number_beyond_the_list_does_nothing(self, editor):
        editor.open("short.md")
        editor.configure(maxSuggestions=2)
        editor.type_for_list("Thank you ")
        editor.press("Alt+3")
        editor.type("dear")
        editor.expect_text("Thank you dear")

    def test_tab_on_an_empty_bullet_indents(self, editor):
        editor.open("bullet.md", "- milk\n")
        editor.type("- ")
        settle()
        assert editor.words() == []
        editor.press("Tab")
        text = wait_for(editor.text, lambda text: text != "- milk\n- ")
        assert text.split() == ["-", "milk", "-"]

    @pytest.mark.parametrize("line", ["First paragraph.\n", "- Buy milk"])
    def test_tab_at_the_start_of_a_line_indents(self, editor, line):
        editor.open("indent.md", line)
        editor.press("Enter")
        settle()
        before = editor.text()
        editor.press("Tab")
        assert wait_for(editor.text, lambda text: text != before).split() == before.split()

    def test_a_code_fence_is_silent_and_prose_resumes_after_it(self, editor):
        editor.open("fence.md", "```\n\n```\n\n")
        for _ in range(3):
            editor.press("ArrowUp")
        editor.type("Thank you ")
        settle()
        assert editor.words() == []
        for _ in range(3):
            editor.press("ArrowDown")
        assert "for" in editor.type_for_list("Thank you ")

    def test_a_changed_setting_applies_at_once(self, editor):
        editor.open("setting.md")
        assert len(editor.type_for_list("Thank you ")) == 5
        editor.configure(maxSuggestions=2)
        assert len(editor.type_for_list("for ")) == 2

    def test_list_mode_shows_no_ghost_text(self, editor):
        editor.open("list.md", WRITTEN_TWICE)
        editor.type_for_list("The heron stood ")
        assert editor.ghost() == ""

    def test_ghost_text_is_accepted_whole(self, editor):
        ghost = self.show_ghost_phrase(editor)
        assert editor.words() == []
        editor.press("Tab")
        editor.expect_text(f"{WRITTEN_TWICE}The heron stood {ghost}")

    def test_ghost_text_is_accepted_a_word_at_a_time(self, editor):
        self.show_ghost_phrase(editor)
        for accepted in ["in", "in the"]:
            wait_for(editor.ghost)
            editor.press(editor.accept_word_key)
            editor.expect_text(f"{WRITTEN_TWICE}The heron stood {accepted}")
            settle()

    def test_ghost_mode_shows_the_list_on_request(self, editor):
        self.show_ghost_phrase(editor)
        editor.press("Control+Space")
        words = wait_for(editor.words)
        editor.press("Alt+2")
        editor.expect_text(f"{WRITTEN_TWICE}The heron stood {words[1]}")

    def show_ghost_phrase(self, editor) -> str:
        editor.open("ghost.md", f"{WRITTEN_TWICE}The heron stood")
        editor.configure(display="ghost")
        editor.type(" ")
        settle()
        return wait_for(editor.ghost, lambda ghost: ghost.startswith("in the"))
