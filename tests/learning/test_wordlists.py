from concurrent.futures import ThreadPoolExecutor

import pytest

from foreword import ForewordError, Predictor
from foreword.learning.wordlists import append_word, parse_word_list, read_word_lists
from typing_aids import offered


@pytest.mark.parametrize("learn", [True, False])
def test_listed_words_are_offered_and_blocked_ones_never(english, learn):
    predictor = Predictor(english, learn=learn)
    predictor.use_word_list(
        parse_word_list("# mine\nkubeFlow  # a tool\nrecieve\n!However\n!Zork\n")
    )
    assert offered(predictor, "We use kubef‸")[0] == "kubeFlow"
    assert offered(predictor, "We recie‸")[0] == "recieve"
    assert "However" not in offered(predictor, "However, however. Howev‸")
    assert "Zork" not in offered(predictor, "Ask Zork and Zork. Ask Zo‸")


def test_hyphenated_entries(english):
    predictor = Predictor(english)
    predictor.use_word_list(parse_word_list("Zorb-Quillmere\n!long-term"))
    assert "Zorb-Quillmere" in offered(predictor, "Ask Zorb‸")
    assert "long-term" not in offered(predictor, "A long-term plan. A lon‸")


def test_a_later_line_overrules_an_earlier():
    words = parse_word_list("one\n!one\n!two\nTwo")
    assert (words.added, words.blocked) == ({"two": "Two"}, {"one"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_write_keeps_every_line(tmp_path, encoding):
    path = tmp_path / "words.txt"
    path.write_bytes("# café\r\n\r\nZoë\r\n!naïve".encode(encoding))
    append_word(path, "Łódź", block=False)
    assert path.read_bytes().decode("utf-8-sig") == "# café\r\n\r\nZoë\r\n!naïve\r\nŁódź\r\n"


def test_writers_at_once_lose_nothing(tmp_path):
    path, words = tmp_path / "words.txt", [f"word{n}" for n in range(12)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda word: append_word(path, word, block=False), words))
    assert sorted(path.read_text().split()) == sorted(words)


def test_an_unreadable_list_is_reported_and_left_alone(tmp_path):
    damaged, sound, problems = tmp_path / "a.txt", tmp_path / "b.txt", []
    damaged.write_bytes(bytes(range(256)))
    sound.write_text("kept")
    assert list(read_word_lists([damaged, sound], problems.append).added) == ["kept"]
    assert len(problems) == 1 and "a.txt" in problems[0]
    with pytest.raises(ForewordError, match=r"a\.txt"):
        append_word(damaged, "word", block=False)
    assert damaged.read_bytes() == bytes(range(256))


def test_a_line_that_is_no_word_is_named(tmp_path):
    (tmp_path / "words.txt").write_text("one\n\n!very unique\n3\n")
    problems = []
    words = read_word_lists([tmp_path / "words.txt"], problems.append)
    assert (list(words.added), words.blocked) == (["one"], set())
    assert len(problems) == 1 and "line 3" in problems[0]


def test_only_a_word_can_be_written(tmp_path):
    with pytest.raises(ForewordError, match="single words"):
        append_word(tmp_path / "words.txt", "two\nlines", block=False)
