import pytest

from foreword import Predictor
from foreword.inspection.explaining import explain
from foreword.writer.wordlists import parse_word_list
from lsp_client import editor
from typing_aids import accepted, ghost, offered

WORD_LIST = """Ministry of Health
Zorb Quill Ltd
Jean-Luc Picard
the United Kingdom
10 Downing Street
St. Mary's Hospital
by the by
brgds = best regards,
addr = 12 High Street
milk = semi-skimmed milk
WHO = World Health Organization
"""


@pytest.fixture(scope="module", params=[True, False], ids=["learning", "not learning"])
def listing(english, request):
    predictor = Predictor(english, learn=request.param)
    predictor.writer.use_word_list(parse_word_list(WORD_LIST))
    return predictor


def unasked(predictor, marked, **options):
    return offered(predictor, marked, limit=5, automatic=True, **options)


@pytest.mark.parametrize(
    ("marked", "row"),
    [
        ("Ask the Minis‸", "Ministry of Health"),
        ("Ask the minis‸", "Ministry of Health"),
        ("Ask the Ministry ‸", "of Health"),
        ("Ask the Ministry\nof ‸", "Health"),
        ("Ask Zorb Qu‸", "Quill Ltd"),
        ("Ask (Jean-‸", "Luc Picard"),
        ("We met at 10 Dow‸", "Downing Street"),
        ("It’s at St. Mar‸", "Mary’s Hospital"),
    ],
)
def test_a_phrase_is_offered_from_any_point_of_it(listing, predictor, marked, row):
    assert row in unasked(listing, marked)
    assert row not in unasked(predictor, marked)[:1]


@pytest.mark.parametrize(
    "marked",
    ["We sat in the ‸", "We sat in t‸", "Ask the Minis‸ of Health", "Ask Zorb\n\nQui‸", "Ask ‸"],
)
def test_a_phrase_stays_away_where_little_speaks_for_it(listing, marked):
    assert not [row for row in unasked(listing, marked) if " " in row]


@pytest.mark.parametrize("marked", ["Ask the Ministry‸", "We sat in the‸", "Buy milk‸"])
def test_a_finished_word_opens_no_list(listing, marked):
    assert unasked(listing, marked) == []


def test_a_phrase_is_ghost_text_only_when_it_is_sure(listing):
    assert ghost(listing, "Ask Zorb ‸") == "Quill Ltd"
    assert ghost(listing, "Ask Zorb‸", accepted=True, automatic=False) == " Quill Ltd"
    for marked in ("Ask the Min‸", "Ask zorb‸", "We sat in the ‸"):
        assert " " not in (ghost(listing, marked) or "")


def test_an_abbreviation_goes_first_once_it_is_typed_in_full(listing):
    assert accepted(listing, "With brgds‸") == "With best regards,"
    assert unasked(listing, "Brgds‸") == ["Best regards,"]
    assert "best regards," not in offered(listing, "With brgd‸")
    assert offered(listing, "Buy milk‸")[0] == "semi-skimmed milk"
    assert "World Health Organization" in offered(listing, "Ask the WHO‸")
    assert "World Health Organization" not in offered(listing, "Ask who‸")


def test_ghost_text_leaves_tab_to_an_abbreviation(listing, predictor):
    assert ghost(predictor, "Send it to my email addr‸")
    assert ghost(listing, "Send it to my email addr‸") is None


def test_the_word_list_is_named_as_the_source(listing):
    row, shares = explain(listing, "With brgds")[0]
    assert (row.word, shares) == ("best regards,", {"document": 1.0})


async def test_an_editor_gets_them_as_whole_edits(tmp_path):
    (tmp_path / ".foreword-words.txt").write_text(WORD_LIST)
    async with editor(folder=tmp_path) as writer:
        writer.open("Thanks. Brgds‸ Ann")
        edit = (await writer.completions()).items[0].text_edit
        assert writer.applied(edit.range, edit.new_text) == "Thanks. Best regards, Ann"
        writer.open("Ask Zorb Q‸")
        assert [item.insert_text for item in await writer.ghosts()] == ["Quill Ltd"]
        assert not writer.messages
