// What may show unasked in a document, by Foreword's settings and the writer's own for the editor.
import * as vscode from "vscode";
import type { Moment } from "./moment";
import { setting } from "./settings";

const editorSettings = (document: vscode.TextDocument) =>
  vscode.workspace.getConfiguration("editor", document);

function isOn(quickSuggestions: unknown): boolean {
  const forProse = (quickSuggestions as { other?: unknown } | null)?.other ?? quickSuggestions;
  return !([false, "off", "inline"] as unknown[]).includes(forProse);
}

export function allowsGhost(document: vscode.TextDocument): boolean {
  return (
    setting("display") !== "list" && editorSettings(document).get("inlineSuggest.enabled") !== false
  );
}

/** Markdown's own default is no list, so only what the writer has set counts. */
export function allowsList({ document, key }: Moment): boolean {
  const settings = editorSettings(document);
  const quick = settings.inspect("quickSuggestions");
  const chosen =
    quick?.workspaceFolderLanguageValue ??
    quick?.workspaceLanguageValue ??
    quick?.globalLanguageValue ??
    quick?.workspaceFolderValue ??
    quick?.workspaceValue ??
    quick?.globalValue;
  return (
    setting("display") !== "ghost" &&
    isOn(chosen) &&
    (key !== " " || settings.get("suggestOnTriggerCharacters") !== false)
  );
}

/** How long after a letter VS Code asks for the language's own completions, if it does. */
export function ownListDelayMs(document: vscode.TextDocument): number | undefined {
  const settings = editorSettings(document);
  return isOn(settings.get("quickSuggestions"))
    ? settings.get("quickSuggestionsDelay", 0)
    : undefined;
}

export function highlightsFirstRow(): boolean {
  return vscode.workspace.getConfiguration("editor").get("suggestSelection") === "first";
}

export function showsSnippets(document: vscode.TextDocument): boolean {
  return editorSettings(document).get("snippetSuggestions") !== "none";
}

/**
 * With a remote workspace, `process.platform` is the server's. The default font is the one thing
 * that an extension can read which comes from the machine with the keyboard.
 */
export function keyboardIsMac(): boolean {
  const font = vscode.workspace.getConfiguration("editor").inspect<string>("fontFamily");
  return /\bMenlo\b/.test(font?.defaultValue ?? "");
}
