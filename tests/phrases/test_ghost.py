"""Ghost text: one word or a phrase, when it is likely enough."""

import pytest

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
