"""Which requests are answered, and in which order."""

from itertools import islice
from pathlib import Path

import pytest

from foreword.neural.messages import Request

pytestmark = pytest.mark.neural


@pytest.fixture
def scheduler(folder: Path):
    from foreword.neural.network import Network
    from foreword.neural.scheduler import Scheduler

    return Scheduler(Network(folder))


def tokens(text: str) -> tuple[int, ...]:
    """Any tokens will do, so each byte stands for one."""
    return tuple(text.encode())


def request(text: str, **options) -> Request:
    return Request(tokens(text), **options)


def take(answers, count: int) -> list[tuple[str, bool]]:
    return [(bytes(answer.tokens).decode(), answer.is_final) for answer in islice(answers, count)]


def test_stale_requests_are_dropped_and_guesses_come_last(scheduler):
    scheduler.submit(request("stale ", is_awaited=True))
    scheduler.submit(request("stale guess "))
    scheduler.submit(request("asked ", is_awaited=True))
    scheduler.submit(request("older guess "))
    scheduler.submit(request("guess "))
    assert take(scheduler.answers(), 2) == [("asked ", True), ("guess ", True)]


def test_a_word_and_its_draft_get_an_answer_for_each_token(scheduler):
    scheduler.submit(request("word", n_answers=2, draft=tokens("s!")))
    assert [text for text, _ in take(scheduler.answers(), 4)] == ["wor", "word", "words", "words!"]


def test_a_jump_is_answered_from_a_short_window_first(scheduler, diary):
    text, answers = diary[0], scheduler.answers()
    scheduler.submit(request(text, is_awaited=True))
    assert take(answers, 2) == [(text, False), (text, True)]
    scheduler.submit(request(text + "On ", is_awaited=True))
    assert take(answers, 1) == [(text + "On ", True)]


def test_catching_up_gives_way_to_any_request(scheduler, diary):
    text, answers = "".join(diary[:9]), scheduler.answers()
    scheduler.submit(request(text, is_awaited=True))
    assert take(answers, 1) == [(text, False)]
    scheduler.submit(request("Thank "))
    assert take(answers, 1) == [("Thank ", True)]


def test_a_patient_request_skips_the_short_window(scheduler, diary):
    text = diary[0]
    scheduler.submit(request(text, is_awaited=True, is_patient=True))
    assert take(scheduler.answers(), 1) == [(text, True)]


def test_a_guess_does_not_cut_off_a_request_that_became_patient(scheduler, diary):
    text, answers = diary[0], scheduler.answers()
    scheduler.submit(request(text))
    assert take(answers, 1) == [(text, False)]
    scheduler.submit(request(text, is_awaited=True, is_patient=True))
    scheduler.submit(request("Thank "))
    assert take(answers, 2) == [(text, True), ("Thank ", True)]


def test_only_an_awaited_request_interrupts_the_network(scheduler):
    scheduler.submit(request("guess "))
    assert not scheduler._network.interrupted
    scheduler.submit(request("asked ", is_awaited=True))
    assert scheduler._network.interrupted
