import random

import pytest

from foreword.text.tokens import trailing_fragment
from lsp_client import editor
from random_edits import random_edit, random_offset, random_text

EDITORS = {
    "visual-studio-code": ("plaintext", "git-commit", "untitled:Untitled-1"),
    "neovim": ("text", "gitcommit", "file://"),
}


@pytest.mark.parametrize("name", EDITORS)
async def test_an_editor_gets_the_shape_that_keeps_our_order(name):
    plain, commit, unsaved = EDITORS[name]
    async with editor(name) as writer:
        assert set(writer.capabilities.completion_provider.trigger_characters) == set(" '’")
        writer.open("Thank you very ‸", plain, unsaved)
        answer = await writer.completions()
        assert answer.is_incomplete and answer.items[0].label == "much"
        assert [item.sort_text for item in answer.items] == [f"0{rank}" for rank in range(5)]
        assert {item.filter_text for item in answer.items} == {None}

        writer.edit(writer.cursor, writer.cursor, "much. I will recie")
        answer = await writer.completions()
        assert {item.filter_text for item in answer.items} == {"recie"}
        edit = answer.items[0].text_edit
        assert writer.applied(edit.range, edit.new_text) == "Thank you very much. I will receive"

        assert await writer.offered("```\npri‸", plain)
        assert not await writer.offered("```\npri‸", "markdown")
        assert await writer.offered("# Please pri‸", "markdown")
        assert not await writer.offered("# Please pri‸", commit)
        assert not writer.messages


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_after_random_edits_accepting_changes_only_the_word_at_the_cursor(encoding):
    rng = random.Random(encoding)
    async with editor(encoding=encoding) as writer:
        assert writer.encoding == encoding
        writer.open("Café 😀 is wonderf‸ 😀")
        edit = (await writer.completions()).items[0].text_edit
        assert writer.applied(edit.range, edit.new_text) == "Café 😀 is wonderful 😀"

        writer.open(random_text(rng, 2000) + "‸", "plaintext")
        for _ in range(150):
            writer.edit(*random_edit(rng, writer.text))
            offset = random_offset(rng, writer.text)
            writer.edit(offset, offset, " and so it is in the" * 3 + " é😀 Howev ")
            writer.cursor -= 1
            items = (await writer.completions()).items
            assert items
            before, after = writer.text[: writer.cursor], writer.text[writer.cursor :]
            for item in items:
                assert item.filter_text == trailing_fragment(before) == "Howev"
                accepted = writer.applied(item.text_edit.range, item.text_edit.new_text)
                assert accepted == before.removesuffix("Howev") + item.label + after
            # Left there, it would become a finished word of the writer's own.
            writer.edit(writer.cursor - 5, writer.cursor, "")


async def test_ghost_text_extends_the_word_and_follows_its_setting():
    async with editor() as writer:
        writer.open("😀 It is very imp‸")
        [item] = await writer.ghosts()
        assert writer.applied(item.range, item.insert_text) == "😀 It is very important"
        writer.configure(ghostConfidence=1)
        assert not await writer.ghosts()


async def test_other_open_documents_count_until_they_close():
    async with editor() as writer:
        writer.open("We met Quillmere there.‸", uri="untitled:other")
        assert "Quillmere" in await writer.offered("Then Quillm‸")
        writer.uri = "untitled:other"
        writer.close()
        assert "Quillmere" not in await writer.offered("Then Quillm‸")
