"""The fitted weights against the sources that feed them, and the command that fits them."""

import os
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from foreword import Document, Predictor
from foreword.languages import ENGLISH, FOLDER
from foreword.neural.next_tokens import NextTokens
from foreword.ranking.candidates import SHORTLIST_SIZE, exact_matches
from foreword.ranking.features import describe
from foreword.ranking.reranker import Reranker, reranker_for
from foreword.sources.neural import NeuralSource
from foreword.sources.neural_estimate import WordGroups
from foreword.sources.panel import Opinions

REFIT = Path(__file__).parents[2] / "recipe" / "reranker" / "refit.py"

needs_fit_group = pytest.mark.skipif(
    not find_spec("optax") and os.environ.get("FOREWORD_REQUIRE_ALL") != "1",
    reason="needs `uv sync --group fit`",
)


def with_neural_opinion(context, opinions):
    """From a model of one token, which starts every word."""
    spellings = np.zeros((1, 2, len(context.lexicon.vocabulary)), np.int32)
    tokenizer = SimpleNamespace(following=lambda _: (0,))
    answer = NextTokens((), np.zeros(1, np.float32), True, True, spellings, tokenizer)
    opinion = WordGroups(context, opinions.estimate, answer).opinion
    return Opinions({**opinions.by_source, NeuralSource.name: opinion}, opinion.estimate)


def described(english, text, *, long_context=False):
    """The shortlisted words at the end of the text, their features, and the bundled reranker."""
    predictor = Predictor(english)
    with predictor.opened(Document(text)) as document:
        context = predictor.context_at(document, len(text))
        opinions = predictor.sources.consult(context)
        if long_context:
            opinions = with_neural_opinion(context, opinions)
        shortlist = exact_matches(context, opinions.estimate, SHORTLIST_SIZE, by_utility=False)
        words = list(map(context.lexicon.token, shortlist.ids.tolist()))
        return words, describe(context, opinions, shortlist), reranker_for(context, opinions)


def refit(*arguments):
    return subprocess.run([sys.executable, REFIT, *arguments], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("name", "long_context"), [("reranker.npz", False), ("reranker-long-context.npz", True)]
)
@pytest.mark.parametrize("text", ["", "Thank you for the le"])
def test_bundled_weights_were_fitted_to_todays_features(english, name, long_context, text):
    _, table, chosen = described(english, text, long_context=long_context)
    fitted = Reranker.load(ENGLISH.folder / name)
    assert sorted(fitted.features) == sorted(table.names), "refit: see docs/data.md"
    assert chosen.features == fitted.features


def test_a_model_without_vectors_gets_the_shared_weights(english):
    _, table, chosen = described(replace(english.models[0], settings={"language": "nl"}), "The ")
    fitted = Reranker.load(FOLDER / "reranker.npz")
    assert sorted(fitted.features) == sorted(table.names), "refit: see docs/data.md"
    assert chosen.features == fitted.features


@needs_fit_group
def test_refitting_learns_what_the_texts_teach(english, tmp_path):
    texts, output = tmp_path / "texts", tmp_path / "reranker.npz"
    texts.mkdir()
    for number in range(60):
        (texts / f"{number}.md").write_text("Thank you for sharing `code`.\n", "utf-8")
    result = refit(texts, "-o", output)
    assert result.returncode == 0, result.stderr
    assert "Held-out loss of the bundled weights" in result.stdout

    words, table, _ = described(english, "Thank you for ")
    fitted = Reranker.load(output)
    assert fitted.features == table.names
    before = table.values[0, :-1]
    after = before + fitted.adjustments(table)[0, :-1]
    taught = words.index("sharing")
    assert np.sum(after > after[taught]) < np.sum(before > before[taught])


@needs_fit_group
def test_refitting_to_no_prose_keeps_the_old_weights(tmp_path):
    (tmp_path / "code.md").write_text("```\nonly code\n```\n", "utf-8")
    (output := tmp_path / "reranker.npz").write_bytes(b"old")
    result = refit(tmp_path, "-o", output)
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1] == f"{tmp_path} has no prose to fit to"
    assert output.read_bytes() == b"old"
