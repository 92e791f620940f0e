import pytest

from building.corpora import best, offered_words
from foreword.ngrams.file import BUNDLED_MODEL, load_model


@pytest.fixture(scope="module")
def model():
    return load_model(BUNDLED_MODEL)


def test_it_is_small_and_its_rounded_scores_sum_to_one(model):
    assert BUNDLED_MODEL.stat().st_size <= 25 * 10**6
    words = ["<s>", "on", "the", "other", "hand", ",", "we", "would", "like", "to", "qqq"]
    for end in range(len(words) + 1):
        assert model.distribution(words[:end]).sum() == pytest.approx(1, abs=0.02)
    assert best(model, *words[:4]) == "hand"


def test_real_words_are_offered_in_their_usual_forms(model):
    usual = "I I'm London GitHub JSON Kubernetes colour color café zygote"
    ordinary = "gay lesbian Jew Muslim transgender disabled breast penis vagina"
    lookalikes = "class assess cocktail injunction Dickens snigger analysis retardant"
    assert set(f"{usual} {ordinary} {lookalikes}".split()) <= offered_words(model)


def test_slips_and_abuse_are_not(model):
    slips = "seperate teh recieve definately dont alot thier untill wierd occured publically"
    abuse = "fuck fucking motherfuckers shitty bullshit cunts bitch's faggots niggers retarded kike"
    assert not set(f"{slips} {abuse}".split()) & {word.lower() for word in offered_words(model)}
