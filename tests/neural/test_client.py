"""The model as the server meets it: through a worker process."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path
from queue import SimpleQueue

import numpy as np
import pytest

from foreword.neural import DEFAULT_MODEL, store
from foreword.neural.client import LongContext, NextTokens
from foreword.neural.messages import DEPTH, END

pytestmark = pytest.mark.neural
LONG_WAIT = 120


def best(answer: NextTokens, words: list[str]) -> str:
    return words[answer.log_probabilities[answer.spellings[0]].max(axis=0).argmax()]


def failure_of(model: str) -> str:
    """The one message of a model that cannot start."""
    failures: SimpleQueue[str] = SimpleQueue()
    client = LongContext(model, [], failures.put)
    assert client.next_tokens("Thank ", LONG_WAIT) is None
    message = failures.get(timeout=LONG_WAIT)
    client.prepare("Thank you ")
    assert client.next_tokens("Thank you ", LONG_WAIT) is None
    client.close()
    assert failures.empty()
    return message


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Thank you very ", "much"),
        ("The capital of France is the city of ", "Paris"),
        ("The capital of England is the city of ", "London"),
        ('The capital of France is called "', "Paris"),
        ("The source code is hosted\r\non\r\n", "GitHub"),
    ],
)
def test_predicts_the_next_word(long_context, words, text, word):
    assert best(long_context.next_tokens(text, LONG_WAIT), words) == word


def test_remembers_a_name_from_paragraphs_ago(long_context, diary):
    story = "".join(diary[:8]) + "My dog's name is "
    told = long_context.next_tokens("I have a dog named Zorblat.\n\n" + story, LONG_WAIT)
    untold = long_context.next_tokens(story, LONG_WAIT)
    name = told.spelling("Zorblat")[0]
    assert told.log_probabilities.argmax() == name != untold.log_probabilities.argmax()


@pytest.mark.parametrize(
    "text",
    ["", " ", "\n\n", "\t", "well-", "half \ud83d ", "😀 \0 ", "<|endoftext|>", "a " * 4000],
    ids=lambda text: ascii(text[:16]),
)
def test_any_text_gets_a_distribution(long_context, text):
    answer = long_context.next_tokens(text, LONG_WAIT)
    assert answer.log_probabilities.dtype == np.float32
    assert np.exp(answer.log_probabilities).sum() == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("text", ["", "See ", "See  ", "See\n", "See\n\n", "See (", "See\n\n  "])
def test_spellings_are_those_of_the_finished_text(long_context, words, folder, text):
    from foreword.neural.tokenizer import Tokenizer

    encode = Tokenizer(folder).context
    answer, before = long_context.next_tokens(text, LONG_WAIT), encode(text).tolist()
    for i, word in enumerate(words):
        forms = word.lower(), word[0].upper() + word[1:]
        for form, listed in zip(forms, answer.spellings[:, :, i].T.tolist(), strict=True):
            spelling = list(answer.spelling(form))
            assert encode(text + form).tolist() == before + spelling
            assert listed == (spelling + [END] * DEPTH)[:DEPTH]


def test_a_repeated_text_needs_no_time_even_after_a_phrase(long_context):
    first = long_context.next_tokens("Please let me ", LONG_WAIT)
    long_context.next_tokens("Please let me know ", LONG_WAIT)
    long_context.prepare("Please let me know if ")
    assert (
        long_context.next_tokens("Please let me ", 0).log_probabilities is first.log_probabilities
    )


def test_a_draft_is_checked_in_the_same_pass(long_context):
    long_context.next_tokens("If you need help, please let us ", LONG_WAIT, ["know", "if"])
    # Answers arrive in order, so a later one shows that the draft's have come.
    long_context.next_tokens("Thanks ", LONG_WAIT)
    drafted = long_context.next_tokens("If you need help, please let us know if ", 0)
    assert drafted.log_probabilities.argmax() == drafted.spelling("you")[0]


def test_a_flood_of_requests_leaves_the_last_one_answered(long_context, words, diary):
    text = "".join(diary)
    for end in range(0, len(text), 7):
        long_context.prepare(text[:end])
        long_context.next_tokens(text[: end // 2], 0)
    assert best(long_context.next_tokens("I thank you so ", LONG_WAIT), words) == "much"


def test_a_missing_model_says_how_to_get_it(cache):
    assert "run `foreword download`" in failure_of(DEFAULT_MODEL)
    assert "run `foreword download SmolLM2-360M`" in failure_of("SmolLM2-360M")


def test_one_changed_byte_is_noticed(folder, cache):
    damaged = shutil.copytree(folder, store.folder_of(DEFAULT_MODEL))
    with (damaged / store.WEIGHTS).open("r+b") as weights:
        weights.seek(1000)
        byte = weights.read(1)[0]
        weights.seek(1000)
        weights.write(bytes([byte ^ 1]))
    assert "damaged" in failure_of(DEFAULT_MODEL)
    shutil.rmtree(damaged)


def test_a_crash_gives_one_message_and_no_more_answers():
    failures: SimpleQueue[str] = SimpleQueue()
    client = LongContext(DEFAULT_MODEL, [], failures.put)
    assert client.next_tokens("Thank ", LONG_WAIT)
    client._process.kill()
    assert "stopped" in failures.get(timeout=LONG_WAIT)
    assert client.next_tokens("Thank ", LONG_WAIT) is None
    client.close()
    assert failures.empty()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot suspend a process by signal")
def test_a_hung_worker_blocks_nobody():
    client = LongContext(DEFAULT_MODEL, [], pytest.fail)
    assert client.next_tokens("Thank ", LONG_WAIT)
    client._process.send_signal(signal.SIGSTOP)
    for i in range(100):
        assert client.next_tokens(f"{i} " * 4000, 0.001) is None
    client.close()


def test_nothing_is_imported_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "numpy.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    client = LongContext(DEFAULT_MODEL, [], pytest.fail)
    assert client.next_tokens("Thank ", LONG_WAIT)
    client.close()


def test_the_worker_is_silent_and_dies_with_its_parent(tmp_path: Path):
    script = tmp_path / "parent.py"
    script.write_text(
        f"""
import os, sys
from foreword.neural import client

# The worker gets this script's stderr, so the test sees the end of it only when both are gone.
client.subprocess.DEVNULL = None
assert client.LongContext({DEFAULT_MODEL!r}, [], print).next_tokens("Thank ", {LONG_WAIT})
assert not {{"onnxruntime", "huggingface_hub"}} & set(sys.modules)
print(sys.stdin.read(), end="", flush=True)
os._exit(0)
"""
    )
    result = subprocess.run(
        [sys.executable, script], input=b"protocol", capture_output=True, timeout=LONG_WAIT
    )
    assert (result.stdout, result.stderr) == (b"protocol", b"")


def test_telemetry_is_off_before_the_runtime_loads(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    code = (
        "import os, sys, foreword.neural.client;"
        "print(os.environ['ORT_DISABLE_TELEMETRY'], {'onnxruntime', 'tokenizers'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1 set()\n"
