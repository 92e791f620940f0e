"""The neural model as one more source of evidence, under the same rules as the others."""

import asyncio

import pytest

from foreword import Document, Markup, Predictor
from foreword.inspection.explaining import explain
from foreword.neural import DEFAULT_MODEL, client
from foreword.writer.wordlists import WordList, parse_word_list
from lsp_client import editor
from typing_aids import ghost, offered

pytestmark = pytest.mark.neural

FAR_HINT = "I grew up in France and went to school there, so at home we still speak fluent ‸"


@pytest.fixture(scope="module")
def reader(english):
    predictor, failures = Predictor(english), []
    predictor.long_context.start(DEFAULT_MODEL, failures.append)
    yield predictor
    predictor.long_context.stop()
    assert not failures


def test_it_follows_a_hint_that_ngrams_cannot_reach(reader, predictor):
    assert offered(reader, FAR_HINT)[0] == "French"
    assert offered(predictor, FAR_HINT)[0] != "French"


def test_blocked_words_stay_out(reader):
    reader.writer.use_word_list(parse_word_list("!French"))
    words = offered(reader, FAR_HINT)
    reader.writer.use_word_list(WordList())
    assert words and "French" not in words
    assert "fuck" not in offered(reader, "Shut up, you idiot. What the fu‸", limit=50)


def test_case_markup_slips_and_own_words_still_apply(reader):
    assert offered(reader, "HOWEV‸")[0] == "HOWEVER"
    assert offered(reader, "I hope to recie‸")[0] == "receive"
    assert offered(reader, "We met Quillmere there. Then Qui‸")[0] == "Quillmere"
    assert not offered(reader, "Run `git pri‸", Markup.MARKDOWN)


def test_ghost_phrases_grow(reader, predictor):
    marked = "The three branches of government are the legislative, executive and jud‸"
    assert ghost(reader, "We hold these truths to be self-evident, that all ‸").startswith(
        "men are"
    )
    assert ghost(predictor, "We hold these truths to be self-evident, that all ‸") is None
    assert ghost(reader, marked).startswith("judicial")


def test_explanations_name_it(reader):
    [(suggestion, sources)] = explain(reader, FAR_HINT[:-1], 1)
    assert suggestion.word == "French" and sources["long context"] > 0.8


async def test_the_setting_switches_it_on_and_off_live():
    async with editor() as writer:
        writer.configure(longContext=True, longContextBudgetMs=60_000)
        await writer.eventually(FAR_HINT, lambda words: words[0] == "French")
        writer.configure(longContext=True, longContextBudgetMs=0)
        assert await writer.offered("Any new text gets the n-gram answer at ‸")
        writer.configure(longContext=False)
        assert (await writer.offered(FAR_HINT))[0] != "French"
        assert not writer.messages


def test_the_tokens_after_the_first_count(reader):
    assert offered(reader, "The largest city in New Mexico is Al‸")[0] == "Albuquerque"
    assert offered(reader, "The opposite of a carnivore is a h‸")[0] == "herbivore"


def test_it_reads_the_writer_s_other_text_first(reader):
    marked = "At home we still speak fluent ‸"
    assert (
        offered(reader, marked + "\n\n> I hear that your family is from Lisbon.")[0] == "Portuguese"
    )
    with reader.opened(Document("My whole family comes from Warsaw, in Poland.")):
        assert offered(reader, marked)[0] == "Polish"
    assert offered(reader, marked)[0] not in ("Polish", "Portuguese")


def test_a_phrase_holds_no_blocked_or_upsetting_word(reader):
    marked = "To be or not to be, th‸"
    assert ghost(reader, marked).startswith("that is the question")
    reader.writer.use_word_list(parse_word_list("!question"))
    text = ghost(reader, marked)
    reader.writer.use_word_list(WordList())
    assert text.startswith("that is") and "question" not in text
    assert ghost(reader, "I will kill you. " * 4 + "I wi‸") == "will"


def test_an_idle_worker_exits_and_the_next_key_starts_another(english, monkeypatch):
    monkeypatch.setattr(client, "IDLE_SECONDS", 0)
    predictor, failures = Predictor(english), []
    predictor.long_context.start(DEFAULT_MODEL, failures.append)
    assert "loads when you type" in predictor.long_context.describe()
    offered(predictor, FAR_HINT)
    assert predictor.long_context._client._process.wait(60) is not None
    monkeypatch.undo()
    assert offered(predictor, FAR_HINT)[0] == "French"
    predictor.long_context.stop()
    assert not failures


async def test_once_downloaded_it_is_used_by_default():
    async with editor(options={"longContextBudgetMs": 60_000}) as writer:
        await writer.eventually(FAR_HINT, lambda words: words[0] == "French")
        assert not writer.messages


async def test_a_late_answer_is_announced():
    async with editor(options={"longContext": True, "longContextBudgetMs": 0}) as writer:
        announced = asyncio.Event()
        writer.client.feature("foreword/refresh")(lambda _: announced.set())
        writer.open(FAR_HINT)
        async with asyncio.timeout(60):
            while not (ghosts := await writer.ghosts()):
                await announced.wait()
                announced.clear()
        assert ghosts[0].insert_text.startswith("French")
