"""Keys, and how accepted text behaves among Neovim's own features."""

import pytest

from editors.rig import settle, wait_for
from editors.typing_cases import WRITTEN_TWICE

pytestmark = pytest.mark.editors


@pytest.fixture(autouse=True)
def show_the_list_at_every_key(neovim):
    neovim.configure(display="list")


@pytest.mark.parametrize("neovim", ["nvim-0.11"], indirect=True)
def test_the_oldest_supported_neovim_has_the_list_and_ghost_text(neovim):
    neovim.open("old.md", WRITTEN_TWICE)
    words = neovim.type_for_list("Thank you ")
    neovim.keys("<C-n>", "<Down>", ".", "<CR>")
    neovim.configure(display="ghost")
    neovim.type("The heron stood ")
    settle()
    ghost = wait_for(neovim.ghost)
    neovim.keys("<Tab>")
    neovim.expect_text(f"{WRITTEN_TWICE}Thank you {words[1]}.\nThe heron stood {ghost}")


def test_down_and_the_copying_keys_do_their_usual_jobs(neovim):
    neovim.open("keys.md", "0123456789abc\n\nHi")
    neovim.keys("<Up>")
    neovim.type_for_list("Thank you ")
    neovim.keys("<C-y>")
    neovim.type_for_list(" ")
    neovim.keys("<Down>", "!")
    neovim.expect_text("0123456789abc\nThank you a \nHi!")


def test_a_word_chosen_with_ctrl_n_stays_when_typing_goes_on(neovim):
    neovim.open("menu.md")
    words = neovim.type_for_list("Thank you ")
    neovim.keys("<C-n>", "<C-n>")
    more = neovim.type_for_list(" ")
    neovim.keys("<C-p>", ".")
    neovim.expect_text(f"Thank you {words[1]} {more[-1]}.")
    assert neovim.nvim.eval("&l:completeopt") == ""


def test_undo_and_repeat_treat_an_accepted_word_as_typed(neovim):
    neovim.open("repeat.md")
    rank = neovim.type_for_list("I hope to recie").index("receive")
    neovim.keys(f"<M-{rank + 1}>", ".", " ", "<Esc>", ".")
    neovim.expect_text("I hope to receive. I hope to receive. ")
    neovim.type("uu")
    neovim.expect_text("")


def test_an_accepted_word_wraps_at_the_text_width(neovim):
    neovim.open("wrap.txt")
    neovim.nvim.command("setlocal textwidth=15")
    assert neovim.type_for_list("It was wonderf")[0] == "wonderful"
    neovim.keys("<Tab>", ".")
    neovim.expect_text("It was\nwonderful.")


def test_tab_never_accepts_a_word_that_typing_has_overtaken(neovim):
    neovim.open("fast.txt")
    neovim.type_for_list("Thank you ")
    neovim.keys("zq<Tab>")
    neovim.expect_text("Thank you zq\t")


def test_nothing_is_offered_while_a_macro_is_recorded(neovim):
    neovim.open("macro.txt")
    neovim.keys("<Esc>", "qa", "A")
    neovim.type("Thank you ")
    settle()
    assert neovim.words() == []


def test_the_users_mappings_are_left_alone(neovim):
    neovim.nvim.command("inoremap <Tab> [tab]")
    neovim.nvim.command("""inoremap <expr> <CR> pumvisible() ? "\\<C-y>" : "\\<CR>" """)
    neovim.open("mapped.md")
    neovim.type_for_list("Thank you ")
    neovim.keys("<Tab>")
    neovim.type_for_list(" and a ")
    neovim.keys("<CR>")
    neovim.expect_text("Thank you [tab] and a \n")


def test_a_rebound_key_accepts_and_otherwise_does_its_usual_job(neovim):
    neovim.nvim.command("imap <C-j> <Plug>(foreword-accept)")
    neovim.open("rebound.txt")
    words = neovim.type_for_list("Thank you ")
    neovim.keys("<C-j>", ".", "<C-j>")
    neovim.type_for_list("Thank you ")
    neovim.keys("<Tab>")
    neovim.expect_text(f"Thank you {words[0]}.\nThank you \t")


@pytest.mark.parametrize("leave", ["<Esc>", "<C-c>"])
def test_leaving_insert_mode_leaves_nothing_behind(neovim, leave):
    neovim.open("leave.md")
    neovim.type_for_list("Thank you ")
    neovim.keys(leave)
    wait_for(neovim.words, lambda words: not words)
    assert neovim.nvim.api.buf_get_keymap(0, "i") == []


def test_autotrigger_for_all_servers_inserts_nothing(neovim):
    neovim.lua("""vim.api.nvim_create_autocmd('LspAttach', { callback = function(event)
      vim.lsp.completion.enable(true, event.data.client_id, event.buf, { autotrigger = true })
    end })""")
    neovim.open("autotrigger.md")
    neovim.type_for_list("Thank you ")
    assert neovim.text() == "Thank you "


@pytest.mark.parametrize(
    ("neovim", "display"), [("nvim", "auto"), ("nvim-0.11", "list")], indirect=["neovim"]
)
def test_tabs_that_outrun_the_server_each_take_a_word(neovim, display):
    neovim.open("burst.md")
    neovim.configure(display=display)
    neovim.type("Please let ")
    neovim.catch_up()
    neovim.keys("<Tab><Tab><Tab><Tab>!")
    text = wait_for(neovim.text, lambda text: text.endswith("!"))
    assert text.startswith("Please let me know if you")
    assert "\t" not in text


@pytest.mark.parametrize("accept", ["<Tab>", "<C-y>", "<M-1>"])
def test_accepting_inside_the_list_leads_to_the_next_word(neovim, accept):
    neovim.open("inside.md")
    neovim.type_for_list("Please let ")
    neovim.keys("<C-n>", accept)
    wait_for(neovim.words, lambda words: words[:1] == ["know"])
    neovim.keys("<C-n>", ".")
    neovim.expect_text("Please let me know.")


def test_ctrl_e_inside_the_list_takes_the_word_back_and_dismisses(neovim):
    neovim.open("inside.md")
    neovim.type_for_list("Thank y")
    neovim.keys("<C-n>", "<C-e>", "o")
    neovim.catch_up()
    assert (neovim.text(), neovim.words()) == ("Thank yo", [])


@pytest.mark.parametrize("display", ["list", "ghost"])
def test_an_alt_key_never_leaves_insert_mode(neovim, display):
    neovim.open("alt.md", WRITTEN_TWICE)
    neovim.configure(display=display)
    for key in ["<M-1>", "<M-5>", "<M-Right>"]:
        neovim.type("The heron stood ")
        neovim.catch_up()
        neovim.keys(key, "7", key, ". ")
        assert neovim.nvim.api.get_mode()["mode"] == "i"


def test_a_word_of_ghost_text_comes_with_the_mark_before_it(neovim):
    line = "The heron stood quite still, and then it flew.\n\n"
    neovim.open("comma.md", line * 3)
    neovim.configure(display="ghost")
    neovim.type_for_ghost("The heron stood quite st")
    for taken in ["still", "still, and", "still, and then"]:
        neovim.keys("<M-Right>")
        neovim.expect_text(f"{line * 3}The heron stood quite {taken}")


def test_tab_goes_to_a_snippets_next_placeholder(neovim):
    neovim.open("snippet.md")
    neovim.lua("vim.snippet.expand('[$1](${2:url})')")
    neovim.type_for_list("the te")
    neovim.keys("<Tab>", "x")
    neovim.expect_text("[the te](x)")


def test_better_ghost_text_is_asked_for_unless_dismissed(neovim):
    def count_requests_after_a_refresh():
        return neovim.lua("""local client = vim.lsp.get_clients()[1]
          client.handlers['foreword/refresh']()
          return vim.tbl_count(client.requests)""")

    neovim.open("late.md", WRITTEN_TWICE)
    neovim.configure(display="ghost")
    neovim.type_for_ghost("The heron stood ")
    assert count_requests_after_a_refresh() == 1
    neovim.keys("<C-e>")
    neovim.catch_up()
    assert count_requests_after_a_refresh() == 0


class TestAutoSpace:
    @pytest.fixture
    def offered(self, neovim):
        neovim.open("space.txt")
        neovim.configure(autoSpace=True)
        assert neovim.type_for_list("It was wonderf")[0] == "wonderful"
        return neovim

    @pytest.mark.parametrize("leave", ["<Esc>", "<C-c>", "jk"])
    def test_leaving_takes_it_back(self, offered, leave):
        offered.nvim.command("inoremap jk <Esc>")
        offered.keys("<Tab>", leave)
        offered.expect_text("It was wonderful")
        offered.keys("u")
        offered.expect_text("")
        assert offered.nvim.api.buf_get_keymap(0, "i") == []

    def test_repeating_gives_the_same_text(self, offered):
        offered.keys("<Tab>", ",", " ", "<Esc>", ".")
        offered.expect_text("It was wonderful, " * 2)

    @pytest.mark.parametrize("after", [" and", "\rYes", "…"])
    def test_keys_that_are_already_waiting_take_it_back(self, offered, after):
        offered.keys(f"<Tab>{after}")
        offered.expect_text(f"It was wonderful{after}".replace("\r", "\n"))

    def test_a_word_that_is_already_waiting_keeps_it(self, offered):
        offered.keys("<Tab>", "news. Yes")
        offered.expect_text("It was wonderful news. Yes")

    def test_the_key_that_takes_it_back_keeps_its_mapping(self, offered):
        offered.nvim.command("inoremap <buffer> , ,,")
        offered.keys("<Tab>", ",", ",")
        offered.expect_text("It was wonderful,,,,")

    def test_an_abbreviation_expands_as_it_would_without(self, offered):
        offered.nvim.command("iabbrev wonderful grand")
        offered.keys("<Tab>", ".")
        offered.expect_text("It was grand.")

    @pytest.mark.parametrize(("width", "gap"), [(16, "\n"), (17, " ")])
    def test_the_text_wraps_as_it_would_without(self, offered, width, gap):
        offered.nvim.command(f"setlocal textwidth={width}")
        offered.keys("<Tab>", ".")
        offered.expect_text(f"It was{gap}wonderful.")

    def test_saving_takes_it_back_but_not_on_a_timer(self, offered):
        offered.nvim.command("inoremap <C-s> <Cmd>write<CR>")
        offered.keys("<Tab>")
        offered.nvim.command("write")
        assert offered.text() == "It was wonderful "
        offered.keys("<C-s>")
        wait_for((offered.folder / "space.txt").read_text, "It was wonderful\n".__eq__)
