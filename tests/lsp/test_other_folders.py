from lsp_client import editor

ASKING = "Then Quillm‸"
NOTE = "We met Quillmere."


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def has_name(words):
    return "Quillmere" in words


async def test_a_file_outside_any_workspace_learns_from_those_beside_it(tmp_path):
    others = dict.fromkeys(["deep/a.md", "logins.md", "ignored.md", "a.py"], "We met Quillmont.")
    write(tmp_path, {"yesterday.md": NOTE, ".gitignore": "ignored.md", **others})
    async with editor("neovim") as writer:
        writer.open("‸", uri=(uri := (tmp_path / "today.md").as_uri()))
        assert f"Learning from 1 file in {tmp_path} (beside an open file)" in await writer.status()
        assert "Quillmont" not in await writer.eventually(ASKING, has_name)
        writer.configure(learnFromWorkspace=False)
        assert not has_name(await writer.offered(ASKING))
        assert "learnFromWorkspace is false" in (await writer.status())[-1]
        writer.configure()
        await writer.eventually(ASKING, has_name)
        writer.uri = uri
        writer.close()
        assert not has_name(await writer.offered(ASKING))


async def test_a_sibling_saved_meanwhile_is_found_when_a_file_is_opened(tmp_path):
    async with editor() as writer:
        writer.open("‸", uri=(tmp_path / "today.md").as_uri())
        assert "it has no prose files" in (await writer.status())[-1]
        write(tmp_path, {"new.md": NOTE})
        await writer.eventually(ASKING, has_name)


async def test_home_and_downloads_are_left_alone_but_a_folder_under_home_is_not(
    tmp_path, monkeypatch
):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    write(tmp_path, dict.fromkeys(["a.md", "Downloads/a.md", "letters/a.md"], NOTE))
    async with editor(folder=tmp_path) as writer:
        for name in ("new.md", "Downloads/new.md"):
            writer.open("‸", uri=(tmp_path / name).as_uri())
        workspace, home, downloads = (await writer.status())[-3:]
        assert workspace.endswith("too wide") and home.endswith("too wide")
        assert downloads.startswith(f"Not learning from {tmp_path / 'Downloads'}")
        assert not has_name(await writer.offered(ASKING))
        writer.open("‸", uri=(tmp_path / "letters/new.md").as_uri())
        await writer.eventually(ASKING, has_name)
        assert not writer.messages


async def test_named_folders_are_learned_everywhere_and_bad_ones_are_named_once(
    tmp_path, monkeypatch
):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    write(tmp_path, {".vault/deep/a.md": NOTE, ".vault/huge.md": "word " * 300_000})
    folders = ["~/.vault", "~/gone", "~", "notes"]
    async with editor(options={"learnFrom": folders}) as writer:
        await writer.eventually(ASKING, has_name)
        writer.configure(maxSuggestions=4, learnFromWorkspace=False)
        writer.open(NOTE, uri=(tmp_path / ".vault/deep/a.md").as_uri())
        assert has_name(await writer.offered(ASKING))
        lines = [line for line in await writer.status() if "(learnFrom)" in line]
        vault = f"{tmp_path / '.vault'} (learnFrom)"
        assert lines[0] == f"Learning from 1 file in {vault}; the size limits leave out 1 file"
        causes = ["no such folder.", "too wide.", "start with ~."]
        assert len(writer.messages) == 3 and all(map(str.endswith, writer.messages, causes))
        assert all(line.startswith("Not learning from") for line in lines[1:])


async def test_a_folder_that_is_no_longer_named_is_forgotten_unless_it_is_the_workspace(tmp_path):
    write(tmp_path, {"work/a.md": NOTE, "b.md": "We met Quillmont."})
    async with editor(folder=tmp_path / "work") as writer:
        writer.configure(learnFrom=[str(tmp_path)])
        await writer.eventually(ASKING, lambda words: {"Quillmere", "Quillmont"} <= set(words))
        writer.configure()
        words = await writer.offered(ASKING)
        assert has_name(words) and "Quillmont" not in words


async def test_the_status_names_models_and_word_lists(tmp_path, model_file):
    write(tmp_path, {".foreword-words.txt": "Quillmere"})
    models = ["default", str(own := model_file("Hello there, world.")), "gone.npz"]
    async with editor(folder=tmp_path) as writer:
        writer.configure(models=models, learnFromDocuments=False, longContext=False)
        bundled, built, gone, long_context, *rest = await writer.status()
    assert [bundled, built] == ["Model: English (bundled)", f"Model: {own}"]
    assert gone.startswith("Model not in use:") and "gone.npz" in gone
    assert long_context == "Long context: off"
    assert rest == [
        f"Word list: {tmp_path / '.foreword-words.txt'}",
        "Learning is off (learnFromDocuments is false)",
    ]
