import numpy as np
import pytest

from building.corpora import as_text, events, model_of, random_sentences
from foreword.ngrams.listing import list_ngrams

SENTENCES = random_sentences(300)


@pytest.mark.parametrize("settings", [{}, {"max_size": 15_000}, {"max_successors": 3}])
def test_a_distribution_is_plain_backoff_over_the_listed_ngrams(settings):
    model = model_of(as_text(SENTENCES), **settings)
    scores, weights = {(n,): score for n, score in enumerate(model.unigram)}, {}
    for listing in list_ngrams(model):
        scores |= zip(map(tuple, listing.ngrams.tolist()), listing.scores, strict=True)
        weights |= zip(map(tuple, listing.contexts.tolist()), listing.weights, strict=True)

    def back_off(gram):
        return scores.get(gram) or weights.get(gram[:-1], 1) * back_off(gram[1:])

    for context, token in events(SENTENCES[:10] + random_sentences(10, seed=1)):
        ids = [model.token_id(word) for word in context]
        expected = [back_off((*ids, n)) for n in range(len(model.vocabulary))]
        np.testing.assert_allclose(model.distribution(context), expected, 1e-5)
        assert model.score(context, token) == pytest.approx(expected[model.token_id(token)], 1e-5)


def test_matches_run_from_bigrams_to_the_longest_known_context():
    model = model_of("We met at the old mill.")
    assert [match.order for match in model.matches(["we", "met", "at", "the", "old"])] == [
        2,
        3,
        4,
        5,
    ]
    assert [match.order for match in model.matches(["we", "the", "old"])] == [2, 3]
    assert model.matches([]) == model.matches(["old", "unheard"]) == []


def test_unknown_tokens_share_one_context():
    model = model_of("Ask Ana now. Ask Bob now. Ask me later. Tell me later.", min_counts=[2])
    assert model.score(["ask", "zoe"], "now") > 2 * model.score([], "now")


def test_a_distribution_is_the_callers_to_change():
    model = model_of("Hello there.")
    model.distribution([])[:] = 0
    assert model.distribution([]).sum() == pytest.approx(1)
