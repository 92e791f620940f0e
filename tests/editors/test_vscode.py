import pytest
from playwright.sync_api import expect

from editors.accepting_cases import AutoSpaceCases, TabAfterTabCases
from editors.quiet_cases import QuietCases
from editors.rig import settle, wait_for
from editors.typing_cases import WRITTEN_TWICE, TypingCases
from foreword.writer.wordlists import WORKSPACE_LIST

pytestmark = pytest.mark.editors


@pytest.fixture
def editor(vscode):
    return vscode


class TestQuietInVSCode(QuietCases):
    pass


class TestTabAfterTabInVSCode(TabAfterTabCases):
    pass


class TestAutoSpaceInVSCode(AutoSpaceCases):
    pass


class TestTypingInVSCode(TypingCases):
    pass


@pytest.fixture
def listing(vscode):
    """The default display, where a pause always brings the list since no ghost text shows."""
    vscode.set({"editor.inlineSuggest.enabled": False})
    return vscode


def test_an_unsaved_file_gets_suggestions(listing):
    listing.press("Control+Alt+n")
    listing.page.locator(".monaco-editor.focused[data-uri^=untitled]").wait_for()
    listing.wait_for_server()
    words = listing.type_for_list("Thank you ")
    listing.press("Tab")
    listing.expect_text(f"Thank you {words[0]}")


class TestKeys:
    def test_shift_tab_and_shift_enter_never_accept(self, listing):
        listing.open("shift.md", "- milk\n    - ")
        listing.type_for_list("a hou")
        listing.press("Shift+Tab")
        listing.type_for_list(" or a gard")
        listing.press("Shift+Enter")
        listing.expect_text("- milk\n- a hou or a gard\n")

    @pytest.mark.parametrize("display", ["list", "ghost"])
    def test_tab_goes_to_a_snippets_next_placeholder(self, vscode, display):
        vscode.set({"editor.inlineSuggest.suppressInSnippetMode": False})
        vscode.configure(display=display)
        vscode.open("snippet.md")
        vscode.run("Snippets: Insert Snippet")
        vscode.pick("Insert link", "link")
        vscode.expect_text("[text](https://)")
        vscode.type("so wonderf")
        wait_for(lambda: vscode.words() or vscode.ghost())
        vscode.press("Tab")
        vscode.type("7")
        wait_for(vscode.text, lambda text: text.startswith("[so wonderf](") and text.endswith("7)"))

    def test_tab_separates_the_columns_of_a_data_file(self, vscode):
        vscode.configure(display="list")
        vscode.open("people.tsv")
        vscode.type("nam")
        settle()
        vscode.press("Tab")
        vscode.type("city")
        assert wait_for(vscode.text, lambda text: "city" in text).split() == ["nam", "city"]

    @pytest.mark.parametrize("display", ["auto", "list"])
    def test_a_tab_that_comes_before_the_next_offer_waits_for_it(self, vscode, display):
        vscode.configure(display=display)
        vscode.open("held.md", "Please let ")
        vscode.press("Control+Space")
        wait_for(vscode.words, lambda words: words[:1] == ["me"])
        [server] = vscode.servers()
        server.suspend()
        try:
            vscode.press("Tab")
            vscode.press("Tab")
        finally:
            server.resume()
        wait_for(vscode.text, lambda text: text.startswith("Please let me know"))

    def test_the_word_key_takes_marks_and_apostrophes_with_the_word(self, vscode):
        twice = "The heron stood, and didn't move a feather.\n\n" * 3
        vscode.open("marks.txt", twice)
        vscode.type("The heron st")
        settle()
        for accepted in ["stood", "stood, and", "stood, and didn't"]:
            wait_for(vscode.ghost)
            vscode.press(vscode.accept_word_key)
            vscode.expect_text(f"{twice}The heron {accepted}")
            settle()

    def test_the_first_row_is_highlighted_whatever_ghost_text_showed(self, vscode):
        vscode.configure(display="ghost")
        vscode.open("highlight.md", WRITTEN_TWICE)
        vscode.type("The heron stood ")
        settle()
        wait_for(vscode.ghost)
        vscode.press("Control+Space")
        words = wait_for(vscode.words)
        assert any(word.startswith("in the") for word in words[1:])
        settle()
        vscode.press("Tab")
        vscode.expect_text(f"{WRITTEN_TWICE}The heron stood {words[0]}")

    def test_a_pause_leaves_the_focus_where_the_writer_has_gone(self, listing):
        listing.configure(listDelayMs=2000)
        listing.open("focus.md")
        listing.type("Thank you ")
        settle()
        listing.press("Control+f")
        for _ in range(4):
            settle()
        expect(listing.page.locator(".find-part .input").first).to_be_focused()


class TestClicks:
    def show_list_over_text(self, vscode) -> list[str]:
        vscode.open("click.md", "\nOne\nTwo\nThree")
        vscode.press("Control+Home")
        return vscode.type_for_list("Thank you ")

    def click_row(self, vscode, rank: int) -> None:
        vscode.page.locator(f".suggest-widget .monaco-list-row[data-index='{rank}']").click()

    @pytest.mark.parametrize("rank", [0, 2])
    def test_a_click_meant_for_the_lines_below_inserts_nothing(self, listing, rank):
        self.show_list_over_text(listing)
        self.click_row(listing, rank)
        expect(listing.page.locator(".statusbar")).to_contain_text("list is closed", timeout=30_000)
        listing.expect_text("Thank you \nOne\nTwo\nThree")

    def test_a_click_picks_from_a_list_that_was_entered(self, listing):
        words = self.show_list_over_text(listing)
        listing.press(listing.enter_list_key)
        settle()
        self.click_row(listing, 1)
        settle()
        listing.expect_text(f"Thank you {words[1]}\nOne\nTwo\nThree")

    @pytest.mark.parametrize(("key", "rank"), [("Tab", 0), ("Alt+1", 0), ("F2", 1)])
    def test_keys_pick_from_a_list_over_text(self, listing, key, rank):
        words = self.show_list_over_text(listing)
        listing.press(key)
        settle()
        listing.expect_text(f"Thank you {words[rank]}\nOne\nTwo\nThree")


class TestAutoSpace:
    @pytest.fixture
    def spacing(self, vscode):
        vscode.configure(display="list", autoSpace=True)
        return vscode

    def accept_wonderful(self, vscode, name: str) -> None:
        vscode.open(name)
        vscode.type_for_list("A wonderf")
        vscode.press("Tab")
        vscode.expect_text("A wonderful ")

    def test_saving_takes_the_space_back(self, spacing):
        self.accept_wonderful(spacing, "saved.md")
        assert spacing.save() == "A wonderful"

    def test_undo_never_brings_a_stray_space(self, spacing):
        self.accept_wonderful(spacing, "undone.md")
        spacing.type(",")
        spacing.expect_text("A wonderful,")
        for text in ["A wonderful ", "A wonderf"]:
            spacing.press("Control+z")
            spacing.expect_text(text)
            settle()

    def test_a_closing_quote_is_not_doubled(self, spacing):
        spacing.set({"editor.autoClosingQuotes": "always"})
        spacing.open("quote.rst", 'He said "')
        spacing.type_for_list("wonderf")
        spacing.press("Tab")
        spacing.type_at(50, '" twice')
        spacing.expect_text('He said "wonderful" twice')

    def test_several_cursors_get_no_space(self, spacing):
        spacing.open("cursors.md", "A wonderf\nA wonderf")
        spacing.run("Add Cursor Above")
        spacing.press("Control+Space")
        wait_for(spacing.words)
        spacing.press("Tab")
        spacing.type(".")
        spacing.expect_text("A wonderful.\nA wonderful.")


class TestSourceControlBox:
    @pytest.fixture
    def box(self, vscode):
        # Among the other tests' files, revealing this one would scroll the box out of sight.
        vscode.set({"scm.autoReveal": False})
        vscode.open("changed.md")
        vscode.run("Source Control: Focus on Changes View")
        vscode.page.locator(".scm-editor .monaco-editor").click()
        yield vscode
        vscode.press("Control+a")
        vscode.press("Delete")

    def test_the_list_opens_and_keeps_enter(self, box):
        box.configure(display="list")
        assert box.type_for_list("Howev")[0] == "However"
        box.press("Tab")
        box.type_for_list(" a hou")
        box.press("Enter")
        box.expect_text("However a hou\n")

    def test_ghost_text_the_pause_and_the_added_space_work(self, box):
        box.configure(autoSpace=True)
        box.type("A wonderf")
        settle()
        wait_for(box.ghost)
        box.press("Tab")
        box.expect_text("A wonderful ")
        box.type(", and")
        box.expect_text("A wonderful, and")
        box.set({"editor.inlineSuggest.enabled": False})
        box.type_for_list(" ")


class TestTheWritersSettings:
    @pytest.mark.parametrize("display", ["auto", "list"])
    def test_quick_suggestions_turned_off_leave_only_the_list_on_request(self, listing, display):
        listing.set({"editor.quickSuggestions": {"other": "off"}, "foreword.display": display})
        listing.open("unasked.md")
        listing.type("Thank you ")
        settle()
        assert listing.words() == []
        listing.press("Control+Space")
        assert "for" in wait_for(listing.words)

    def test_inline_suggestions_turned_off_leave_the_list(self, listing):
        listing.open("inline.md", WRITTEN_TWICE)
        assert listing.type_for_list("The heron stood ")[0] == "in"
        listing.press("Tab")
        assert wait_for(listing.words, lambda words: words[:1] == ["the"])
        assert listing.ghost() == ""

    def test_one_file_is_turned_off_and_on(self, listing):
        listing.open("file.md")
        servers = listing.servers()
        listing.run("Foreword: Turn Off or On for This File")
        listing.expect_status("off for this file")
        listing.type("Thank you ")
        settle()
        assert listing.words() == []
        listing.run("Foreword: Turn Off or On for This File")
        listing.wait_for_server()
        listing.type_for_list("for ")
        assert listing.servers() == servers

    def test_one_language_is_turned_off(self, listing):
        listing.open("on.md")
        servers = listing.servers()
        listing.set({"[plaintext]": {"foreword.enabled": False}})
        listing.type_for_list("Thank you ")
        listing.show("off.txt")
        listing.expect_status("off for this language")
        listing.type("Thank you ")
        settle()
        assert listing.words() == []
        assert listing.servers() == servers


class TestOtherLanguages:
    def test_they_are_untouched_until_added(self, listing):
        listing.open("warm.md")
        listing.show("notes.ini")
        listing.type("Thank you ")
        settle()
        assert listing.words() == []
        listing.configure(languages=["ini"])
        listing.wait_for_server()
        listing.type_for_list("for a hou")
        listing.press("Enter")
        listing.expect_text("Thank you for a hou\n")

    def test_enter_still_accepts_in_code(self, listing):
        listing.open("warm.md")
        listing.type_for_list("Thank you ")
        listing.show("script.sh", "elephant=1\n")
        listing.type_for_list("eleph")
        listing.press("Enter")
        listing.expect_text("elephant=1\nelephant")


class TestStatus:
    def test_it_says_what_is_in_use_as_plain_text(self, vscode):
        folder = vscode.home / "[a](b) **c**"
        folder.mkdir()
        (folder / "missing.npz").touch()
        vscode.open("status.md")
        vscode.configure(models=["default", str(folder / "missing.npz")])
        vscode.expect_status("missing.npz")
        vscode.clear_messages()
        vscode.status.hover()
        tooltip = vscode.page.locator(".workbench-hover")
        expect(tooltip).to_contain_text("Model: English (bundled)", timeout=30_000)
        expect(tooltip).to_contain_text(folder.name)

    def test_the_menu_gives_the_focus_back(self, vscode):
        vscode.open("menu.md")
        for entry, state in [
            ("Switch Between List and Ghost Text", "shows ghost text(?!,)"),
            ("Switch Between List and Ghost Text", "shows a list"),
            ("Switch to Automatic Display", "after a pause"),
        ]:
            vscode.status.click()
            vscode.pick(entry)
            vscode.expect_status(state)
            vscode.type("7 ")
        vscode.expect_text("7 7 7 ")

    def test_a_pause_stops_the_server(self, listing):
        listing.open("commands.md")
        listing.run("Foreword: Pause or Resume")
        listing.expect_status("paused")
        wait_for(listing.servers, lambda servers: not servers)
        listing.run("Foreword: Pause or Resume")
        listing.wait_for_server()
        listing.type_for_list("Thank you ")
        expect(listing.notifications).to_have_count(0)


class TestMessages:
    def test_a_server_that_cannot_start_gets_one(self, vscode):
        broken = vscode.home / "broken"
        broken.write_text("#!/bin/sh\nexit 1\n")
        broken.chmod(0o755)
        vscode.open("broken.md")
        vscode.configure(serverPath=str(broken))
        vscode.expect_status("not running")
        settle()
        expect(vscode.notifications).to_have_count(1)
        vscode.clear_messages()

    def test_a_crash_gets_one_that_restarts(self, listing):
        listing.open("crash.md")
        listing.servers()[0].kill()
        listing.expect_status("not running")
        listing.type("Thank you ")
        expect(listing.notifications).to_have_count(1)
        listing.answer("Restart")
        listing.wait_for_server()
        listing.type_for_list("for ")

    def test_long_context_without_its_model_offers_the_set_up(self, vscode):
        vscode.open("model.md")
        vscode.configure(longContext=True)
        vscode.type("Thank you ")
        vscode.expect_message("long context is not set up")
        expect(vscode.notifications.get_by_role("button", name="Set Up Long")).to_be_visible()
        expect(vscode.notifications).to_have_count(1)
        assert "foreword download" not in vscode.status.get_attribute("aria-label")
        vscode.clear_messages()

    def test_blocking_a_word_that_the_workspace_lists_says_so(self, vscode):
        word_list = vscode.folder / WORKSPACE_LIST
        word_list.parent.mkdir(exist_ok=True)
        word_list.write_text("Quillmere\n")
        vscode.open("blocked.md", "Quillmere")
        vscode.press("Control+.")
        action = vscode.page.locator(".action-widget .monaco-list-row", has_text="Never offer")
        action.filter(has_text="anywhere").wait_for()
        for key in ["ArrowUp", "Enter"]:
            vscode.press(key)
        vscode.expect_message("overrules")
        vscode.clear_messages()
        word_list.unlink()

    def test_nothing_typed_is_logged(self, listing):
        listing.open("private.md")
        listing.type_for_list("We reached Varnholt and ")
        logs = list((listing.home / "data/logs").rglob("Foreword.log"))
        assert logs
        assert not any("Varnholt" in log.read_text() for log in logs)
