import os
import subprocess
import sys

import pytest

from foreword import ForewordError
from foreword.writer.wordlists import append_word, parse_word_list, read_word_lists

posix = pytest.mark.skipif(os.name == "nt", reason="needs links, pipes or resource limits")
MIXED = "Müller\n".encode() + "Zoë\n".encode("cp1252")


def python(code, *arguments):
    start = "import sys, pathlib; from foreword.writer.wordlists import append_word\n"
    start += "path = pathlib.Path(sys.argv[1])\n"
    command = [sys.executable, "-B", "-c", start + code, *map(str, arguments)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True)


def test_a_later_line_overrules_an_earlier():
    words = parse_word_list("one\n!one\n!two\nTwo")
    assert (words.added, words.blocked) == ({"two": "Two"}, {"one"})


@pytest.mark.parametrize(
    ("saved", "added"),
    [
        ("Müller\r\nZoë".encode(), "\r\nŁódź\r\n".encode()),
        ("Müller\nZoë\n".encode("utf-8-sig"), "Łódź\n".encode()),
        ("Müller\rZoë\r".encode("cp1252"), "Łódź\n".encode()),
        ("\ufeffMüller\nZoë".encode("utf-16-le"), "\nŁódź\n".encode("utf-16-le")),
        ("\ufeffMüller\r\nZoë\r\n".encode("utf-16-be"), "Łódź\r\n".encode("utf-16-be")),
        (MIXED, "Łódź\n".encode()),
    ],
)
def test_a_write_keeps_every_byte(tmp_path, saved, added):
    path = tmp_path / "words.txt"
    path.write_bytes(saved)
    append_word(path, "Łódź", block=False)
    assert path.read_bytes() == saved + added
    assert list(read_word_lists([path], pytest.fail).added.values()) == ["Müller", "Zoë", "Łódź"]


def test_a_line_is_added_only_if_it_changes_something(tmp_path):
    path = tmp_path / "words.txt"
    steps = [("R&D", False), ("R&D", False), ("r&d", False), ("R&D", True), ("r&d", True)]
    wrote = [append_word(path, word, block=block) for word, block in steps]
    assert wrote == [True, False, True, True, False]
    assert path.read_text() == "R&D\nr&d\n!R&D\n"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_processes_at_once_lose_and_repeat_nothing(tmp_path, encoding):
    path = tmp_path / "words.txt"
    path.write_bytes("Zoë".encode(encoding))
    code = "for n in range(25):\n for stem in (sys.argv[2], 'all'):"
    code += " append_word(path, f'{stem}{n}', block=False)"
    for writer in [python(code, path, stem) for stem in "abc"]:
        assert not writer.communicate(timeout=120)[1]
    words = [f"{stem}{n}" for stem in ("a", "b", "c", "all") for n in range(25)]
    assert sorted(path.read_text(encoding).splitlines()) == sorted(["Zoë", *words])
    assert list(tmp_path.iterdir()) == [path]


@posix
@pytest.mark.parametrize("saved", [None, MIXED * 4])
def test_a_full_disk_leaves_the_list_as_it_was(tmp_path, saved):
    path = tmp_path / "words.txt"
    if saved:
        path.write_bytes(saved)
    room = len(saved or b"") + len("!the")
    code = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))\n"
    writer = python(code + "append_word(path, 'thermodynamics', block=True)", path)
    assert f"cannot write {path}: File too large" in writer.communicate(timeout=120)[1]
    assert (path.read_bytes() if path.exists() else None) == saved


@pytest.mark.parametrize(
    ("saved", "mode", "cause"),
    [(MIXED, 0o444, "read-only"), ("one".encode("utf-16")[:-1], 0o644, "half a character")],
)
def test_a_list_that_cannot_take_a_line_is_left_alone(tmp_path, saved, mode, cause):
    path = tmp_path / "words.txt"
    path.write_bytes(saved)
    path.chmod(mode)
    with pytest.raises(ForewordError, match=cause):
        append_word(path, "word", block=False)
    assert path.read_bytes() == saved


@posix
def test_a_pipe_gets_a_message(tmp_path):
    os.mkfifo(path := tmp_path / "words.txt")
    problems = []
    read_word_lists([path], problems.append)
    assert "not a regular file" in problems[0]
    with pytest.raises(ForewordError, match="not a regular file"):
        append_word(path, "word", block=False)


@posix
def test_a_link_stays_a_link(tmp_path):
    (link := tmp_path / "words.txt").symlink_to(tmp_path / "dotfiles/words.txt")
    append_word(link, "one", block=False)
    append_word(link, "two", block=True)
    assert link.is_symlink() and (tmp_path / "dotfiles/words.txt").read_text() == "one\n!two\n"


def test_an_unreadable_list_is_reported_and_left_alone(tmp_path):
    damaged, sound, problems = tmp_path / "a.txt", tmp_path / "b.txt", []
    damaged.write_bytes(bytes(range(256)))
    sound.write_text("kept")
    assert list(read_word_lists([damaged, sound], problems.append).added) == ["kept"]
    assert len(problems) == 1 and "a.txt" in problems[0]
    with pytest.raises(ForewordError, match=r"a\.txt"):
        append_word(damaged, "word", block=False)
    assert damaged.read_bytes() == bytes(range(256))


def test_phrases_and_abbreviations_are_kept_as_written(tmp_path):
    lines = [
        "Ministry  of Health,  # ours",
        '"Acme, Inc.";',
        'the "Big Apple"',
        "E=mc2",
        "! utilize,",
        "brgds = Best regards,",
        "eq=a = b",
        "gone = away\n!gone",
        "ut = we utilize it\nUtilize more",
    ]
    (path := tmp_path / "words.txt").write_text("\n".join(lines))
    words = read_word_lists([path], pytest.fail)
    assert list(words.phrases.values()) == ["Ministry of Health", "Acme, Inc.", 'the "Big Apple"']
    assert words.abbreviations == {"brgds": "Best regards,", "eq": "a = b"}
    assert (list(words.added.values()), words.blocked) == (["E=mc2"], {"utilize", "gone"})


@pytest.mark.parametrize("line", ["brgds =", "= text", "b r = text", "word\t12", "long " * 41])
def test_a_line_of_no_known_kind_is_left_out(tmp_path, line):
    (path := tmp_path / "words.txt").write_text(line)
    words = read_word_lists([path], (problems := []).append)
    assert len(problems) == 1 and not (words.added or words.phrases or words.abbreviations)


def test_a_line_that_is_no_word_is_named(tmp_path):
    (tmp_path / "words.txt").write_text("one\n\n!very unique\n3\n")
    problems = []
    words = read_word_lists([tmp_path / "words.txt"], problems.append)
    assert (list(words.added), words.blocked) == (["one"], set())
    assert len(problems) == 1 and "line 3" in problems[0]


@pytest.mark.parametrize("word", ["two\nlines", "two words", "", "!not", "a\0", "a\ud800", "a #b"])
def test_only_a_word_can_be_written(tmp_path, word):
    with pytest.raises(ForewordError, match="single words"):
        append_word(tmp_path / "words.txt", word, block=False)
