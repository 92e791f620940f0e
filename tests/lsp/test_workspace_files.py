from lsprotocol import types

from lsp_client import editor

ASKING = "Then Quillm‸"


def has_name(words):
    return "Quillmere" in words


def lacks_name(words):
    return "Quillmere" not in words


async def test_notes_are_learned_and_follow_the_setting_and_the_disk(tmp_path):
    note = tmp_path / "odd näme #1.md"
    note.write_bytes("We met Quillmere at the café.\r\n".encode("utf-16"))
    (tmp_path / "binary.txt").write_bytes(bytes(range(256)))
    async with editor(folder=tmp_path) as writer:
        await writer.eventually(ASKING, has_name)
        writer.configure(learnFromWorkspace=False)
        assert lacks_name(await writer.offered(ASKING))
        writer.configure()
        await writer.eventually(ASKING, has_name)
        note.unlink()
        event = types.FileEvent(note.as_uri(), types.FileChangeType.Deleted)
        writer.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
        await writer.eventually(ASKING, lacks_name)
        assert not writer.messages


async def test_an_open_buffer_stands_in_for_its_file(tmp_path):
    note = tmp_path / "note.md"
    note.write_text("We met Quillmere.")
    async with editor() as writer:
        added = [types.WorkspaceFolder(tmp_path.as_uri(), "notes")]
        writer.client.workspace_did_change_workspace_folders(
            types.DidChangeWorkspaceFoldersParams(types.WorkspaceFoldersChangeEvent(added, []))
        )
        await writer.eventually(ASKING, has_name)
        writer.open("We met Quillmere.‸", uri=note.as_uri())
        writer.edit(7, 16, "them")
        assert lacks_name(await writer.offered(ASKING))
        writer.uri = note.as_uri()
        writer.close()
        await writer.eventually(ASKING, has_name)


async def test_word_lists_by_code_action_and_by_hand(tmp_path):
    async def run(writer, title):
        [action] = [action for action in await writer.actions() if action.title.endswith(title)]
        params = types.ExecuteCommandParams(action.command, action.arguments)
        await writer.client.workspace_execute_command_async(params)

    listed = tmp_path / ".foreword-words.txt"
    async with editor(folder=tmp_path, options={"learnFromDocuments": False}) as writer:
        writer.open("Ask Quill‸mere.")
        assert not await writer.actions(types.CodeActionTriggerKind.Automatic)
        await run(writer, "Always offer “Quillmere” in this workspace")
        assert listed.read_text() == "Quillmere\n"
        assert has_name(await writer.offered(ASKING))
        listed.write_text("# Emptied by hand\n")
        assert lacks_name(await writer.offered(ASKING))

        outside = types.ExecuteCommandParams("foreword.addWord", ["word", tmp_path.parent.as_uri()])
        await writer.client.workspace_execute_command_async(outside)
        assert "not a workspace folder" in writer.messages[0]
        assert not (tmp_path.parent / listed.name).exists()

        writer.open("However‸")
        await run(writer, "Never offer “However” in this workspace")
        assert "However" not in await writer.offered("Howev‸")
        assert listed.read_text() == "# Emptied by hand\n!However\n"
