"""The benchmarks count rightly. Their times are not looked at."""

import json
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from foreword_server.cli import main

BENCH = Path(__file__).parents[2] / "bench"
TEXT = "# Tides 😀\n\nThe harbour master’s long-term `plan`: the harbour master checks the tide.\n"


@pytest.fixture(autouse=True)
def scripts(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.syspath_prepend(BENCH)


def compare(*words: str) -> dict:
    Path("texts/sea").mkdir(parents=True)
    Path("texts/sea/log.md").write_text(TEXT * 2, "utf-8")
    command = [sys.executable, BENCH / "compare.py", "texts", "--json", *words]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


@pytest.mark.parametrize("mode", [[], ["--ghost"]])
def test_the_real_server_scores_what_evaluate_does(
    mode: list[str], harbour: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    options = json.dumps({"models": [str(harbour)]})
    served = compare("--engine", "foreword", "--options", options, *mode)["foreword"]["mean"]
    main(["evaluate", "texts", "--model", str(harbour), "--json", *mode])
    [direct] = json.loads(capsys.readouterr().out)
    names = [name for name in served if not name.endswith("_ms")]
    assert served[names[0]] > 0
    assert [served[name] for name in names] == [direct[name] for name in names]


def test_a_peer_and_the_floor_run() -> None:
    results = compare("--engine", "words", "--engine", "floor")
    assert results["words"]["mean"]["saved5"] > results["floor"]["mean"]["saved5"] > 0


@pytest.mark.parametrize(
    ("kind", "example"),
    [("wrong", "H.rbo"), ("missing", "Habou"), ("extra", "Ha.rb"), ("swapped", "Hrabo")],
)
def test_a_slip_is_five_letters_that_do_not_start_the_word(kind: str, example: str) -> None:
    from slips import slip

    random = Random(0)
    slips = {slip("Harbour", kind, random) for _ in range(200)} - {None}
    assert all(len(typed) == 5 and typed.istitle() and typed != "Harbo" for typed in slips)
    assert any(re.fullmatch(example, typed) for typed in slips)


def test_a_row_passes_only_within_its_target() -> None:
    from timing import Row

    assert [Row("", value, "s", 2, times=2).passes for value in (4, 4.1)] == [True, False]
    assert [Row("", value, "s", 2, more=0.5).passes for value in (2.5, 2.6)] == [True, False]
    assert Row("", 1, "s", 2).passes is None
