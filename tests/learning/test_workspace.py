import os

import pytest

from foreword.learning import workspace


def lay_out(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def names(folder):
    notes = workspace.within_budget(filter(None, workspace.find_notes([folder])))
    return [path.relative_to(folder).as_posix() for path in notes]


def test_hidden_ignored_and_other_files_are_skipped(tmp_path, config_home):
    skipped = [".hidden.md", ".private/a.md", "build/a.md", "log.txt", "docs/draft.md", "code.py"]
    skipped += ["node_modules/a/README.md", "mine.md", "scratch.md", "My Passwords.txt"]
    kept = ["a.md", "docs/B.MD", "docs/log.txt", "odd [name] é.txt"]
    rules = {
        ".gitignore": "build/\nlog.txt\n!\n",
        "docs/.gitignore": "/draft.md\n!log.txt",
        ".git/info/exclude": "mine.md",
    }
    lay_out(tmp_path, dict.fromkeys(skipped + kept, "text") | rules)
    lay_out(config_home, {"git/ignore": "scratch.md"})
    assert sorted(names(tmp_path)) == kept


def test_the_rules_of_a_repository_around_the_folder_hold(tmp_path):
    files = {
        ".git/HEAD": "",
        ".gitignore": "/docs/secret.md",
        "docs/secret.md": "",
        "docs/a.md": "",
    }
    lay_out(tmp_path, files)
    assert names(tmp_path / "docs") == ["a.md"]


@pytest.mark.skipif(os.name == "nt", reason="links and pipes need privileges on Windows")
def test_links_and_pipes_are_skipped(tmp_path):
    lay_out(tmp_path, {"outside/a.md": "text", "inside/b.md": "text"})
    (tmp_path / "inside/folder").symlink_to(tmp_path / "outside")
    (tmp_path / "inside/file.md").symlink_to(tmp_path / "outside/a.md")
    os.mkfifo(tmp_path / "inside/pipe.md")
    assert names(tmp_path / "inside") == ["b.md"]


def test_the_newest_notes_fill_the_budget(tmp_path, monkeypatch):
    monkeypatch.setattr(workspace, "MAX_TOTAL_BYTES", 25)
    monkeypatch.setattr(workspace, "MAX_NOTE_BYTES", 10)
    lay_out(tmp_path, {f"{age}.md": "x" * 10 for age in range(4)} | {"huge.md": "x" * 11})
    for age in range(4):
        os.utime(tmp_path / f"{age}.md", (0, 1000 - age))
    assert names(tmp_path) == ["0.md", "1.md"]
