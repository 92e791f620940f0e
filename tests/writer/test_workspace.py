import os

import pytest

from foreword.writer import workspace
from foreword.writer.workspace import Note, Place, Role


def lay_out(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def names(folder, role=Role.WORKSPACE):
    found = filter(None, workspace.find_notes(Place(folder, role)))
    notes = workspace.within_budget((role, note) for note in found)
    return [path.relative_to(folder).as_posix() for path in notes]


def test_only_prose_that_the_rule_chooses_is_a_note(tmp_path):
    lay_out(tmp_path, dict.fromkeys(["docs/B.Rmd", "code.py", "logins.md", ".old/a.md"], "text"))
    assert names(tmp_path) == ["docs/B.Rmd"]


def test_nothing_is_read_in_a_workspace_that_git_ignores(tmp_path):
    lay_out(tmp_path, {".git/HEAD": "", ".gitignore": "scratch/", "scratch/a.md": "text"})
    assert names(tmp_path / "scratch") == names(tmp_path / "scratch", Role.BESIDE) == []
    assert names(tmp_path / "scratch", Role.NAMED) == ["a.md"]


def test_a_changed_path_holds_notes_only_if_a_scan_would_find_them(tmp_path):
    files = ["new/deep/a.md", "objects/a.o", "build/a.md", ".git/a.txt", "secret/a.md"]
    lay_out(tmp_path, dict.fromkeys(files, "text") | {".gitignore": "build/"})
    paths = [*tmp_path.rglob("*"), tmp_path / "gone.md"]
    held = [
        path for path in paths if any(workspace.notes_at(path, Place(tmp_path, Role.WORKSPACE)))
    ]
    assert sorted(held) == [tmp_path / name for name in ("new", "new/deep", "new/deep/a.md")]


def test_the_newest_notes_fill_the_budget(tmp_path, monkeypatch):
    monkeypatch.setattr(workspace, "MAX_TOTAL_BYTES", 25)
    monkeypatch.setattr(workspace, "MAX_NOTE_BYTES", 10)
    lay_out(tmp_path, {f"{age}.md": "x" * 10 for age in range(4)} | {"huge.md": "x" * 11})
    for age in range(4):
        os.utime(tmp_path / f"{age}.md", (0, 1000 - age))
    assert names(tmp_path) == ["0.md", "1.md"]


def test_the_nearest_folder_has_the_first_claim_on_the_budget(tmp_path, monkeypatch):
    monkeypatch.setattr(workspace, "MAX_TOTAL_BYTES", 20)
    old, older, new = (Note(age, 10, tmp_path / f"{age}.md") for age in (2, 1, 3))
    notes = [(Role.NAMED, new), (Role.NAMED, older), (Role.WORKSPACE, old), (Role.BESIDE, older)]
    assert list(workspace.within_budget(notes).values()) == [older, old]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no sticky bit and no XDG folders")
def test_where_nothing_beside_a_file_is_read(tmp_path, monkeypatch):
    refused = ["", "..", "Downloads", "OneDrive/Desktop", "Téléchargements", "T", "tmp", "shared"]
    refused += ["code/.git", ".cache/mail", "secrets/bank", "node_modules/a"]
    allowed = ["Documents", "letters", "Downloads/thesis", "T/story", "shared/story"]
    for name in refused + allowed:
        (tmp_path / "home" / name).mkdir(parents=True, exist_ok=True)
    (tmp_path / "home/shared").chmod(0o1777)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TMPDIR", str(tmp_path / "home/T"))
    monkeypatch.setenv("XDG_DOWNLOAD_DIR", str(tmp_path / "home/Téléchargements"))

    def refusal(name, role=Role.BESIDE):
        return Place((tmp_path / "home" / name).resolve(), role).refusal()

    assert list(filter(refusal, refused + allowed)) == refused
    assert not refusal("Downloads", Role.NAMED) and not refusal(".cache/mail", Role.NAMED)
