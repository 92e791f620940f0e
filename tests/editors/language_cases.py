"""Writing in other languages, as it must be in every bundle."""

import pytest

from editors.rig import wait_for

GERMAN = "Wir haben gestern lange über die Reise gesprochen, und ich weiß nicht, ob das geht. "
RUSSIAN = "Мы вчера долго говорили о поездке, и я не знаю, что теперь делать. "
FRENCH = "Nous avons vu une hirondelle dans le jardin, et je ne sais pas où elle est. "


class LanguageCases:
    @pytest.mark.parametrize(
        ("before", "typed", "word"),
        [
            (f"{GERMAN}Sie wohnt in der ", "Stra", "Straße"),
            (f"{GERMAN}Wir sprechen ", "uber", "über"),
            (f"{RUSSIAN}Большое ", "спас", "спасибо"),
            (f"{FRENCH}Voici ", "l'hiron", "l'hirondelle"),
        ],
        ids=["sharp s", "umlaut left out", "Cyrillic", "elision"],
    )
    def test_accepting_replaces_only_the_typed_fragment(self, editor, before, typed, word):
        editor.open(f"{len(before)}.md", before.replace(". ", ".\n"))
        editor.configure(display="list")
        rank = editor.type_for_list(typed).index(word)
        editor.press(f"Alt+{rank + 1}")
        editor.expect_text(before.replace(". ", ".\n") + word)

    def test_the_languages_own_closing_quote_takes_the_added_space_back(self, editor):
        before = f"{GERMAN.strip()}\nSie sagte: „Das ist "
        editor.open("quote.md", before)
        editor.configure(display="ghost", autoSpace=True, ghostConfidence=0)
        editor.type("natürl")
        wait_for(editor.ghost, lambda ghost: ghost.strip() == "ich")
        editor.press("Tab")
        editor.expect_text(f"{before}natürlich ")
        editor.type("“")
        editor.expect_text(f"{before}natürlich“")
