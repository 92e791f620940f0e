"""Which files a build reads, and what it says of the others."""

import gzip
import json
import os
import subprocess
import threading
from pathlib import Path

import pytest

from building.corpora import model_of, offered_words
from foreword.build import build_model
from foreword.build.arpa_export import export_arpa
from foreword.build.sources import find_sources
from foreword.errors import ForewordError
from foreword.evaluation import read_groups, read_texts
from foreword_server.cli import main

PROSE = "We drink tea; they drink coffee.\nThe guest(s) may choose.\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes((gzip.compress if name.endswith(".gz") else bytes)(text.encode()))


def test_a_folder_is_read_as_the_server_reads_it_and_the_rest_is_reported(capsys):
    read = {"a.txt": "apple", "deep/b.md.gz": "berry", "c.qmd": "cherry", "d.rst": "date"}
    skipped = ["passwords.txt", "draft.txt", "node_modules/x/a.md", ".e.txt", "f.html", "g.arpa"]
    files = read | dict.fromkeys(skipped, "unwanted") | {"h.txt": r"{\rtf1 unwanted}"}
    write({f"notes/{name}": text for name, text in files.items()} | {".gitignore": "draft.txt"})
    subprocess.run(["git", "init", "-q"], check=True)
    main(["build", "notes", "notes/a.txt", "-o", "a.npz"])
    report = capsys.readouterr().out.replace(os.sep, "/")
    assert "files: 4," in report and "Skipped ignored by Git: 1 (notes/draft.txt)" in report
    assert all(name.split("/")[0] in report for name in [*skipped, "h.txt"])
    model = build_model([Path("notes")])
    assert offered_words(model) == set(read.values())
    assert "draft" not in str(model.settings)


def test_what_is_named_directly_is_read_though_git_ignores_it():
    write({".gitignore": "data/\n", "data/deep/a.txt": "apple", "data/logins.md": "berry"})
    subprocess.run(["git", "init", "-q"], check=True)
    assert offered_words(build_model([Path("data")])) == {"apple"}
    sources = find_sources([Path("data"), Path("data/logins.md")])
    assert offered_words(build_model(sources)) == {"apple", "berry"} and not sources.skipped


def test_a_folder_with_nothing_to_read_says_what_it_holds():
    write({f"site/{n}.html": "<p>Hello</p>" for n in range(5)})
    with pytest.raises(ForewordError, match=r"Skipped other kind: 5 \(site.0.html, .*, \.\.\.\)"):
        build_model([Path("site")])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.html", "<div>Tea&nbsp;time</div>", "HTML"),
        ("a.HTM.gz", "Tea", "HTML"),
        ("page", "\ufeff\n<!DOCTYPE html><p>Tea", "HTML"),
        ("a.docx", "PK\3\4\0", "a word processor's file"),
        ("a.json", '{"text": "Tea"}', "JSON"),
        ("a.csv", "name,drink\nAnn,tea\n", "a table"),
        ("a.msg", "Tea", "Outlook"),
        ("a.vtt", "Tea", "a subtitle file"),
        ("a.SRT", "Tea", "a subtitle file"),
        ("a.txt", "WEBVTT\n\n00:01.000 --> 00:04.000\nTea", "a subtitle file"),
        ("a.txt", "1\r\n00:00:01,000 --> 00:00:04,000\r\nTea", "a subtitle file"),
        ("a.ics", "Tea", "a calendar"),
        ("invite", "BEGIN:VCALENDAR\r\nSUMMARY:Tea", "a calendar"),
        ("a.txt", '<div class="post">We drink tea all day long.', "HTML"),
        ("a.txt", "Tea&nbsp;time<br>It is <b>hot</b>.", "HTML"),
        ("a.pdf", "Tea", "PDF"),
        ("a.txt", r"{\rtf1\ansi Tea}", "RTF"),
        ("a.fodt", '<?xml version="1.0"?><p>Tea</p>', "XML"),
        ("a.py", "# Tea\n", "source code"),
        ("a.cs", "using System;\n// Tea\nclass Pot {\n  int cups = 2;\n}\n", "source code"),
        ("brew", "#!/bin/sh\necho tea\n", "source code"),
        ("dump", '{"text": "Tea"}\n', "source code or data"),
    ],
)
def test_other_formats_are_refused_with_the_cause(name, text, cause):
    write({name: text})
    with pytest.raises(ForewordError, match=f"^{name} is {cause}"):
        build_model([Path(name)])


@pytest.mark.parametrize("name", ["README", "news.2020.en", "europarl.pl", "wiki.tokens.gz"])
def test_prose_under_an_unknown_suffix_is_read(name):
    write({name: PROSE * 3 + "<s> We add milk to it </s>\n" * 9})
    assert "coffee" in offered_words(build_model([Path(name)]))


@pytest.mark.parametrize("name", ["a.jsonl", "a.txt"])
def test_documents_in_html_are_left_out_and_reported(name, capsys):
    posts = [f"We drink {'hot ' * (n % 7) ** 2}tea." for n in range(40)]
    posts += ['<div class="post">Milk&nbsp;first</div>', "Milk<br>&nbsp;<span>first</span>"]
    lines = [json.dumps({"text": post}) for post in posts] if name == "a.jsonl" else posts
    write({name: "\n".join(lines)})
    main(["build", name, "-o", "a.npz"])
    assert "documents in HTML: 2" in capsys.readouterr().out
    assert offered_words(build_model([Path(name)])) == {"we", "drink", "hot", "tea"}
    assert [text.content for text in read_texts([Path(name)])] == posts[:40]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Put coffee in a <div> or a <span>, and end it with </div>."),
        ("a.txt", "<ann> who wants coffee?\n<b> me\n"),
        ("a.md", '<div align="center"><b>Tea</b></div>\n\nWe drink coffee.'),
    ],
)
def test_prose_with_some_html_is_read(name, text):
    write({name: text})
    assert "coffee" in offered_words(build_model([Path(name)]))


@pytest.mark.skipif(os.name != "posix", reason="makes a named pipe")
def test_a_pipe_loses_nothing_to_the_look_at_its_start():
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_text, args=[PROSE], daemon=True).start()
    assert "coffee" in offered_words(build_model([Path("pipe")]))


@pytest.mark.parametrize("name", ["model.lm.gz", "model", "model.txt"])
def test_an_arpa_model_is_known_by_its_content(name):
    export_arpa(model_of("We drink tea."), Path(name))
    assert offered_words(build_model([Path(name)])) == {"we", "drink", "tea"}
    with pytest.raises(SystemExit, match="is an ARPA model, not a text"):
        main(["evaluate", name])
    write({"a.txt": PROSE})
    with pytest.raises(ForewordError, match="imported alone"):
        build_model([Path("a.txt"), Path(name)])


@pytest.mark.parametrize("name", ["model.lm", "model.txt"])
def test_an_arpa_model_may_start_with_remarks(name):
    export_arpa(model_of("We drink tea and they drink coffee.", order=2), Path(name))
    write({name: "Made for a test\n" + Path(name).read_text("utf-8")})
    assert build_model([Path(name)]).settings["smoothing"] == "imported"


def test_a_note_that_quotes_an_arpa_header_is_prose():
    write({"a.md": "Models start so:\n\n```\n\\data\\\nngram 1=5\n```\n"})
    assert offered_words(build_model([Path("a.md")])) == {"models", "start", "so"}


def test_patterns_work_where_the_shell_expands_nothing():
    write({"corp [1]/a.md": "apple", "corp [1]/b.md": "berry", "corp [1]/c.txt": "cherry"})
    pattern = Path("corp [1]", "*.md")
    assert offered_words(build_model([pattern])) == {"apple", "berry"}
    assert [text.content for text in read_groups([pattern])["corp [1]"]] == ["apple", "berry"]
    with pytest.raises(ForewordError, match=r"no file matches \*\.rst"):
        build_model([Path("*.rst")])
