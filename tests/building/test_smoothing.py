import numpy as np
import pytest
from pytest import approx

from building.corpora import NaiveKneserNey, as_text, events, model_of, random_sentences
from foreword.build.settings import SMOOTHINGS
from foreword.build.smoothing import good_turing_ratios, kneser_ney_discounts

# Ten tokens: cats 3, purr 2, nap 1, loudly 1, and 3 sentence ends.
CATS = "Cats purr. Cats purr loudly. Cats nap."
SENTENCES = random_sentences(400)


def close(expected):
    return approx(expected, rel=1e-3)


def test_stupid_backoff_by_hand():
    model = model_of(CATS, order=3, smoothing="stupid-backoff")
    assert model.score(["<s>", "cats"], "purr") == close(2 / 3)
    assert model.score(["nap", "cats"], "nap") == close(1 / 3)
    assert model.score(["cats"], "loudly") == close(0.4 * 1 / 10)
    assert model.score(["<s>", "cats"], "loudly") == close(0.4 * 0.4 * 1 / 10)
    assert not model.settings["probabilities"]


def test_interpolation_by_hand():
    model = model_of(CATS, order=3, smoothing="interpolation", lambdas=[0.1, 0.3, 0.6])
    assert model.score(["cats", "purr"], "loudly") == close(0.6 / 2 + 0.3 / 2 + 0.1 / 10)
    assert model.score(["cats", "purr"], "cats") == close(0.1 * 3 / 10)
    # Without a trigram context, the other two λs share the whole.
    assert model.score(["nap", "cats"], "purr") == close(0.75 * 2 / 3 + 0.25 * 2 / 10)


def test_kneser_ney_by_hand():
    model = model_of(CATS, order=2)
    # Four words follow one token each and the end follows three. Discounts: 0.5, 1 and 1.5.
    word = (1 - 0.5) / 7 + (4 * 0.5 + 1.5) / 7 / 6
    assert model.score([], "purr") == close(word)
    assert model.score([], "dogs") == close(3.5 / 7 / 6)
    # Bigrams: five once, one twice, one three times, so Y = 5/7.
    d1, d2 = 1 - 2 * 5 / 7 * 1 / 5, 2 - 3 * 5 / 7 * 1 / 1
    assert d2 < 0 < d1, "so the fixed discounts serve here too"
    assert model.score(["cats"], "purr") == close((2 - 1) / 3 + (1 + 0.5) / 3 * word)
    assert model.score(["cats"], "loudly") == close((1 + 0.5) / 3 * word)


def test_kneser_ney_discounts_by_hand():
    assert kneser_ney_discounts(np.array([0, 60, 20, 10, 5])) == approx([0, 0.6, 1.1, 1.8])


def test_katz_by_hand():
    model = model_of(CATS, order=2, smoothing="katz")
    # Bigrams: N(1) = 5, N(2) = 1 and N(3) = 1, so 1* = 2/5. 2* would be 3, and is 1.5 instead.
    assert model.score(["cats"], "nap") == close(0.4 / 3)
    assert model.score(["cats"], "purr") == close(1.5 / 3)
    unseen = 1 - model.score([], "nap") - model.score([], "purr")
    assert model.score(["cats"], "cats") == close((1 - 1.9 / 3) * model.score([], "cats") / unseen)


def test_good_turing_by_hand():
    ratios = good_turing_ratios(np.array([0, 120, 40, 20, 12, 8, 6, 99]))
    assert ratios[1:] * np.arange(1, 7) == approx([2 / 3, 1.5, 2.4, 10 / 3, 4.5, 6])


@pytest.mark.parametrize("tally", [[0] * 8, [0, 9, 0, 4, 0, 0, 7, 0], [0, 1, 5, 9, 1, 8, 1, 0]])
def test_good_turing_counts_rise_and_stay_below_the_real_ones(tally):
    adjusted = (good_turing_ratios(np.array(tally)) * np.arange(7))[:6]
    assert (np.diff(adjusted) > 0).all() and (adjusted[1:] < np.arange(1, 6)).all()


@pytest.mark.parametrize("min_counts", [[1], [1, 1], [1, 1, 1], [1] * 5, [1, 2, 2, 3, 3]])
def test_kneser_ney_equals_a_naive_one(min_counts):
    model = model_of(as_text(SENTENCES), order=len(min_counts), min_counts=min_counts, bits=16)
    naive = NaiveKneserNey(SENTENCES, min_counts)
    for context, token in events(SENTENCES[:15] + random_sentences(15, seed=1)):
        assert model.score(context, token) == close(naive.score(context, token))


@pytest.mark.parametrize("smoothing", [name for name in SMOOTHINGS if name != "stupid-backoff"])
@pytest.mark.parametrize(
    ("text", "pruning"),
    [
        ("Hello", {}),
        ("Go go. " * 50, {}),
        (as_text(SENTENCES), {}),
        (as_text(SENTENCES), {"min_counts": [20, 20]}),
        (as_text(SENTENCES), {"max_successors": 2}),
        (as_text(SENTENCES), {"max_size": 20_000}),
    ],
    ids=["one word", "only high counts", "whole", "by count", "by successors", "by size"],
)
def test_distributions_sum_to_one_and_rule_nothing_out(smoothing, text, pruning):
    model = model_of(text, smoothing=smoothing, bits=16, **pruning)
    for context, _ in events([["hello"], ["go", "go"], *SENTENCES[:20]]):
        scores = model.distribution(context)
        assert scores.sum() == approx(1, abs=1e-3) and scores.min() > 0


def test_fitted_lambdas_follow_how_much_the_context_tells():
    words = [word for sentence in random_sentences(3000) for word in sentence]
    shuffled = np.random.default_rng(0).permutation(words).reshape(-1, 1)[: len(words) // 50 * 50]
    loose = model_of(as_text(shuffled.reshape(-1, 50).tolist()), order=2, smoothing="interpolation")
    tight = model_of(as_text(random_sentences(3000)), order=2, smoothing="interpolation")
    assert sum(tight.settings["lambdas"]) == approx(1)
    assert loose.settings["lambdas"][1] < 0.3 < 0.6 < tight.settings["lambdas"][1]
    assert tight.settings["words"] == len(words), "the held-out text is counted in the end"
