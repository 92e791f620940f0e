"""The phrase below the list's words."""

from typing_aids import offered

LETTER = "Please let me know if you have any questions. "
OTHERS = "Please let us go. Please let them in. Please let it be. Please let him out. "


def test_a_set_phrase_takes_the_last_row(trained_on):
    predictor = trained_on(LETTER * 9 + OTHERS)
    words = offered(predictor, "Please let ‸", limit=4)
    rows = offered(predictor, "Please let ‸", limit=4, phrase=True)
    assert rows == [*words[:3], "me know if you have any questions"]


def test_a_short_list_or_an_unsure_one_keeps_its_words(trained_on):
    for predictor, limit in (trained_on(LETTER * 9 + OTHERS), 2), (trained_on(LETTER + OTHERS), 5):
        rows = offered(predictor, "Please let ‸", limit=limit, phrase=True)
        assert rows == offered(predictor, "Please let ‸", limit=limit)
