"""Going back into a sentence."""

import pytest

from typing_aids import accepted, ghost, offered

CORPUS = (
    "It was a big house. " * 6
    + "It was a beautiful day. " * 3
    + "An ant is important. We are unable. We are able. So long. Go along. It is a day."
)


@pytest.fixture
def predictor(trained_on):
    return trained_on(CORPUS)


def test_the_words_after_the_cursor_count(predictor):
    assert offered(predictor, "It was a ‸")[0] == "big"
    assert offered(predictor, "It was a ‸ day")[0] == "beautiful"
    assert offered(predictor, "It was a ‸\nday")[0] == "big"


def test_a_word_typed_straight_before_another_brings_the_space(predictor):
    assert accepted(predictor, "It was a bea‸day.") == "It was a beautiful day."
    assert accepted(predictor, "It was a b‸day.") == "It was a beautiful day."
    assert ghost(predictor, "It was a bea‸day.") == "beautiful "


def test_the_next_word_may_be_one_of_the_writer_s_own(predictor):
    text = "We met Quillmere. It was a bea‸Quillmere"
    assert accepted(predictor, text) == "We met Quillmere. It was a beautiful Quillmere"


@pytest.mark.parametrize(
    "marked",
    [
        pytest.param("It was a ‸day", id="before a word"),
        pytest.param("It was a beau‸tiful day", id="inside a word"),
        pytest.param("Go a‸long", id="inside one that ends in another"),
        pytest.param("Bigday is here, and so is Big‸day", id="inside a name"),
        pytest.param("An ant is impor‸ant", id="where a letter is missing"),
        pytest.param("It was a bea‸5", id="before a digit"),
    ],
)
def test_an_intact_word_is_left_alone(predictor, marked):
    assert offered(predictor, marked) == [] and ghost(predictor, marked) is None
