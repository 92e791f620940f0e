import pytest

from editors.rig import wait_for

pytestmark = pytest.mark.editors

STATUS = """
local client = vim.lsp.get_clients({ bufnr = 0 })[1]
local answer = client.initialized and client:request_sync('foreword/status')
return answer and table.concat(answer.result.lines, '\\n') or ''
"""


def test_a_name_saved_yesterday_beside_the_file_is_offered(neovim):
    (letters := neovim.folder / "letters").mkdir()
    (letters / "yesterday.md").write_text("We met Quillmere at the station.")
    neovim.open("letters/today.md")
    neovim.configure(display="list")
    wait_for(lambda: f"Learning from 2 files in {letters}" in neovim.lua(STATUS))
    assert neovim.type_for_list("Then Quillm")[0] == "Quillmere"
