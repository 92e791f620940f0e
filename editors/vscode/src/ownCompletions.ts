// A language's own completions and snippets come before Foreword's words.
import * as vscode from "vscode";
import type { Moment } from "./moment";
import { ownListDelayMs, showsSnippets } from "./preferences";

/** The probe gives a letter as its trigger, which is how Foreword's list knows to stay out of it. */
export function isProbe({ triggerCharacter }: vscode.CompletionContext): boolean {
  return triggerCharacter !== undefined && triggerCharacter !== " ";
}

/** Whether one of them starts with the letters just typed. */
export async function hasOwnCompletion({ document, position }: Moment): Promise<boolean> {
  const before = document.lineAt(position).text.slice(0, position.character);
  const typed = /\p{L}+$/u.exec(before.slice(-50))?.[0];
  if (!typed || ownListDelayMs(document) === undefined || !showsSnippets(document)) {
    return false;
  }
  const { items } = await vscode.commands.executeCommand<vscode.CompletionList>(
    "vscode.executeCompletionItemProvider",
    document.uri,
    position,
    typed.charAt(0),
  );
  return items.some(({ kind, filterText, label }) => {
    const text = filterText ?? (typeof label === "string" ? label : label.label);
    return kind !== vscode.CompletionItemKind.Text && text.startsWith(typed);
  });
}
