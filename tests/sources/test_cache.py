"""The writer's own words, and which of them come first."""

import pytest

from foreword import Document, Markup
from typing_aids import offered

# Each of the writer's words below has rivals here that start alike.
CORPUS = """It is quite quiet, and the quilt is quick to dry. The results resume a long, lonely
story. We parse the parsley. Ask Kate and Luke about the gnome. A frog is a frog. Fix the fence."""
FILLER = "This is some other text, which is about the weather and nothing else.\n\n"
SCISSORS = "# ------------------------ >8 ------------------------\n"


@pytest.mark.parametrize(
    ("earlier", "typed", "word"),
    [
        ("We met Quillmere there.", "Qui", "Quillmere"),
        ("Then Quillmere came.", "Then quillm", "Quillmere"),
        ("Send your résumé soon.", "My resu", "résumé"),
        ("We met Łukasz there.", "Ask Luk", "Łukasz"),
        ("A long-term plan.", "The lon", "long-term"),
        ("We call parse_header first.", "Then pars", "parse_header"),
        ("It uses rOpenSci and the GNOLL API.", "The GN", "GNOLL"),
        ("We met Quillmere there.", "And Qiullm", "Quillmere"),
        ("Ask Katelinn about it.", "Then Kate", "Katelinn"),
        ("The frobnicator and the frobnicator.", "A frob", "frobnicator"),
    ],
)
def test_a_word_is_learned_from_above_and_from_below(trained_on, earlier, typed, word):
    predictor = trained_on(CORPUS)
    assert word in offered(predictor, f"{earlier}\n\n{typed}‸")
    assert word in offered(predictor, f"{typed}‸\n\n{earlier}")


def test_this_document_comes_first_then_open_ones_then_notes(trained_on):
    predictor = trained_on(CORPUS)
    predictor.writer.notes.add("We met Zorblata there.", Markup.PLAIN)
    predictor.writer.open(Document("We met Zorblatb there."))
    predictor.catch_up()
    words = offered(predictor, "We met Zorblatc there. Then came Zorb‸")
    assert words == ["Zorblatc", "Zorblatb", "Zorblata"]


@pytest.mark.parametrize(("old", "recent"), [("Zorblata", "Zorblatb"), ("Zorblatb", "Zorblata")])
def test_a_recent_word_comes_before_an_old_one(trained_on, old, recent):
    text = f"We met {old} there.\n\n{FILLER * 60}We met {recent} there. {FILLER}Then came Zorb‸"
    assert offered(trained_on(CORPUS), text) == [recent, old]


def test_a_repeated_short_word_still_lets_longer_ones_through(trained_on):
    predictor = trained_on("She has a career. He has a car.")
    assert offered(predictor, "a car a car, a car‸") == ["career"]


def test_a_secret_is_not_learned(trained_on):
    predictor = trained_on(CORPUS)
    assert not offered(predictor, "token: Zq7xKp29vT\n\nUse Zq7‸")
    assert "Zq7xKp29vT" not in predictor.writer.memory.counts.forms.written


def test_a_commit_message_is_offered_the_names_in_its_diff(trained_on):
    predictor = trained_on(CORPUS)
    diff = f"\n\n{SCISSORS}diff --git a/http.py b/http.py\n"
    diff += "".join(f"+def step_{n}_of_many(request_body):\n" for n in range(9))
    marked = f"Fix pars‸{diff}+def parse_header(line):\n"
    assert "parse_header" in offered(predictor, marked, Markup.COMMIT)
    assert offered(predictor, f"Fix the ‸{diff}", Markup.COMMIT)[0] == "fence"
