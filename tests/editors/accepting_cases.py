"""What follows an accepted suggestion: the next one, or a space."""

import random

import pytest

from editors.rig import settle, wait_for

COMPLETIONS = {"wonderf": "wonderful", "beautif": "beautiful", "tomorr": "tomorrow"}
SURROUNDINGS = [
    *(("", after) for after in [" ", ", ", ". ", "? ", "; ", "\n", ".\n"]),
    ("(", ") "),
    ('"', '" '),
    ("*", "*, "),
]


class TabAfterTabCases:
    @pytest.mark.parametrize(
        ("display", "auto_space"),
        [("auto", False), ("list", False), ("ghost", False), ("auto", True)],
    )
    def test_tabs_alone_write_a_phrase(self, editor, display, auto_space):
        phrase = "Please let me know if you"
        editor.open(f"tabs-{display}-{auto_space}.md")
        editor.configure(display=display, autoSpace=auto_space)
        editor.type("Please let ")
        while len(editor.text()) < len(phrase):
            settle()
            editor.accept()
        assert editor.text().startswith(phrase)

    @pytest.mark.parametrize("display", ["auto", "list"])
    def test_typing_after_an_accept_ignores_the_next_offer(self, editor, display):
        editor.open(f"after-{display}.md")
        editor.configure(display=display, ghostConfidence=1)
        expected = ""
        for after in [" and ", ", ", "ly\n"]:
            assert editor.type_for_list("it is wonderf")[0] == "wonderful"
            editor.accept()
            wait_for(lambda: editor.words() or editor.ghost())
            editor.type_at(20, after)
            expected += f"it is wonderful{after}"
            editor.expect_text(expected)


class AutoSpaceCases:
    def test_accepting_adds_a_space_that_the_next_word_keeps(self, editor):
        self.accept_wonderful(editor, "kept.md")
        editor.type("day.")
        editor.expect_text("A wonderful day.")

    def test_a_typed_space_is_not_doubled_and_then_stays(self, editor):
        self.accept_wonderful(editor, "confirmed.md")
        editor.type(" .5")
        editor.expect_text("A wonderful .5")

    def test_no_space_is_added_before_another(self, editor):
        editor.open("before.md", "A  day")
        editor.configure(display="list", autoSpace=True)
        for _ in " day":
            editor.press("ArrowLeft")
        editor.type_for_list("wonderf")
        editor.accept()
        settle()
        assert editor.text() == "A wonderful day"

    @pytest.mark.parametrize("auto_space", [False, True])
    def test_typing_at_speed_gives_the_same_text_with_it_on_and_off(self, editor, auto_space):
        editor.open(f"speed-{auto_space}.md")
        editor.configure(display="list", autoSpace=auto_space)
        chance = random.Random(12)
        expected = ""
        for before, after in chance.sample(SURROUNDINGS, len(SURROUNDINGS)):
            typed, word = chance.choice(list(COMPLETIONS.items()))
            lead = chance.choice(["so ", "and ", "very "]) + before
            editor.type_at(chance.uniform(15, 60), lead + typed)
            wait_for(editor.words, lambda words, word=word: words[:1] == [word])
            editor.press("Tab")
            editor.type_at(chance.uniform(15, 60), after)
            expected += lead + word + after
        editor.expect_text(expected)

    def accept_wonderful(self, editor, name: str) -> None:
        editor.open(name)
        editor.configure(display="list", autoSpace=True)
        editor.type_for_list("A wonderf")
        editor.press("Tab")
        editor.expect_text("A wonderful ")
