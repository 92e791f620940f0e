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
    from foreword.neural.tokenizer import Tokenizer

    return Scheduler(Network(folder), Tokenizer(folder))


def take(answers, count: int) -> list[tuple[str, bool]]:
    return [(answer.text, answer.is_final) for answer in islice(answers, count)]


def test_stale_requests_are_dropped_and_guesses_come_last(scheduler):
    scheduler.submit(Request("stale ", is_awaited=True))
    scheduler.submit(Request("stale guess "))
    scheduler.submit(Request("asked ", is_awaited=True))
    scheduler.submit(Request("older guess "))
    scheduler.submit(Request("guess "))
    assert take(scheduler.answers(), 2) == [("asked ", True), ("guess ", True)]


def test_a_jump_is_answered_from_a_short_window_first(scheduler, diary):
    text, answers = "".join(diary[:2]), scheduler.answers()
    scheduler.submit(Request(text, is_awaited=True))
    assert take(answers, 2) == [(text, False), (text, True)]
    scheduler.submit(Request(text + "On ", is_awaited=True))
    assert take(answers, 1) == [(text + "On ", True)]


def test_catching_up_gives_way_to_any_request(scheduler, diary):
    text, answers = "".join(diary), scheduler.answers()
    scheduler.submit(Request(text, is_awaited=True))
    assert take(answers, 1) == [(text, False)]
    scheduler.submit(Request("Thank "))
    assert take(answers, 1) == [("Thank ", True)]


def test_a_patient_request_skips_the_short_window(scheduler, diary):
    text = "".join(diary[:2])
    scheduler.submit(Request(text, is_awaited=True, is_patient=True))
    assert take(scheduler.answers(), 1) == [(text, True)]


def test_a_guess_does_not_cut_off_a_request_that_became_patient(scheduler, diary):
    text, answers = "".join(diary[:2]), scheduler.answers()
    scheduler.submit(Request(text))
    assert take(answers, 1) == [(text, False)]
    scheduler.submit(Request(text, is_awaited=True, is_patient=True))
    scheduler.submit(Request("Thank "))
    assert take(answers, 2) == [(text, True), ("Thank ", True)]


def test_only_an_awaited_request_interrupts_the_network(scheduler):
    scheduler.submit(Request("guess "))
    assert not scheduler._network.interrupted
    scheduler.submit(Request("asked ", is_awaited=True))
    assert scheduler._network.interrupted
