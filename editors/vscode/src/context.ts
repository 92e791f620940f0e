// The context keys that the key bindings in keybindings.mjs test.
import * as vscode from "vscode";

const values = new Map<string, string>();

export async function setContext(key: string, value: unknown) {
  const json = JSON.stringify(value);
  if (values.get(key) !== json) {
    values.set(key, json);
    await vscode.commands.executeCommand("setContext", `foreword.${key}`, value);
  }
}

/** One key can send an extension several events and commands. This waits for the last of them. */
export async function restOfKey() {
  await vscode.commands.executeCommand("noop");
}
