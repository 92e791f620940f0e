"""Focusing on a cursor is the only write that a query makes."""

import pickle

import pytest

from foreword import Markup, Predictor
from foreword.writer.wordlists import parse_word_list
from typing_aids import at_cursor

REPORT = "Please send Quillmere’s long-term figures to our auditors before Friday. "
FILLER = "This is some other text, which is about the weather and nothing else.\n\n"


def state_of(writer, document):
    [(lexicon, counts, _)] = writer.memory.counts.learned.values()
    # Pairs and triples are merged when they are looked up, so they are compared by their answers.
    words = counts.words.nonzero()[0].tolist()
    pairs = {a: counts.successors(a) for a in words}
    triples = [counts.successors(b, a) for a in words for b in pairs[a].keys.tolist()]
    tallies = counts.words, counts.forms, counts.cases, pairs, triples
    return {
        "lexicon": pickle.dumps((len(lexicon), lexicon.forms.written, lexicon.forms_of)),
        "counts": (counts.version, counts.total, counts.n_queued, pickle.dumps(tallies)),
        "document": (document.version, document.text(), list(document.passages)),
    }


@pytest.mark.parametrize(
    ("typed", "phrase"),
    [
        ("Please send ", "Quillmere’s long-term figures"),
        ("Please send Quillm", "Quillmere’s long-term figures"),
        # Neither the text nor the lexicon holds this word in capitals.
        ("PLEASE SEND QUILLM", "QUILLMERE’S"),
    ],
)
@pytest.mark.parametrize("reranks", [False, True])
def test_a_query_changes_nothing(trained_on, english, reranks, typed, phrase):
    predictor = Predictor(english) if reranks else trained_on(FILLER + "Please send it to us.")
    writer = predictor.writer
    writer.use_word_list(parse_word_list("kubeFlow\n!weather"))
    writer.notes.add(REPORT, Markup.PLAIN)
    document, offset = at_cursor(f"{FILLER * 400}{REPORT * 3}{typed}‸\n\nMore.", Markup.MARKDOWN)
    writer.open(document)
    predictor.catch_up()
    writer.focus(document, offset)
    before = state_of(writer, document)

    _, suggestions = predictor.complete(document, offset)
    _, text = predictor.ghost(document, offset, confidence=0)
    opinions = predictor.sources.consult(predictor.context_at(document, offset))
    assert text.startswith(phrase) and opinions.explain(suggestions[0].word_id)["document"] > 0

    after = state_of(writer, document)
    assert [part for part in before if after[part] != before[part]] == []
