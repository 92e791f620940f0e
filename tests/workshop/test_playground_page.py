"""The page in real Chromium."""

import json
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser, Page, Route, expect, sync_playwright

from foreword_server.cli import main
from foreword_server.playground.api import MAX_CHARACTERS

pytestmark = pytest.mark.browser

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        names = ["chromium", "chromium-browser", playwright.chromium.executable_path]
        if not (path := next(filter(None, map(shutil.which, names)), None)):
            give_up = pytest.fail if os.environ.get("FOREWORD_REQUIRE_ALL") == "1" else pytest.skip
            give_up("Chromium is missing: install it, or run `playwright install chromium`")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser: Browser, url: str) -> Iterator[Page]:
    """It must raise no error and ask no other address for anything."""
    with browser.new_context() as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.on("request", lambda r: r.url.startswith(url) or faults.append(r.url))
        page.goto(url)
        settle(page)
        yield page
        assert faults == []


def settle(page: Page) -> None:
    expect(page.locator("#suggestions")).to_have_attribute("aria-busy", "false")


def write(page: Page, text: str) -> None:
    """`$0` marks the caret, which is otherwise at the end."""
    before, _, after = text.partition("$0")
    page.fill("#text", before + after)
    page.locator("#text").evaluate(
        "(box, before) => { box.setSelectionRange(before.length, before.length);"
        "document.dispatchEvent(new Event('selectionchange')); }",
        before,
    )
    settle(page)


def text_is(page: Page, text: str) -> None:
    expect(page.locator("#text")).to_have_value(text)


def offered(page: Page) -> list[str]:
    return page.locator("#suggestions .word").all_inner_texts()


@pytest.fixture
def hold_answers(page: Page) -> Callable[[], Callable[[], None]]:
    """From the call on, answers wait until the function that it returns is called."""

    def hold() -> Callable[[], None]:
        held: list[Route] = []
        is_holding = True
        page.route("**/suggest", lambda r: held.append(r) if is_holding else r.continue_())

        def release() -> None:
            nonlocal is_holding
            is_holding = False
            for route in held:
                route.continue_()
            settle(page)

        return release

    return hold


@pytest.mark.parametrize(
    ("typed", "accepted"),
    [
        ("The har", "The harbour"),
        ("The harbour ", "The harbour master"),
        ("Café 😀👨‍👩‍👧 is wonderf$0 😀 now", "Café 😀👨‍👩‍👧 is wonderful 😀 now"),
        ("One.\nThe harbuo$0.\nTwo.", "One.\nThe harbour.\nTwo."),
    ],
)
def test_tab_changes_only_the_word_and_undo_takes_it_back(
    page: Page, typed: str, accepted: str
) -> None:
    write(page, typed)
    page.keyboard.press("Tab")
    text_is(page, accepted)
    page.keyboard.press("ControlOrMeta+z")
    text_is(page, typed.replace("$0", ""))


def test_undo_after_real_typing_takes_back_the_accepted_word_alone(page: Page) -> None:
    page.keyboard.type("The harbour ")
    settle(page)
    page.keyboard.press("Tab")
    text_is(page, "The harbour master")
    page.keyboard.press("ControlOrMeta+z")
    text_is(page, "The harbour ")


def test_clicks_run_on_and_leave_no_space_before_a_full_stop(page: Page) -> None:
    write(page, "The harbour ")
    for word in ("pilot", "boards"):
        page.locator("#suggestions").get_by_text(word, exact=True).click()
        settle(page)
    page.keyboard.type(".")
    text_is(page, "The harbour pilot boards.")


def test_enter_never_accepts(page: Page) -> None:
    write(page, "The har")
    expect(page.locator("#ghost")).to_have_text("bour")
    page.keyboard.press("Alt+ArrowDown")
    page.keyboard.press("Enter")
    text_is(page, "The har\n")


def test_the_keyboard_chooses_and_the_explanation_follows(page: Page) -> None:
    write(page, "The harbour ")
    page.keyboard.press("Alt+ArrowDown")
    expect(page.get_by_role("option", name="pilot", selected=True)).to_be_visible()
    why = page.get_by_role("table", name="Where “pilot” gets its score")
    assert why.locator(".label").all_inner_texts() == ["1-grams", "2-grams", "3-grams", "document"]
    widths = why.locator(".fill").evaluate_all(
        "bars => bars.map(b => b.offsetWidth / b.parentNode.offsetWidth)"
    )
    assert sum(widths) == pytest.approx(1, abs=0.02) and widths[2] > widths[0]
    page.keyboard.press("Tab")
    text_is(page, "The harbour pilot")


def test_the_text_box_is_no_keyboard_trap(page: Page) -> None:
    expect(page.locator("#facts")).to_be_visible()
    write(page, "The har")
    page.keyboard.press("Shift+Tab")
    expect(page.get_by_label("Markdown")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("radio", name="3")).to_be_focused()
    text_is(page, "The har")


def test_a_late_answer_is_dropped(page: Page, hold_answers: Callable) -> None:
    write(page, "The ")
    page.evaluate("""() => {
        window.firsts = [];
        const list = document.getElementById("suggestions");
        const note = () => firsts.push(list.querySelector(".word").textContent);
        new MutationObserver(note).observe(list, { childList: true });
    }""")
    release = hold_answers()
    page.keyboard.type("harbour pi")
    release()
    assert page.evaluate("firsts") == ["pilot"]


@pytest.mark.parametrize(("keys", "result"), [("ar", "The harbour"), ("ar tid", "The har tid")])
def test_tab_ahead_of_the_answer_takes_the_word_seen_only_if_it_still_fits(
    page: Page, hold_answers: Callable, keys: str, result: str
) -> None:
    write(page, "The h")
    release = hold_answers()
    page.keyboard.type(keys)
    page.keyboard.press("Tab")
    release()
    text_is(page, result)
    expect(page.locator("#text")).to_be_focused()


def test_a_selection_is_never_replaced(page: Page) -> None:
    write(page, "The harbour ")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("Tab")
    settle(page)
    text_is(page, "The harbour ")


def test_markup_in_the_text_stays_text(page: Page) -> None:
    text = '<img src="x"><b>bold</b> &amp; The har'
    write(page, text)
    assert page.locator("main img, main b").count() == 0
    assert page.locator("#mirror").text_content().startswith(text)


def test_markdown_can_be_turned_off(page: Page) -> None:
    write(page, "```\nThe har")
    assert offered(page) == []
    page.get_by_label("Markdown").uncheck()
    expect(page.locator("#suggestions .word").first).to_have_text("harbour")


def test_another_model_changes_words_and_charts(
    page: Page, kitchen: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    write(page, "The ")
    assert offered(page)[0] == "harbour"
    page.select_option("#model", str(kitchen))
    expect(page.locator("#suggestions")).to_contain_text("cook")
    main(["inspect", str(kitchen), "--json"])
    for order in json.loads(capsys.readouterr().out)["orders"]:
        page.get_by_role("radio", name=str(order["order"])).check()
        expect(page.locator("#top .label")).to_have_text([top["text"] for top in order["top"]])


@pytest.mark.parametrize("width", [320, 800])
def test_narrow_screens_need_no_sideways_scrolling(page: Page, width: int) -> None:
    page.set_viewport_size({"width": width, "height": 700})
    write(page, "x" * 300 + " The har")
    page.get_by_text("Build settings").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_colours_follow_the_system(page: Page) -> None:
    def paper_and_ink(scheme: Any) -> list[int]:
        page.emulate_media(color_scheme=scheme)
        return page.evaluate("""() => {
            const { backgroundColor, color } = getComputedStyle(document.documentElement);
            return [backgroundColor, color].map((rgb) => Number(rgb.match(/\\d+/)[0]));
        }""")

    (light_paper, dark_ink), (dark_paper, light_ink) = map(paper_and_ink, ["light", "dark"])
    assert min(light_paper, light_ink) > 200 and max(dark_paper, dark_ink) < 50


def test_too_long_a_text_is_kept_and_explained(page: Page) -> None:
    text = "The " * (MAX_CHARACTERS // 4 + 1)
    write(page, text)
    expect(page.get_by_role("alert")).to_contain_text("Suggestions stop beyond")
    text_is(page, text)
    write(page, "The ")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_stopped_server_is_reported(page: Page) -> None:
    page.route("**/suggest", lambda route: route.abort())
    write(page, "The har")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    assert offered(page) == []
