import numpy as np
import pytest

from building.corpora import as_text, best, events, file_bytes, model_of, random_sentences
from foreword.build import BuildSettings, build_model
from foreword.build.pruning import min_counts_for
from foreword.errors import ForewordError

TEXT = as_text(random_sentences(3000))
UNSEEN = events(random_sentences(200, seed=1))


def surprise(model):
    return -np.mean([np.log(model.score(context, token)) for context, token in UNSEEN])


def test_a_tiny_corpus_keeps_its_longest_ngrams():
    model = model_of("We met at the old mill. They sat by the old oak.")
    assert best(model, "met", "at", "the", "old") == "mill"
    assert best(model, "sat", "by", "the", "old") == "oak"


def test_default_least_counts_rise_with_the_corpus():
    counts = np.array([min_counts_for(10**power, BuildSettings()) for power in range(1, 11)])
    assert counts[0].max() == 1 and counts[-1].min() > 10
    assert (np.diff(counts, axis=0) >= 0).all() and (np.diff(counts, axis=1) >= 0).all()


def test_least_counts_apply_per_order():
    model = model_of("Red fox runs. Red fox naps. Red hen.", order=3, min_counts=[1, 2, 3])
    assert model.ngram_counts[1:] == [2, 0]
    assert model.settings["dropped"] == {"n-grams below the least count": 6 + 7}


def test_most_successors_keeps_each_contexts_own_best():
    model = model_of("On the table. " * 3 + "By the way. " * 2 + "By the door.", max_successors=1)
    assert max(np.diff(level.successor_starts).max() for level in model.levels) == 1
    assert best(model, "the") == "table"
    assert best(model, "by", "the") == "way"


def test_a_size_is_filled_but_not_passed():
    for size in (15_000, 30_000):
        assert 0.9 * size < len(file_bytes(model_of(TEXT, max_size=size))) <= size


def test_a_larger_size_predicts_better():
    assert surprise(model_of(TEXT, max_size=20_000)) < surprise(model_of(TEXT, max_size=11_000))


def test_a_size_keeps_a_rare_but_telling_ngram():
    text = TEXT + "Zanzibar cloves. " * 3
    by_count = model_of(text, min_counts=[1, 4])
    by_size = model_of(text, max_size=len(file_bytes(by_count)))
    assert best(by_size, "zanzibar") == "cloves" != best(by_count, "zanzibar")


def test_a_generous_size_prunes_nothing():
    assert model_of(TEXT, max_size=10**8).ngram_counts == model_of(TEXT).ngram_counts


def test_an_impossible_size_is_refused():
    with pytest.raises(ForewordError, match="--max-size is too small"):
        model_of(TEXT, max_size=500)


@pytest.mark.parametrize("smoothing", ["kneser-ney", "stupid-backoff", "katz"])
def test_a_weighted_source_outvotes_a_larger_one(tmp_path, smoothing):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "a.txt").write_text("We drink tea. " * 4)
    (tmp_path / "b.txt").write_text("We drink coffee. " * 8)
    plain, weighted = (
        build_model([tmp_path], BuildSettings(smoothing=smoothing, weights=weights))
        for weights in ({}, {tmp_path / "mine": 4})
    )
    assert best(plain, "<s>", "we", "drink") == "coffee"
    assert best(weighted, "<s>", "we", "drink") == "tea"
    if smoothing == "stupid-backoff":
        assert weighted.score(["drink"], "tea") == pytest.approx(16 / 24, rel=1e-3)
