"""Whatever the edits, the window predicts as if freshly read, and it reads little."""

from pathlib import Path

import numpy as np
import pytest

pytestmark = pytest.mark.neural


@pytest.fixture(scope="module")
def network(folder: Path):
    from foreword.neural.network import Network

    return Network(folder)


@pytest.fixture(scope="module")
def encode(folder: Path):
    from foreword.neural.tokenizer import Tokenizer

    return Tokenizer(folder).context


@pytest.fixture
def new_window(network):
    from foreword.neural.window import ContextWindow

    return lambda capacity=128, n_fresh=96: ContextWindow(network, capacity, n_fresh)


def distance(first, second) -> float:
    """The share of probability that two predictions place differently."""
    return float(np.abs(np.exp(first) - np.exp(second)).sum() / 2)


@pytest.mark.parametrize(
    ("edited", "n_unread"),
    [
        ("I went to the shop on the corner this morning and bought some ", 1),
        ("I went to the shop on the corner this morning and bought some milk and ", 2),
        ("I went to the shop on the corner this evening and met ", 3),
        ("I went to the shop on the corner this ", 1),
        ("Dear Sir or ", 3),
        ("", 0),
    ],
)
def test_an_edit_rewinds_to_the_first_changed_token(new_window, encode, edited, n_unread):
    window = new_window()
    window.predict(encode("I went to the shop on the corner this morning and bought some "))
    assert window.n_unread(encode(edited)) == n_unread
    assert distance(*window.predict(encode(edited)), *new_window().predict(encode(edited))) < 0.06


def test_sliding_reads_nothing_twice_and_predicts_as_well(new_window, encode, diary):
    tokens = encode("".join(diary))
    window = new_window()
    window.predict(tokens[:90])
    slid, fresh = [], []
    for end in range(100, 500, 10):
        assert window.n_unread(tokens[:end]) == 10
        [prediction] = window.predict(tokens[:end])
        if end >= 400:
            slid.append(prediction[tokens[end]])
            fresh.append(new_window(128, 120).predict(tokens[:end])[0][tokens[end]])
    assert np.mean(slid) > np.mean(fresh) - 0.3


def test_dropping_tokens_keeps_the_start_token_next_to_the_rest(network, encode):
    from foreword.neural.network import Cache

    tokens, last = encode("Thank you very"), np.array([2], np.int32)
    cache = Cache(network, 1000)
    expected = cache.read(tokens, 0, last)
    cache.drop(997, 0)
    assert distance(cache.read(tokens, 0, last), expected) < 0.06


@pytest.mark.parametrize("first_paragraph", [1, 4, 5])
def test_the_start_of_the_text_may_move_forward(new_window, encode, diary, first_paragraph):
    window = new_window(256, 96)
    window.predict(encode("".join(diary[:5])))
    for end in (6, 7, 8):
        window.predict(encode("".join(diary[:end]) + "On"))
    tokens = encode("".join(diary[first_paragraph:8]) + "On day")
    assert window.n_unread(tokens) == 1
    assert distance(*window.predict(tokens), *new_window(256, 256).predict(tokens)) < 0.2


def test_a_short_quotation_inherits_nothing_from_its_source(new_window, encode, diary):
    window = new_window()
    window.predict(encode("".join(diary[:3])))
    quotation = encode(diary[2][:70])
    assert window.n_unread(quotation) == len(quotation)


def test_going_back_to_the_start_of_the_window_refills_it(new_window, encode, diary):
    tokens = encode("".join(diary))
    window = new_window()
    window.predict(tokens[:400])
    assert window.n_unread(tokens[:390]) == 1
    assert window.n_unread(tokens[:320]) == 96


def test_an_interruption_leaves_the_window_usable(new_window, network, encode, diary):
    from foreword.neural.network import InterruptedRunError

    tokens = encode("".join(diary[:2]))
    window = new_window()
    window.predict(tokens[:30])
    network.interrupted = True
    with pytest.raises(InterruptedRunError):
        window.predict(tokens)
    network.interrupted = False
    assert window.n_unread(tokens) == len(tokens) - 30
    assert distance(*window.predict(tokens), *new_window().predict(tokens)) < 0.06
