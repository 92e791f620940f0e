import random
from collections import Counter
from itertools import pairwise

import pytest

from foreword import Document, Markup
from foreword.text.tokens import BOUNDARY
from foreword.writer.counts import Counts
from foreword.writer.forms import Forms
from foreword.writer.lexicon import Lexicon
from typing_aids import offered

FILLER = "This is some other text, which is about the weather and nothing else.\n\n"
CORPUS = "We met them there. Then we sailed back in time. Ask them. Thank you for the print."


@pytest.fixture
def predictor(trained_on):
    return trained_on(CORPUS)


@pytest.fixture
def model_alone(trained_on):
    return trained_on(CORPUS, learn=False)


def words_at_end(predictor, document):
    return [s.word for s in predictor.complete(document, len(document))[1]]


def test_counts_equal_those_of_counting_what_is_left(predictor):
    rng = random.Random(1)
    lexicon = Lexicon(predictor.models, Forms([predictor.models.vocabulary]))
    counts, kept = Counts(lexicon), []
    for _ in range(300):
        if kept and rng.random() < 0.4:
            counts.queue(kept.pop(rng.randrange(len(kept))), -1)
        else:
            kept.append(
                lexicon.forms.encode([BOUNDARY, *rng.choices(["a", "b", "zork", ","], k=40)])
            )
            counts.queue(kept[-1], 1)
        counts.step(thorough=rng.random() < 0.5)
    counts.flush()
    a, b = lexicon.find("a"), lexicon.find("zork")
    passages = [lexicon.word_of[forms].tolist() for forms in kept]
    after_b = Counter(y for ids in passages for x, y in pairwise(ids) if x == b)
    after_a_b = Counter(
        ids[n + 2] for ids in passages for n in range(39) if ids[n : n + 2] == [a, b]
    )
    assert dict(zip(*counts.successors(b), strict=True)) == after_b
    assert dict(zip(*counts.successors(b, a), strict=True)) == after_a_b
    assert counts.words[b] == sum(ids.count(b) for ids in passages)


def test_deleted_text_is_forgotten_at_once(predictor):
    for distance in (0, 500):
        with predictor.opened(
            Document(f"Ask Quillmere.\n\n{FILLER * distance}Ask Quillm")
        ) as document:
            assert words_at_end(predictor, document)[0] == "Quillmere"
            document.replace(4, 13, "them")
            assert "Quillmere" not in words_at_end(predictor, document)


def test_other_documents_count_while_they_are_open(predictor):
    with predictor.opened(Document("We sailed to Quillmere Harbour. " * 5)):
        assert offered(predictor, "Then Quillm‸")[0] == "Quillmere"
        assert offered(predictor, "Back in Quillmere ‸")[0] == "Harbour"
    assert "Quillmere" not in offered(predictor, "Then Quillm‸")


def test_with_learning_off_nothing_is_learned(model_alone):
    with model_alone.opened(Document("We met Quillmere and Quillmere.")):
        assert "Quillmere" not in offered(model_alone, "We met Quillmere. Then Quillm‸")


def test_an_edit_far_above_can_silence_the_cursor(model_alone):
    with model_alone.opened(Document(f"{FILLER * 500}Thank ", Markup.MARKDOWN)) as document:
        assert words_at_end(model_alone, document)
        document.replace(0, 0, "```\n")
        assert not words_at_end(model_alone, document)


def test_a_long_document_answers_before_it_is_read(predictor):
    text = f"Ask Quillmere.\n\n{FILLER * 30_000}Ask Quillm"
    with predictor.opened(Document(text, Markup.MARKDOWN)) as document:
        assert "Quillmere" not in words_at_end(predictor, document)
        assert sum(passage.prose is not None for passage in document.passages) < 100
        predictor.catch_up()
        assert words_at_end(predictor, document)[0] == "Quillmere"


def test_a_long_document_is_silent_in_a_fence_before_it_is_read(predictor):
    assert offered(predictor, "pri‸") == ["print"]
    with predictor.opened(Document(f"```\n{FILLER * 5000}pri", Markup.MARKDOWN)) as document:
        assert not words_at_end(predictor, document)


def test_the_words_of_closed_documents_do_not_pile_up(predictor):
    predictor.writer.open(Document("We met Quillmere there."))
    note = predictor.writer.notes.add("We met Varnholt there.", Markup.PLAIN)
    for batch in range(8):
        with predictor.opened(Document(" ".join(f"w{batch}_{n}" for n in range(10_000)))):
            predictor.catch_up()
    predictor.catch_up()
    assert len(predictor.writer.memory.counts.forms.written) < 40_000
    assert offered(predictor, "Then Quillm‸")[0] == "Quillmere"
    assert offered(predictor, "Then Varnh‸") == ["Varnholt"]
    predictor.writer.notes.remove(note)
    assert offered(predictor, "Then Varnh‸") == []
