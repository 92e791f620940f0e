// The key bindings. Those that must keep pace with typing use only VS Code's own commands before
// the text changes, since an extension's commands run later, in another process.

const IN_TEXT = "textInputFocus && (editorTextFocus || editorLangId == scminput)";
const IN_PROSE = `${IN_TEXT} && editorLangId in foreword.languages`;
const LIST_SHOWS = `${IN_TEXT} && suggestWidgetVisible && editorLangId in foreword.listIn`;
const OFFERING = `${IN_PROSE} && foreword.offering`;
const GHOST_SHOWS = `${OFFERING} && inlineSuggestionVisible && !suggestWidgetVisible`;
const NOT_ENTERED = "!foreword.inList";
const NOT_MODAL = "!vim.active && !neovim.init";
const IN_SNIPPET = "inSnippetMode && hasNextTabstop";
const ALL_IN_ONE =
  "foreword.hasMarkdownAllInOne && editorLangId =~ /^(markdown|rmd|quarto)$/ && !editorHasMultipleSelections";
const NEW_LINE = { command: "type", args: { text: "\n" } };
const HIDE_GHOST = "editor.action.inlineSuggest.hide";
const ACCEPT_ROW = ["acceptSelectedSuggestion", "foreword.acceptedByKey"];

const all = (...conditions) => conditions.join(" && ");
const run = (...commands) => ({ command: "runCommands", args: { commands } });

/** Closes the list, which would take the key, and does the key's usual job. */
function passOn(key, command, ...conditions) {
  return { key, when: all(LIST_SHOWS, ...conditions), ...run("hideSuggestWidget", command) };
}

/** Where the list is too short, the key does nothing, and so does not switch to another tab. */
function pick(number) {
  const keys = { key: `alt+${number}`, mac: `ctrl+${number}` };
  const steps = Array(number - 1).fill("selectNextSuggestion");
  const accept = run("focusSuggestion", "selectFirstSuggestion", ...steps, ...ACCEPT_ROW);
  const present = { ...keys, when: all(LIST_SHOWS, `foreword.listLength >= ${number}`), ...accept };
  const absent = {
    ...keys,
    when: all(LIST_SHOWS, `foreword.listLength < ${number}`),
    command: "noop",
  };
  return number === 1 ? [present] : [present, absent];
}

// Of two bindings that apply, the later wins.
export const keybindings = [
  passOn("enter", NEW_LINE),
  passOn("enter", "markdown.extension.onEnterKey", ALL_IN_ONE),
  passOn("shift+enter", NEW_LINE),
  passOn("shift+tab", "outdent"),
  passOn(
    "shift+tab",
    "markdown.extension.onShiftTabKey",
    ALL_IN_ONE,
    "markdown.extension.editor.cursor.inList",
  ),
  passOn("shift+tab", "jumpToPrevSnippetPlaceholder", "inSnippetMode && hasPrevTabstop"),
  passOn("up", "cursorUp", NOT_ENTERED),
  passOn("down", "cursorDown", NOT_ENTERED),
  passOn("pageup", "cursorPageUp", NOT_ENTERED),
  passOn("pagedown", "cursorPageDown", NOT_ENTERED),
  passOn("ctrl+up", "scrollLineUp", NOT_ENTERED, "!isMac"),
  passOn("ctrl+down", "scrollLineDown", NOT_ENTERED, "!isMac"),
  passOn("cmd+up", "cursorTop", NOT_ENTERED, "isMac"),
  passOn("cmd+down", "cursorBottom", NOT_ENTERED, "isMac"),
  passOn("ctrl+p", "cursorUp", NOT_ENTERED, "isMac"),
  passOn("ctrl+n", "cursorDown", NOT_ENTERED, "isMac"),
  ...[1, 2, 3, 4, 5].flatMap(pick),
  {
    key: "tab",
    when: all(LIST_SHOWS, "suggestWidgetHasFocusedSuggestion && foreword.listCoversText"),
    ...run(...ACCEPT_ROW),
  },
  {
    key: "tab",
    when: all(
      OFFERING,
      "!suggestWidgetVisible && !inlineSuggestionVisible && !inlineEditIsVisible && !editorTabMovesFocus && !editorHasSelection && !inSnippetMode",
    ),
    command: "foreword.holdTab",
  },
  passOn("tab", "jumpToNextSnippetPlaceholder", IN_SNIPPET, NOT_ENTERED),
  {
    key: "tab",
    when: all(GHOST_SHOWS, IN_SNIPPET),
    ...run(HIDE_GHOST, "jumpToNextSnippetPlaceholder"),
  },
  ...[LIST_SHOWS, GHOST_SHOWS].map((shows) => ({
    key: "escape",
    when: all(shows, NOT_MODAL),
    ...run("hideSuggestWidget", HIDE_GHOST, "foreword.dismiss"),
  })),
  { key: "ctrl+space", when: all(IN_PROSE, "!suggestWidgetVisible"), command: "foreword.showList" },
  {
    key: "ctrl+space",
    when: all(LIST_SHOWS, NOT_ENTERED),
    ...run("focusSuggestion", "foreword.enterList"),
  },
  { key: "alt+\\", when: IN_PROSE, command: "foreword.showGhostText" },
  {
    key: "ctrl+right",
    mac: "cmd+right",
    when: all(GHOST_SHOWS, "!accessibilityModeEnabled"),
    command: "foreword.acceptWord",
  },
];
