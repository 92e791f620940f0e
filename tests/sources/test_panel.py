"""A new source needs only a name, `consult` and a place in the panel."""

from dataclasses import replace

import pytest

from foreword import Predictor
from foreword.inspection.explaining import explain
from foreword.sources import built_in_sources
from foreword.sources.panel import Panel
from foreword.sources.source import Opinion, added_share
from typing_aids import ghost, offered

CORPUS = "We had some tea. We had some tea. We had some toast."


class Craving:
    """After `some` it favours toast, and tells the reranker of a feature that was never fitted."""

    name = "craving"

    def consult(self, context, earlier):
        if context.history[-1] != "some":
            return None
        toast, scores = context.lexicon.find("toast"), earlier.scores.copy()
        scores[toast] += 10
        estimate = replace(earlier, scores=scores)
        return Opinion(
            estimate,
            features=lambda ids: {"is_toast": ids == toast},
            shares=lambda word_id: {"appetite": added_share(word_id, earlier, estimate)},
        )


def with_craving(predictor):
    predictor.sources = Panel([*built_in_sources(learns=True), Craving()])
    return predictor


def test_it_changes_the_list_and_the_ghost_text(trained_on):
    plain, craving = trained_on(CORPUS), with_craving(trained_on(CORPUS))
    assert offered(plain, "We had some ‸")[0] == "tea"
    assert offered(craving, "We had some ‸")[0] == "toast"
    assert ghost(craving, "We ha‸") == "had some toast"


def test_it_is_named_in_the_explanation(trained_on):
    explained = explain(with_craving(trained_on(CORPUS)), "We had some ")
    shares = {suggestion.word: by_source for suggestion, by_source in explained}
    assert shares["toast"]["appetite"] > 0.9 and shares["tea"]["appetite"] == 0
    assert sum(shares["toast"].values()) == pytest.approx(1)


def test_its_silence_changes_nothing(trained_on):
    expected = explain(trained_on(CORPUS), "We had ")
    assert expected and explain(with_craving(trained_on(CORPUS)), "We had ") == expected


def test_it_is_heard_through_a_reranker_that_was_fitted_without_it(english):
    assert "toast" not in offered(Predictor(english), "There are some ‸")
    assert "toast" in offered(with_craving(Predictor(english)), "There are some ‸")
