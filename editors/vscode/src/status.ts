// The status bar item and its menu.
import * as vscode from "vscode";
import manifest from "../package.json";
import type { Server } from "./server";
import { isProse, setting, turnedOffFor } from "./settings";

/** The server learns in the background, and a tooltip cannot ask when it is shown. */
const REFRESH_MS = 3000;
const DISPLAYS: Record<string, [icon: string, summary: string]> = {
  auto: ["edit", "Foreword shows ghost text, and the list after a pause"],
  list: ["list-unordered", "Foreword shows a list of words"],
  ghost: ["ellipsis", "Foreword shows ghost text"],
};

export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(
    "status",
    vscode.StatusBarAlignment.Right,
  );
  private readonly timer = setInterval(
    () => vscode.window.state.focused && this.update(),
    REFRESH_MS,
  );
  private lines: string[] = [];

  constructor(private readonly server: Server) {
    this.item.name = "Foreword";
  }

  dispose() {
    clearInterval(this.timer);
    this.item.dispose();
  }

  async update() {
    if (this.draw()) {
      this.lines = await this.server.describe();
      this.draw();
    }
  }

  /** Whether it is visible. */
  private draw(): boolean {
    const { item, server } = this;
    const document = vscode.window.activeTextEditor?.document;
    if (!server.isInstalling && !(document && isProse(document))) {
      item.hide();
      return false;
    }
    const [icon, summary] = appearance(server, document);
    const look = {
      text: `$(${icon}) Foreword`,
      // A string is never read as Markdown.
      tooltip: [summary, ...(server.state === "running" ? this.lines : [])].join("\n"),
      command: commandOnClick(server),
    };
    // Any assignment would close a tooltip that is being read.
    if (look.text !== item.text || look.tooltip !== item.tooltip || look.command !== item.command) {
      Object.assign(item, look);
    }
    item.show();
    return true;
  }
}

function appearance(server: Server, document: vscode.TextDocument | undefined): [string, string] {
  if (server.isInstalling) {
    return ["loading~spin", "Foreword is being set up"];
  }
  if (!setting("enabled")) {
    return ["debug-pause", "Foreword is paused"];
  }
  if (server.state === "failed") {
    return ["warning", "Foreword is not running. Click to try again."];
  }
  if (server.state !== "running") {
    return ["loading~spin", "Foreword is starting"];
  }
  const offFor = document && turnedOffFor(document);
  if (offFor) {
    return ["circle-slash", `Foreword is off for this ${offFor}`];
  }
  return DISPLAYS[setting("display")] ?? ["edit", "Foreword is running"];
}

function commandOnClick({ isInstalling, state }: Server): string {
  if (isInstalling) {
    return "foreword.showLog";
  }
  return state === "failed" ? "foreword.restart" : "foreword.showMenu";
}

export async function showMenu() {
  const entries = manifest.contributes.commands
    .filter(({ command }) => command !== "foreword.useAutoDisplay" || setting("display") !== "auto")
    .map(({ title, command }) => ({ label: title, command }));
  const entry = await vscode.window.showQuickPick(entries, { title: "Foreword" });
  // Otherwise the status item has the focus, and a typed space opens the menu again.
  await vscode.commands.executeCommand("workbench.action.focusActiveEditorGroup");
  if (entry) {
    await vscode.commands.executeCommand(entry.command);
  }
}
