import doctest
import json
import subprocess
import sys

import pytest

import foreword
from foreword_server.cli import main


def printed(capsys, *arguments):
    main(["suggest", *map(str, arguments)])
    return capsys.readouterr().out


def test_words_are_printed_best_first(capsys):
    words = printed(capsys, "Thank you very ", "-n", 3).splitlines()
    rows = json.loads(printed(capsys, "Thank you very ", "-n", 3, "--json"))
    assert [row["word"] for row in rows] == words and words[0] == "much" and len(words) == 3
    assert 1 > rows[0]["probability"] > rows[1]["probability"] > rows[2]["probability"] > 0


def test_another_model(capsys, model_file):
    path = model_file("One fish, two fish. Red fish, blue fish. Red herring.")
    assert printed(capsys, "Red ", "--model", path, "-n", 2).split() == ["fish", "herring"]


def test_explanations_credit_the_right_source(capsys):
    [much] = json.loads(printed(capsys, "Thank you very ", "--explain", "--json", "-n", 1))
    assert sum(much["sources"].values()) == pytest.approx(1)
    assert much["sources"]["document"] < 0.01 and much["sources"]["1-grams"] < 0.01
    table = printed(capsys, "We met Quillmere. Then Quillm", "--explain").splitlines()
    assert table[0].split()[-1] == "document"
    assert table[1].startswith("Quillmere") and table[1].endswith("100%")


def test_a_missing_model_is_a_short_error(tmp_path):
    with pytest.raises(SystemExit, match=r"foreword: cannot read the model .*gone\.npz"):
        main(["suggest", "a ", "--model", str(tmp_path / "gone.npz")])


def test_text_from_a_pipe_in_any_common_encoding():
    command = [sys.executable, "-m", "foreword_server", "suggest", "-", "-n", "1"]
    done = subprocess.run(
        command, input="Ask Zoëlla. Then Zoël".encode("utf-16"), capture_output=True
    )
    assert done.stdout.decode().split() == ["Zoëlla"]


def test_the_librarys_own_example():
    assert doctest.testmod(foreword) == (0, 2)


def test_explaining_a_word_whose_capital_is_two_letters(capsys):
    assert "Ssorb" in printed(capsys, "It is so. ßorb is here. ßorb is in. ", "--explain", "-n", 50)
