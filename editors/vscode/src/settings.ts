import * as vscode from "vscode";
import declared from "../settings.json";

type Declared = typeof declared.extension & typeof declared.server;
type Settings = { [Key in keyof Declared]: Declared[Key]["default"] };

// Leaves out old revisions, output panels and chat boxes, which share the languages of prose.
const WRITABLE_SCHEMES = ["file", "untitled", "vscode-scm", "vscode-notebook-cell"];

const configuration = () => vscode.workspace.getConfiguration("foreword");

export function setting<Key extends keyof Settings>(key: Key): Settings[Key] {
  return configuration().get(key) as Settings[Key];
}

/** Writes where the value now comes from, so that the change is seen. */
export async function change<Key extends keyof Settings>(key: Key, value: Settings[Key]) {
  const inWorkspace = configuration().inspect(key)?.workspaceValue !== undefined;
  const { Workspace, Global } = vscode.ConfigurationTarget;
  await configuration().update(key, value, inWorkspace ? Workspace : Global);
}

export function serverSettings(): Record<string, unknown> {
  const keys = Object.keys(declared.server);
  return Object.fromEntries(keys.map((key) => [key, configuration().get(key)]));
}

export function documentSelector() {
  return setting("languages").flatMap((language) =>
    WRITABLE_SCHEMES.map((scheme) => ({ language, scheme })),
  );
}

export function isProse(document: vscode.TextDocument): boolean {
  return vscode.languages.match(documentSelector(), document) > 0;
}

const filesTurnedOff = new Set<string>();

export function toggleFile(document: vscode.TextDocument) {
  const key = document.uri.toString();
  if (!filesTurnedOff.delete(key)) {
    filesTurnedOff.add(key);
  }
}

/** Why a prose document gets no suggestions though the server runs. */
export function turnedOffFor(document: vscode.TextDocument): "file" | "language" | undefined {
  if (filesTurnedOff.has(document.uri.toString())) {
    return "file";
  }
  const isOn = vscode.workspace.getConfiguration("foreword", document).get("enabled");
  return isOn ? undefined : "language";
}

export function isOnIn(document: vscode.TextDocument): boolean {
  return isProse(document) && !turnedOffFor(document);
}
