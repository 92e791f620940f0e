import * as vscode from "vscode";
import { Environment } from "./environment";
import { Server } from "./server";
import { change, setting } from "./settings";
import { createStatusItem, showMenu, showStatus } from "./status";
import { acceptWord, catchMissedLetter, setContext, showList } from "./suggestions";

const NEEDS_RESTART = ["enabled", "languages", "serverPath"];

let server: Server;

/** That extension continues lists on Enter only while no suggestions show, so Enter calls it. */
function detectMarkdownAllInOne() {
  const extension = vscode.extensions.getExtension("yzhang.markdown-all-in-one");
  void setContext("hasMarkdownAllInOne", extension !== undefined);
}

export function activate(context: vscode.ExtensionContext) {
  const log = vscode.window.createOutputChannel("Foreword", { log: true });
  const status = createStatusItem();
  const updateStatus = () => showStatus(status, server.state);
  server = new Server(new Environment(context), log, updateStatus);

  const commands = {
    toggleDisplay: () => change("display", setting("display") === "list" ? "ghost" : "list"),
    togglePause: () => change("enabled", !setting("enabled")),
    restart: () => server.restart(),
    setUpLongContext: () => server.setUpLongContext(),
    showLog: () => log.show(),
    enterList: () => setContext("inList", true),
    acceptWord,
    showList,
    showMenu,
  };

  function onSettingsChange(event: vscode.ConfigurationChangeEvent) {
    if (NEEDS_RESTART.some((key) => event.affectsConfiguration(`foreword.${key}`))) {
      void server.restart();
    } else if (event.affectsConfiguration("foreword")) {
      void server.sendSettings();
      updateStatus();
    }
  }

  function onDocumentOpen() {
    updateStatus();
    void server.startIfNeeded();
  }

  context.subscriptions.push(
    log,
    status,
    ...Object.entries(commands).map(([name, action]) =>
      vscode.commands.registerCommand(`foreword.${name}`, action),
    ),
    vscode.workspace.onDidChangeConfiguration(onSettingsChange),
    vscode.workspace.onDidOpenTextDocument(onDocumentOpen),
    vscode.workspace.onDidChangeTextDocument(catchMissedLetter),
    vscode.window.onDidChangeActiveTextEditor(updateStatus),
    vscode.extensions.onDidChange(detectMarkdownAllInOne),
  );
  detectMarkdownAllInOne();
  onDocumentOpen();
}

export function deactivate() {
  return server.stop();
}
