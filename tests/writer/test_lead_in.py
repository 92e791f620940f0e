"""What the neural model reads before a short document."""

import pytest

from foreword import Document, Markup
from foreword.writer.lead_in import LENGTH, SHORT_DOCUMENT
from typing_aids import at_cursor


@pytest.fixture
def predictor(trained_on):
    return trained_on("Some words.")


def lead_in(predictor, marked="Dear ‸"):
    document, offset = at_cursor(marked)
    with predictor.opened(document):
        predictor.catch_up()
        return predictor.context_at(document, offset).lead_in()


def test_the_nearest_text_comes_last(predictor):
    predictor.writer.notes.add("newer", Markup.PLAIN, modified=2)
    predictor.writer.notes.add("older", Markup.PLAIN, modified=1)
    predictor.writer.open(Document("open"))
    text = lead_in(predictor, "Dear ‸\n\nAnn wrote:\n> quoted\n> mail")
    assert text.replace("---", "").split() == ["older", "newer", "open", "quoted", "mail"]


def test_of_many_notes_the_latest_are_read_up_to_a_length(predictor):
    for number in (*range(0, 40, 2), *range(1, 40, 2)):
        predictor.writer.notes.add(f"Note {number}. " + "word " * 200, Markup.PLAIN, number)
    text = lead_in(predictor)
    assert text.index("Note 38") < text.index("Note 39") and len(text) < LENGTH + 20


def test_secrets_private_files_and_what_was_closed_stay_out(predictor):
    writer = predictor.writer
    writer.open(Document("Quokka is private."), is_private=True)
    writer.open(Document("Lunch is at one.\n\nThe wifi password is Snorkelwombat"))
    writer.notes.add("Tea is at four.\n\nPIN: Wobblegong", Markup.PLAIN)
    writer.notes.remove(writer.notes.add("Removed.", Markup.PLAIN))
    writer.open(closed := Document("Closed."))
    writer.close(closed)
    assert lead_in(predictor) == "Tea is at four.\n\n---\n\nLunch is at one.\n\n---\n\n"


def test_none_in_a_long_document_or_with_learning_off(predictor, trained_on):
    unlearning = trained_on("Some words.", learn=False)
    for each in (predictor, unlearning):
        each.writer.open(Document("Other text."))
    assert lead_in(predictor) and not lead_in(unlearning)
    assert not lead_in(predictor, "word " * SHORT_DOCUMENT + "‸")
