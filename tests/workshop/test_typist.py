"""The simulation, against engines whose figures can be worked out by hand."""

import pytest

from foreword import ForewordError, Markup
from foreword.evaluation import Text, mean_of, prose_words, retype_with_ghost, retype_with_list
from foreword.evaluation.flow import retype_freely
from foreword.evaluation.typist import left_by


class Scripted:
    """Answers by the letters typed of the current word."""

    def __init__(self, answers: dict[str, list[str]]) -> None:
        self.answers = answers
        self.asked: list[str] = []

    def open(self, markup: Markup) -> None:
        self.asked.append(markup.value)

    def suggest(self, text: str, start: int, cursor: int) -> list[str]:
        self.asked.append(text[:cursor])
        return self.answers.get(text[start:cursor], [])

    def ghost(self, text: str, start: int, cursor: int) -> str:
        return "".join(self.suggest(text, start, cursor))


def words_of(content: str, markup: Markup = Markup.MARKDOWN) -> str:
    return " ".join(content[start:end] for start, end in prose_words(Text(content, markup)))


def test_keys_are_saved_from_the_first_right_offer() -> None:
    engine = Scripted({"": ["big", "a", "harbour"], "ha": ["harbour"]})
    figures = retype_with_list(engine, [Text("big harbour wall")])
    assert figures["top1"] == pytest.approx(100 / 3)
    assert figures["top3"] == pytest.approx(200 / 3)
    assert figures["saved1"] == pytest.approx(100 * (2 + 4) / 17)
    assert figures["saved5"] == pytest.approx(100 * (2 + 6) / 17)
    assert figures["words"] == 3


@pytest.mark.parametrize(
    ("offers", "text", "saves"),
    [
        (["Long"], "long", False),
        (["long"], "longer", False),
        ([*"abcde", "long"], "long", False),
        (["long-term"], "long-term", True),
        (["long-term"], "long-termism", False),
        (["long-term"], "long haul", False),
    ],
)
def test_only_what_the_author_wrote_is_right(offers: list[str], text: str, saves: bool) -> None:
    assert bool(retype_with_list(Scripted({"": offers}), [Text(text)])["saved5"]) == saves


def test_a_list_at_a_finished_word_is_a_hazard() -> None:
    engine = Scripted({"": ["milk"], "milk": ["milkman"]})
    assert retype_with_list(engine, [Text("milk and more tea")])["hazard"] == 25


def test_every_counts_on_across_documents() -> None:
    engine = Scripted({})
    retype_with_list(engine, [Text("a b c"), Text("d e f", Markup.MARKDOWN)], every=2)
    assert engine.asked == ["plain", "", "a", "a b ", "a b c", "markdown", "d ", "d e"]


def test_a_ghost_phrase_saves_its_spaces_and_a_repeated_wrong_ghost_counts_once() -> None:
    engine = Scripted({"t": ["tide gauge"], "r": ["rope"], "ro": ["rope"], "ros": ["rose"]})
    figures = retype_with_ghost(engine, [Text("tide gauge rose")])
    assert figures["saved"] == pytest.approx(100 * 8 / 16)
    assert figures["precision"] == pytest.approx(100 / 3)
    assert figures["phrases"] == 100


def test_a_free_writer_takes_a_wrong_phrase_s_first_word_and_saves_gaps_too() -> None:
    engine = Scripted({"t": ["tide table"], "tide": ["tide, gauge rose"]})
    figures = retype_freely(engine, [Text("tide, gauge rose.")])
    assert figures["saved"] == pytest.approx(100 * (2 + 11) / 17)
    assert figures["precision"] == pytest.approx(100 * 3 / 4)
    assert figures["wrong"] == pytest.approx(100 / 3)
    assert figures["gain"] == pytest.approx((3 + 12) / 2)


def test_ghost_text_is_sampled_by_lines() -> None:
    assert retype_with_ghost(Scripted({}), [Text("a b\nc\n\nd e f")], every=2)["words"] == 5


def test_texts_without_prose_are_refused() -> None:
    with pytest.raises(ForewordError, match="no words of prose"):
        retype_with_list(Scripted({}), [Text("12 + 30")])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("---\ntitle: Tides\n---\n# The *tide* is `high` at 9", "The tide is at"),
        ("See [the chart](https://example.com/map) or $x + y$.", "See the chart or"),
        ("One\n\n```\ntwo three\n```\n\n- four\n    - five", "One four five"),
        ("😀 It’s a long-term café, _really_", "It’s a long term café really"),
        ("cafe\u0301 noir", "cafe\u0301 noir"),
    ],
)
def test_only_prose_is_scored(content: str, words: str) -> None:
    assert words_of(content) == words


def test_a_word_that_is_also_in_code_is_scored_in_the_prose() -> None:
    content = "Filler goes here.\n\n" * 40 + "```\nthe tide\n```\n\nNow the tide turns."
    starts = [start for start, _ in prose_words(Text(content, Markup.MARKDOWN))]
    assert [content[start:] for start in starts[120:122]] == [
        "Now the tide turns.",
        "the tide turns.",
    ]


def test_a_suggestion_may_replace_less_or_more_than_the_word() -> None:
    assert left_by("rm", 7, "long-te", 5) == "term"
    assert left_by("long-term", 0, "long-te", 5) == "term"
    assert left_by("short-term", 0, "long-te", 5) == ""


def test_groups_have_an_equal_say_in_the_mean() -> None:
    groups = [
        {"top1": 10, "perplexity": 10, "words": 1},
        {"top1": 30, "perplexity": 1000, "words": 99},
    ]
    assert mean_of(groups) == pytest.approx({"top1": 20, "perplexity": 100, "words": 100})
