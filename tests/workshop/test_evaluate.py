import gzip
import json
import math
from collections.abc import Callable
from pathlib import Path

import pytest

from foreword import Predictor
from foreword.evaluation import Text, evaluate, read_texts
from foreword.ngrams.file import load_model
from foreword_server.cli import main

LOG = "The harbour master checks the tide gauge.\n\nThe harbour pilot boards the tanker.\n"
Run = Callable[..., list[dict]]


@pytest.fixture
def run(capsys: pytest.CaptureFixture[str]) -> Run:
    def run_evaluate(*words: str | Path) -> list[dict]:
        main(["evaluate", *map(str, words), "--json"])
        return json.loads(capsys.readouterr().out)

    return run_evaluate


def write(name: str, content: str | bytes) -> Path:
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def test_each_model_is_measured_by_itself(run: Run, harbour: Path, kitchen: Path) -> None:
    texts = write("log.txt", LOG)
    fitting, unfit = run(texts, "--model", harbour, "--model", kitchen, "--no-learn")
    assert (fitting["model"], unfit["model"]) == (str(harbour), str(kitchen))
    assert fitting["top1"] > 80 > 40 > unfit["top1"]
    assert fitting["saved1"] > 50 > 20 > unfit["saved1"]
    assert (fitting["unknown"], unfit["unknown"]) == (0, pytest.approx(100 * 9 / 13))


def test_perplexity_takes_in_sentence_ends_and_leaves_out_unknown_words(kitchen: Path) -> None:
    model = load_model(kitchen)
    steps = [("<s>", "the"), ("the", "cook"), ("cook", "<s>"), ("<unk>", "soup"), ("soup", "<s>")]
    expected = math.prod(model.score([before], token) for before, token in steps) ** (-1 / 5)
    figures = evaluate(Predictor([model]), iter([Text("The cook.\n\nZesty soup")]))
    assert figures["perplexity"] == pytest.approx(expected)
    assert figures["unknown"] == 25


def test_scores_that_are_not_probabilities_have_no_perplexity(build: Callable[..., Path]) -> None:
    predictor = Predictor([build(LOG, smoothing="stupid-backoff")])
    assert evaluate(predictor, [Text(LOG)])["perplexity"] is None


def test_dropped_articles_are_not_unknown(build: Callable[..., Path]) -> None:
    assert evaluate(Predictor([build(LOG, drop_articles=True)]), [Text(LOG)])["unknown"] == 0


def test_learning_helps_within_a_document_and_not_across(run: Run, harbour: Path) -> None:
    line = "The harbour master greets Quillmere. "
    write("long/a.txt", line * 6)
    for number in range(6):
        write(f"short/{number}.txt", line)

    def saved(*words: str) -> float:
        return run(*words, "--model", harbour)[0]["saved5"]

    assert saved("long") > saved("long", "--no-learn") + 10
    assert saved("short") == pytest.approx(saved("short/0.txt"))


def test_ghost_text_has_its_own_figures(run: Run, harbour: Path) -> None:
    [figures] = run(write("log.txt", LOG), "--model", harbour, "--ghost", "--no-learn")
    assert figures["saved"] > 30 and figures["phrases"] > 0 and "top1" not in figures


def test_flow_and_revising_have_their_own_figures(run: Run, harbour: Path) -> None:
    options = write("log.txt", LOG), "--model", harbour, "--no-learn"
    [flow], [revised] = run(*options, "--flow"), run(*options, "--revise")
    assert flow["saved"] > 30 and flow["gain"] > 3
    assert min(revised["between"], revised["before"]) > 20 and revised["noise"] == 0


def test_subfolders_get_rows_and_a_mean(
    run: Run, harbour: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    write("texts/sea/a.txt", LOG * 3)
    write("texts/land/deep/b.md", "Cows graze")
    write("texts/code/c.md", "```\nno prose\n```")
    [row] = run("texts", "--model", harbour)
    assert list(row["groups"]) == ["land", "sea"]
    assert row["top1"] == pytest.approx(row["groups"]["sea"]["top1"] / 2)
    main(["evaluate", "texts", "--model", str(harbour)])
    heading, *_, last = capsys.readouterr().out.splitlines()
    assert heading.split()[:7] == [
        "top1",
        "top3",
        "saved1",
        "saved5",
        "hazard",
        "perplexity",
        "unknown",
    ]
    assert last.startswith("mean of") and f"{row['top1']:.1f}" in last


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("windows.txt", LOG.replace("\n", "\r\n").encode("utf-8-sig")),
        ("wide.txt", LOG.encode("utf-16")),
        ("packed.txt.gz", gzip.compress(LOG.encode())),
        ("records.jsonl", json.dumps({"text": LOG}).encode()),
    ],
)
def test_every_corpus_format_gives_the_same_text(name: str, content: bytes) -> None:
    assert read_texts([write(name, content)]) == [Text(LOG)]


def test_a_long_file_stays_one_document() -> None:
    content = f"{LOG}\n" * 1000
    assert read_texts([write("book.txt", content)]) == [Text(content)]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.txt"], "cannot read missing.txt"),
        (["empty.txt"], "no words of prose in empty.txt"),
        (["bad.jsonl"], "bad.jsonl, line 1"),
        (["log.txt", "--model", "log.txt"], "log.txt is not a Foreword model"),
        (
            ["log.txt", "--long-context", "--long-context-model", "nobody/nothing"],
            "download|context",
        ),
    ],
)
def test_bad_input_gets_a_message(words: list[str], message: str, run: Run, harbour: Path) -> None:
    for name, content in {"empty.txt": "", "bad.jsonl": "{", "log.txt": LOG}.items():
        write(name, content)
    with pytest.raises(SystemExit, match=f"^foreword: .*({message})"):
        run(*words, "--model", harbour)
