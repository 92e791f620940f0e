// The text box: asks for suggestions as the caret moves, and accepts them.

import { byId } from "./elements.js";
import { ask } from "./server.js";
import { drawChoice, drawList, drawMirror } from "./suggestions.js";

const NOTHING = { typed: "", suggestions: [] };
const SILENT = "Nothing here. Words are offered after a space or a first letter, in prose.";

export function startWriting(maxCharacters, report) {
  const box = byId("text");
  /** The answer on show, with the `place` that it is for. */
  let shown = { ...NOTHING, place: null };
  let chosen = 0;
  let isAsking = false;
  /** Where the writer pressed Escape, and where a word has just been accepted. */
  let dismissedAt = null;
  let acceptedAt = null;
  /** A word picked from a list that was a key behind, and where it was picked. */
  let wanted = null;

  const here = () => ({
    model: byId("model").value,
    markdown: byId("markdown").checked,
    before: box.value.slice(0, box.selectionStart),
    selected: box.value.slice(box.selectionStart, box.selectionEnd),
    after: box.value.slice(box.selectionEnd),
  });
  const isHere = (place) =>
    place !== null && Object.entries(here()).every(([key, value]) => place[key] === value);

  /** One question is out at a time, and its answer counts only if nothing has changed since. */
  async function refresh() {
    drawGhost();
    if (isAsking) return;
    isAsking = true;
    while (!isHere(shown.place)) {
      const place = here();
      byId("suggestions").ariaBusy = true;
      const answer = await answerFor(place);
      if (isHere(place)) show({ ...answer, place });
    }
    byId("suggestions").ariaBusy = isAsking = false;
    const pick = wanted;
    wanted = null;
    if (pick && isHere(pick.place)) accept(pick.word);
  }

  async function answerFor(place) {
    if (place.selected) return { ...NOTHING, whyNone: "Text is selected." };
    if (isHere(dismissedAt)) return { ...NOTHING, whyNone: "Dismissed until you type on." };
    dismissedAt = null;
    // Accepting adds no space, so that a full stop can follow. The next word brings its own.
    const gap = isHere(acceptedAt) && /^(\s|$)/.test(place.after) ? " " : "";
    try {
      if (box.value.length > maxCharacters) {
        throw new Error(`Suggestions stop beyond ${maxCharacters.toLocaleString()} characters.`);
      }
      const answer = await ask("suggest", { ...place, before: place.before + gap });
      report("");
      return { ...answer, gap, whyNone: SILENT };
    } catch (error) {
      report(error.message);
      return { ...NOTHING, whyNone: "" };
    }
  }

  function show(answer) {
    shown = answer;
    drawList(answer.suggestions, answer.whyNone);
    choose(0);
  }

  function choose(place) {
    chosen = place;
    drawChoice(shown.suggestions, chosen);
    drawGhost();
  }

  function drawGhost() {
    const word = isHere(shown.place) && box.value && shown.suggestions[chosen]?.word;
    const extendsTyped = word && word.startsWith(shown.typed);
    const { before, selected, after } = here();
    const ghost = extendsTyped ? shown.gap + word.slice(shown.typed.length) : "";
    drawMirror({ before, after: selected + after }, ghost);
  }

  /** A word that the writer saw is put in only if the answer for this very place offers it. */
  function accept(word) {
    if (!isHere(shown.place)) {
      wanted = { word, place: here() };
      refresh();
    } else if (shown.suggestions.some((suggestion) => suggestion.word === word)) {
      const { typed, gap } = shown;
      box.focus();
      box.setSelectionRange(box.selectionStart - typed.length, box.selectionStart);
      // Unlike a change of `value`, this keeps the browser's undo history.
      document.execCommand("insertText", false, gap + word);
      acceptedAt = here();
      refresh();
    }
  }

  function onKey(event) {
    const count = shown.suggestions.length;
    if (event.isComposing || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.key === "Escape") {
      dismissedAt = here();
      wanted = null;
      show({ ...NOTHING, place: null });
      refresh();
    } else if (count && event.key === "Tab" && !event.altKey) {
      event.preventDefault();
      accept(shown.suggestions[chosen].word);
    } else if (count && event.altKey && ["ArrowDown", "ArrowUp"].includes(event.key)) {
      event.preventDefault();
      choose((chosen + (event.key === "ArrowDown" ? 1 : count - 1)) % count);
    }
  }

  const list = byId("suggestions");
  const onOption = (act) => (event) => {
    const place = [...list.children].indexOf(event.target.closest("li"));
    if (place >= 0) act(place);
  };
  // The text box keeps the focus, and with it the caret.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", onOption((place) => accept(shown.suggestions[place].word)));
  list.addEventListener("pointermove", onOption((place) => place === chosen || choose(place)));
  box.addEventListener("keydown", onKey);
  box.addEventListener("beforeinput", () => (acceptedAt = null));
  // An input event also comes in the middle of `accept`, which has to finish first.
  box.addEventListener("input", () => queueMicrotask(refresh));
  document.addEventListener("selectionchange", refresh);
  byId("model").addEventListener("change", refresh);
  byId("markdown").addEventListener("change", refresh);
  refresh();
}
