import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from building.corpora import as_text, events, model_of, offered_words, random_sentences
from foreword.build import BuildSettings, build_model
from foreword.build.arpa_export import export_arpa
from foreword.errors import ForewordError

SENTENCES = random_sentences(400)
TRIED = SENTENCES[:20] + random_sentences(20, seed=1)
# KenLM 0.3.0's `lmplz -o 4 --discount_fallback` on SENTENCES, one a line.
LMPLZ = Path(__file__).with_name("lmplz.arpa.xz")
SMALL = """made by hand

\\data\\
ngram 1=5
ngram 2=2
ngram 3=1

\\1-grams:
-99 <s> -0.5
-1 </s>
-1 London -0.25
-3 london
-0.5 in

\\2-grams:
-0.1 <s> in
-0.2 in london

\\3-grams:
-0.3 London in London

\\end\\
"""


def imported(tmp_path, text, **settings):
    (tmp_path / "a.arpa").write_bytes(text.encode())
    return build_model([tmp_path / "a.arpa"], BuildSettings(**settings))


def assert_agree(one, other):
    assert one.vocabulary.tokens == other.vocabulary.tokens
    for context, _ in events(TRIED):
        np.testing.assert_allclose(one.distribution(context), other.distribution(context), 2e-3)


def test_kneser_ney_agrees_with_lmplz():
    assert_agree(model_of(as_text(SENTENCES), order=4), build_model([LMPLZ]))


@pytest.mark.parametrize(
    "settings",
    [{}, {"order": 1}, {"smoothing": "katz"}, {"max_size": 15_000}, {"max_successors": 2}],
)
def test_an_export_comes_back_the_same(tmp_path, settings):
    model = model_of(as_text(SENTENCES), **settings)
    export_arpa(model, tmp_path / "a.arpa.gz")
    assert_agree(model, build_model([tmp_path / "a.arpa.gz"]))


@pytest.mark.skipif(not shutil.which("query"), reason="needs KenLM's `query` on the PATH")
@pytest.mark.parametrize("settings", [{}, {"max_size": 15_000}, {"max_successors": 2}])
def test_kenlm_scores_an_export_as_foreword_does(tmp_path, settings):
    model = model_of(as_text(SENTENCES), **settings)
    export_arpa(model, tmp_path / "a.arpa")
    lines = "".join(" ".join(sentence) + "\n" for sentence in TRIED)
    command = ["query", "-v", "word", tmp_path / "a.arpa"]
    output = subprocess.run(command, input=lines, text=True, capture_output=True, check=True).stdout
    theirs = [10 ** float(entry.split()[2]) for entry in output.split("\t") if "=" in entry]
    assert theirs == approx([model.score(*event) for event in events(TRIED)], rel=1e-3)


def test_an_import_with_two_cases_and_missing_parts(tmp_path):
    model = imported(tmp_path, SMALL)
    assert offered_words(model) == {"London", "in"}
    assert model.score(["<s>"], "in") == approx(10**-0.1, rel=1e-3)
    assert model.score(["<s>"], "<s>") == approx(10**-1.5, rel=1e-3)
    assert model.score(["london", "in"], "london") == approx(10**-0.3, rel=1e-3)
    assert model.score(["in"], "london") == approx(0.1, rel=1e-3)


@pytest.mark.parametrize(
    "word", ["a\xa0b", "\xa0", "b\u3000", "\u2028", "a\x85b", "a\x1cb", "a\vb"]
)
def test_only_spaces_and_tabs_split_words(tmp_path, word):
    text = SMALL.replace(" in", f"\t{word}").replace("\n", "\r\n")
    export_arpa(imported(tmp_path, text), tmp_path / "b.arpa")
    assert build_model([tmp_path / "b.arpa"]).score(["<s>"], word) == approx(10**-0.1, rel=1e-3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\\data\\", "", "not an ARPA model"),
        ("\\end\\", "", "truncated"),
        ("1=5", "1=4", r"line 13: expected \\2-grams:"),
        ("3=1", "3=99999999", "line 22: expected one of 99,999,999 3-grams"),
        ("3=1", "3=999999999999", "too large"),
        ("-0.1 <s>", "nan <s>", "line 16"),
        ("-0.1 <s>", "1 <s>", "line 16"),
        ("-0.25", "1e999", "line 11"),
        ("<s> in", "<s> out", "'out' is not among the unigrams"),
        ("-3 london", "-3 London", "'London' is listed twice"),
    ],
)
def test_a_bad_file_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(ForewordError, match=message):
        imported(tmp_path, SMALL.replace(old, new))


def test_options_that_need_counts_are_refused(tmp_path):
    with pytest.raises(ForewordError, match="takes only --bits, --blocked and --language"):
        imported(tmp_path, SMALL, max_size=10**6)
