"""Ghost text: one word or a phrase, when it is likely enough."""

import pytest

from foreword import Document, Markup
from typing_aids import ghost, offered

CORPUS = """However, I didn't. However, we receive it in London. Thank you very much.
Thank you very much. It is very important. It is very important. It is very impressive.
The cat is in the United States. The dog is in the United States. The big plan is good."""
REPORT = "Please send the quarterly figures to our auditors before Friday. "


@pytest.fixture
def predictor(trained_on):
    return trained_on(f"{CORPUS}\n\n" * 3)


def test_a_repeated_sentence_is_offered_as_a_phrase(predictor):
    text = ghost(predictor, REPORT * 2 + "Please send the ‸")
    assert text == "quarterly figures to our auditors before Friday"


def test_a_phrase_goes_on_through_a_compound(predictor):
    marked = "See the big long-term plan now. " * 2 + "See the big ‸"
    assert ghost(predictor, marked) == "long-term plan now"


@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ("Howev‸", "However, I didn't"),
        ("HOWEV‸", "HOWEVER"),
        ("I did‸", "didn't"),
        ("It’s true, I did‸", "didn’t"),
        ("in Lond‸", "London"),
        ("Thank yo‸", "you very much"),
    ],
)
def test_it_extends_what_is_typed(predictor, marked, text):
    assert ghost(predictor, marked, confidence=0) == text


@pytest.mark.parametrize("marked", ["in lond‸", "recie‸"])
def test_it_never_changes_what_is_typed(predictor, marked):
    assert offered(predictor, marked)
    assert ghost(predictor, marked, confidence=0) is None


@pytest.mark.parametrize(
    ("silent", "shown"),
    [
        pytest.param("The ‸", "The ca‸", id="unsure"),
        pytest.param("Howeve‸", "Howev‸", id="one letter left"),
        pytest.param("I didn’‸", "I did‸", id="one letter after an apostrophe"),
        pytest.param("very impor‸tant", "very impor‸", id="inside a word"),
        pytest.param("Thank you very\n‸", "Thank you very ‸", id="empty line"),
        pytest.param("in the United ‸ States", "in the United ‸", id="already written"),
    ],
)
def test_none_when_unsure_useless_or_in_the_way(predictor, silent, shown):
    assert ghost(predictor, shown)
    assert ghost(predictor, silent) is None


def test_confidence_sets_how_sure(predictor):
    assert ghost(predictor, "It is very imp‸") == "important"
    assert ghost(predictor, "It is very imp‸", confidence=0.9) is None


def test_a_phrase_stops_before_it_doubles_a_word(predictor):
    assert ghost(predictor, "Thank you ve‸") == "very much"
    assert ghost(predictor, "Thank you ve‸ much") == "very"
    assert ghost(predictor, REPORT * 2 + "Please send the quar‸ to our") == "quarterly figures"
    assert ghost(predictor, "It is " + "very " * 8 + "‸") == "very"


def test_a_phrase_runs_through_a_comma_but_never_ends_in_one(predictor):
    letter = "Yes, of course, we will come. "
    assert ghost(predictor, letter * 3 + "Yes, of cou‸").startswith("course, we")
    assert ghost(predictor, "Howev‸", confidence=0.6) == "However"


def test_on_request_it_comes_however_unsure_and_after_a_finished_word(predictor):
    assert ghost(predictor, "The ‸") is None
    assert ghost(predictor, "The ‸", automatic=False).split()[0] in ("cat", "dog", "big", "United")
    assert ghost(predictor, "Thank you‸") is None
    assert ghost(predictor, "Thank you‸", automatic=False) == " very much"
    assert ghost(predictor, "in lond‸", automatic=False) is None


@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ("Thank you‸", " very much"),
        ("Thank you ‸", "very much"),
        ("Thank you very much‸", "."),
        ("`Thank you‸", None),
    ],
)
def test_after_an_accept_the_next_word_brings_its_own_space(predictor, marked, text):
    assert ghost(predictor, marked, Markup.MARKDOWN, automatic=False, accepted=True) == text


def ghosts_while_adding(predictor, start, edits):
    """What would stand after `start` if the ghost text were taken, before and after each edit."""
    with predictor.opened(Document(start)) as document:
        for edit in ["", *edits]:
            document.replace(len(document), len(document), edit)
            typed, text = predictor.ghost(document, len(document))
            yield text and (document.text().removesuffix(typed) + text).removeprefix(start)


def test_a_phrase_stays_put_while_it_is_typed_along_and_goes_when_it_is_left(predictor):
    start = REPORT * 2 + "Please send the "
    *along, left = ghosts_while_adding(predictor, start, "quarterly figures z")
    assert set(along) == {"quarterly figures to our auditors before Friday"} and left is None


def test_any_editor_gets_the_next_word_after_an_accept_but_not_after_typing(trained_on):
    predictor = trained_on("Go north now. Go north now. Go north now. Go north. Go south. Go up.")
    assert list(ghosts_while_adding(predictor, "Go ", ["north"])) == ["north", "north now"]
    assert ghost(predictor, "Go north‸") is None
