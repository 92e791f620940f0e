// The status bar item and its menu.
import * as vscode from "vscode";
import manifest from "../package.json";
import type { State } from "./server";
import { isProse, setting } from "./settings";

function appearance(state: State): [icon: string, tooltip: string] {
  if (!setting("enabled")) {
    return ["debug-pause", "Foreword is paused"];
  }
  if (state === "failed") {
    return ["warning", "Foreword is not running. Click to try again."];
  }
  if (state !== "running") {
    return ["loading~spin", "Foreword is starting"];
  }
  return setting("display") === "list"
    ? ["list-unordered", "Foreword shows a list of words"]
    : ["ellipsis", "Foreword shows ghost text"];
}

export function createStatusItem() {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);
  item.name = "Foreword";
  return item;
}

export function showStatus(item: vscode.StatusBarItem, state: State) {
  const [icon, tooltip] = appearance(state);
  item.text = `$(${icon}) Foreword`;
  item.tooltip = tooltip;
  item.command = state === "failed" ? "foreword.restart" : "foreword.showMenu";
  const document = vscode.window.activeTextEditor?.document;
  if (document && isProse(document)) {
    item.show();
  } else {
    item.hide();
  }
}

export async function showMenu() {
  const entries = manifest.contributes.commands.map(({ title, command }) => ({
    label: title,
    command,
  }));
  const entry = await vscode.window.showQuickPick(entries, { title: "Foreword" });
  if (entry) {
    await vscode.commands.executeCommand(entry.command);
  }
}
