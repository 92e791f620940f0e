import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random

import pytest

from foreword.inspection import inspect_model
from foreword.ngrams.file import load_model
from foreword_server.cli import main

Inspect = Callable[..., str]


@pytest.fixture
def inspect(capsys: pytest.CaptureFixture[str]) -> Inspect:
    def run(*words: str | Path) -> str:
        main(["inspect", *map(str, words)])
        return capsys.readouterr().out

    return run


def top_words(report: str) -> set[str]:
    orders = json.loads(report)["orders"]
    return {word for order in orders for top in order["top"] for word in top["text"].split()}


def test_json_holds_the_settings_the_corpus_and_the_sizes(inspect: Inspect, kitchen: Path) -> None:
    found = json.loads(inspect(kitchen, "--json"))
    assert (found["settings"]["order"], found["settings"]["smoothing"]) == (2, "kneser-ney")
    assert found["corpus"] == {"files": 1, "documents": 1, "lines": 1, "words": 30}
    assert [order["ngrams"] for order in found["orders"]] == load_model(kitchen).ngram_counts
    assert 0 < sum(order["bytes"] for order in found["orders"]) < found["bytes"]
    assert found["bytes"] == kitchen.stat().st_size
    assert found["coverage"] == [{"words": 7, "share": 100}]


def test_bars_follow_the_values(inspect: Inspect, harbour: Path) -> None:
    chart = inspect(harbour, "-n", "3").partition("Top 1-grams")[2].split("\n\n")[0]
    rows = [line.split() for line in chart.splitlines()[1:]]
    assert [row[0].lower() for row in rows[:2]] == ["the", "harbour"] and len(rows) == 3
    values = [float(row[1].replace(",", "")) for row in rows]
    assert len(rows[1][2]) == pytest.approx(len(rows[0][2]) * values[1] / values[0], abs=1)


def test_blocked_words_are_never_shown(inspect: Inspect, harbour: Path) -> None:
    shown = top_words(inspect(harbour, "--json", "-n", "100"))
    assert "gulls" in shown and "darn" not in shown and all(map(str.isalpha, shown))
    Path(".foreword-words.txt").write_text("!gulls\n", "utf-8")
    assert top_words(inspect(harbour, "--json", "-n", "100")) == shown - {"gulls"}


@pytest.mark.parametrize("smoothing", ["kneser-ney", "stupid-backoff", "katz"])
def test_estimates_are_near_the_true_counts(smoothing: str, build: Callable[..., Path]) -> None:
    random = Random(1)
    # `san francisco` is common but has few contexts, so Kneser-Ney's lower orders rate it low.
    phrases = ["in san francisco", *(f"{a}{b}ing" for a in "bcdfg" for b in "aeiou")]
    sentences = [
        " ".join(random.choices(phrases, [10] + [1] * 25, k=random.randint(1, 8))).split()
        for _ in range(3000)
    ]
    path = build("".join(f"{' '.join(s)}. " for s in sentences), order=4, smoothing=smoothing)
    found = inspect_model(load_model(path), path, top=2)
    n_words = sum(map(len, sentences))
    for n, order in enumerate(found.orders[:3], 1):
        counts = Counter(" ".join(s[i : i + n]) for s in sentences for i in range(len(s) - n + 1))
        true = 1e6 * max(counts.values()) / n_words
        assert order.top[0].text in "in san francisco"
        assert order.top[0].per_million == pytest.approx(true, rel=0.1)


@pytest.mark.parametrize(
    "settings",
    [
        {"order": 1},
        {"max_successors": 1},
        {"order": 2, "min_counts": [1, 2]},
        {"smoothing": "interpolation"},
    ],
)
def test_bare_and_pruned_models_can_be_inspected(
    settings: dict, inspect: Inspect, build: Callable[..., Path]
) -> None:
    assert "█" in inspect(build("One fish, two fish. Red fish, blue fish.", **settings))


def test_an_imported_model_has_no_corpus(inspect: Inspect, kitchen: Path) -> None:
    main(["export", str(kitchen), "-o", "kitchen.arpa"])
    main(["build", "kitchen.arpa", "-o", "imported.npz", "--quiet"])
    report = inspect("imported.npz")
    assert "the cook" in report.lower() and "Corpus" not in report


def test_a_missing_model_gets_a_message(inspect: Inspect) -> None:
    with pytest.raises(SystemExit, match=r"cannot read the model absent\.npz"):
        inspect("absent.npz")
