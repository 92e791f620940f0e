"""What is left out of a list, and what accepting leaves alone."""

import pytest

from foreword import Document, Markup
from typing_aids import accepted, offered

CORPUS = """The agenda is wonderful, and the agendas of the theatre are too. See you tomorrow.
We are in the United States. What a day. What a fucking mess. What a funny story."""


@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ("Café 😀 is wonderf‸!", "Café 😀 is wonderful!"),
        ("See you tomorr‸.", "See you tomorrow."),
    ],
)
@pytest.mark.parametrize("learn", [True, False])
def test_only_the_typed_letters_are_replaced(trained_on, learn, marked, text):
    assert accepted(trained_on(CORPUS, learn), marked) == text


@pytest.mark.parametrize("typed", ["Agenda", "the", "Quillmere"])
def test_nothing_equals_what_is_typed(trained_on, typed):
    predictor = trained_on(CORPUS)
    assert typed in offered(predictor, f"{typed} and {typed[:-1]}‸")
    assert typed not in offered(predictor, f"{typed}‸")
    assert typed not in offered(predictor, f"{typed} and {typed}‸")


def test_the_word_after_the_cursor_is_not_doubled(trained_on):
    predictor = trained_on(CORPUS)
    assert offered(predictor, "in the United ‸")[0] == "States"
    assert "states" not in map(str.lower, offered(predictor, "in the United ‸ States"))


def test_an_obscenity_needs_the_writers_own_use_and_four_letters(trained_on, tmp_path):
    (blocked := tmp_path / "blocked.txt").write_text("fucking")
    predictor = trained_on(CORPUS, blocked=(blocked,))
    assert "fucking" not in offered(predictor, "What a fuck‸")
    assert offered(predictor, "What a fucking day. What a fu‸") == ["funny"]
    assert "fucking" in offered(predictor, "What a fucking day. What a fuck‸")


def test_no_word_brings_a_sign_that_would_break_the_markup(trained_on):
    predictor = trained_on("We do Research.")
    predictor.writer.open(Document("We do R&D. We like R&D."))
    assert "R&D" in offered(predictor, "We do R‸", Markup.TYPST)
    assert offered(predictor, "We do R‸", Markup.LATEX) == ["Research"]
